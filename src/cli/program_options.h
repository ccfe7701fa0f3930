#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "cli/commands.h"
#include "cli/page_options.h"
#include "cli/world_options.h"
#include "host/node/node_host.h"

namespace gyre::cli {

// Ends the process on a usage error, or after --help.
void parse_arguments(CLI::App& app, const Arguments& arguments);

// What every command that runs a program shares: the options, FILE and ARGS, and the way to run them.
class ProgramOptions {
 public:
  void add_to(CLI::App& app);
  // Reads the command's own options too. It ends the process on a usage error, or after --help.
  void parse(CLI::App& app, const Arguments& arguments);
  // One of node, node10 and browser.
  void use_host(std::string_view name);

  // Returns only if `ending` does. An unreadable page is a usage error.
  void run(engine::Library& library, host::Surroundings surroundings, const host::Ending& ending) const;

  [[nodiscard]] const std::string& host_name() const { return host_name_; }
  host::NodeProgram& program() { return program_; }
  [[nodiscard]] const host::NodeProgram& program() const { return program_; }
  [[nodiscard]] const WorldOptions& world() const { return world_; }
  [[nodiscard]] const PageOptions& page() const { return page_; }

 private:
  void run_host(engine::Library& library, host::Surroundings surroundings, const host::Ending& ending) const;

  host::NodeProgram program_;
  WorldOptions world_;
  PageOptions page_;
  std::string host_name_;
  bool asks_for_legacy_await_ = false;
  std::optional<double> milliseconds_;
  std::size_t heap_mebibytes_ = 0;
};

}  // namespace gyre::cli
