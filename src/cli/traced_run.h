#pragma once

#include "cli/program_options.h"
#include "trace/session.h"
#include "trace/writers.h"

namespace gyre::cli {

// What `explain` and `compare` share: a run that is recorded, within limits.
class TracedRun {
 public:
  void add_to(CLI::App& app);
  // `conclude` must end the process. By then descriptor 1 is standard error.
  [[noreturn]] void run(const ProgramOptions& options, bool records_values,
                        const trace::Session::Conclude& conclude) const;

 private:
  trace::Limits limits_;
  bool is_live_ = false;
};

// For standard output.
trace::TextStyle terminal_style();
// For a report. A path that cannot be written is a usage error.
int open_output(const std::string& path, const host::NodeProgram& program);
// Ends the process if that fails. `name` is for the message.
void write_report(int descriptor, std::string_view text, const std::string& name);

}  // namespace gyre::cli
