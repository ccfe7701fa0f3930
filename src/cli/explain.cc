#include <fcntl.h>
#include <unistd.h>

#include <CLI/CLI.hpp>
#include <filesystem>

#include "cli/commands.h"
#include "cli/exit_code.h"
#include "cli/traced_run.h"
#include "cli/viewer_files.h"
#include "trace/html_writer.h"

namespace gyre::cli {
namespace {

std::string render(const trace::Trace& trace, const std::string& format, trace::TextStyle style) {
  if (format == "json") return trace::to_json(trace);
  if (format == "html") return trace::to_html(trace, viewer_page());
  if (format == "perfetto") return trace::to_perfetto(trace);
  return trace::to_text(trace, style);
}

}  // namespace

// Before the run, so that a bad path fails at once, and a program's `chdir` does not move it. What the file holds
// stays until there is a report.
int open_output(const std::string& path, const host::NodeProgram& program) {
  std::error_code error;
  if (program.source_kind == host::SourceKind::File && std::filesystem::equivalent(path, program.source, error)) {
    fail(kUsageError, "the report would overwrite the program '" + program.source + "'");
  }
  const int descriptor = open(path.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0666);
  if (descriptor < 0) fail(kUsageError, "cannot write '" + path + "': " + std::generic_category().message(errno));
  return descriptor;
}

void explain(const Arguments& arguments) {
  CLI::App app("Runs a program, and tells why each callback ran when it did.", "gyre explain");
  app.usage("Usage: gyre explain [OPTIONS] FILE [ARGS...]");
  std::string format = "text";
  std::string output;
  bool is_full = false;
  app.add_option("--format", format, "text (the default), json, html or perfetto")
      ->check(CLI::IsMember({"text", "json", "html", "perfetto"}))
      ->option_text("FORMAT");
  app.add_option("-o,--output", output, "Write the report to this file")->option_text("OUT");
  app.add_flag("--full", is_full, "Do not abridge the text of a long run");
  TracedRun traced;
  traced.add_to(app);
  ProgramOptions options;
  options.add_to(app);
  options.parse(app, arguments);

  const bool has_file = !output.empty() && output != "-";
  trace::TextStyle style = has_file ? trace::TextStyle() : terminal_style();
  style.is_full = is_full;
  const int descriptor = has_file ? open_output(output, options.program()) : fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 3);
  traced.run(options, format != "text" && format != "perfetto", [&](const trace::Trace& trace) {
    const std::string report_text = render(trace, format, style);
    if (has_file) std::ignore = ftruncate(descriptor, 0);
    write_report(descriptor, report_text, has_file ? "'" + output + "'" : "the report");
    if (!trace.hit_limit) exit_now(0);
    const trace::Finding& limit = trace.findings.back();
    fail(kLimitReached, (limit.site == trace::kNone ? "" : trace.place(limit.site) + ": ") + limit.note.text());
  });
}

}  // namespace gyre::cli
