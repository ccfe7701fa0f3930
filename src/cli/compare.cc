#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <CLI/CLI.hpp>
#include <array>

#include "cli/commands.h"
#include "cli/exit_code.h"
#include "cli/traced_run.h"
#include "trace/comparison.h"

namespace gyre::cli {
namespace {

std::string read_all(int descriptor) {
  std::string text;
  std::array<char, 65536> chunk{};
  for (ssize_t size = 0; (size = read(descriptor, chunk.data(), chunk.size())) != 0;) {
    if (size > 0)
      text.append(chunk.data(), size);
    else if (errno != EINTR)
      fail(kFailure, "cannot read: " + std::generic_category().message(errno));
  }
  return text;
}

// A traced run ends its process, so each host gets one. V8 has not started yet, so this one may fork.
// Returns the summary, and sets `code` if a limit was hit.
std::string run_apart(const TracedRun& traced, const ProgramOptions& options, int& code) {
  std::array<int, 2> ends{};
  const pid_t child = pipe2(ends.data(), O_CLOEXEC) == 0 ? fork() : -1;
  if (child < 0) fail(kFailure, "cannot start a run: " + std::generic_category().message(errno));
  if (child == 0) {
    close(ends[0]);
    traced.run(options, false, [&](const trace::Trace& trace) {
      write_report(ends[1], trace::summarize(trace), "the result");
      exit_now(trace.hit_limit ? kLimitReached : 0);
    });
  }
  close(ends[1]);
  std::string summary = read_all(ends[0]);
  close(ends[0]);
  int status = 0;
  waitpid(child, &status, 0);
  if (!WIFEXITED(status)) fail(kFailure, "a signal ended the run on " + options.host_name());
  // It has said why.
  if (summary.empty()) exit_now(WEXITSTATUS(status));
  code = std::max(code, WEXITSTATUS(status));
  return summary;
}

}  // namespace

void compare(const Arguments& arguments) {
  CLI::App app("Runs a program on each host, and tells where and why their outputs first differ.", "gyre compare");
  app.usage("Usage: gyre compare [OPTIONS] FILE");
  std::string list = "node,node10,browser";
  trace::TextStyle style = terminal_style();
  app.add_option("--hosts", list, "Two or more of node, node10 and browser, with commas (default: all)")
      ->option_text("LIST");
  app.add_flag("--full", style.is_full, "Do not abridge a long output");
  TracedRun traced;
  traced.add_to(app);
  ProgramOptions options;
  options.add_to(app);
  options.parse(app, arguments);

  const std::vector<std::string> hosts = CLI::detail::split(list, ',');
  for (const std::string& name : hosts) {
    if (name != "node" && name != "node10" && name != "browser")
      fail(kUsageError, "--hosts: '" + name + "' is not node, node10 or browser");
  }
  if (hosts.size() < 2 || app.count("--host") > 0)
    fail(kUsageError, "compare needs two or more hosts, as in --hosts node,browser");
  if (options.host_name() == "browser")
    fail(kUsageError, "a page runs only on the browser host; compare takes a script or a module");
  if (host::NodeProgram& program = options.program(); program.source_kind == host::SourceKind::StandardInput) {
    program.source_kind = host::SourceKind::Text;
    program.source = read_all(STDIN_FILENO);
  }

  int code = 0;
  std::vector<std::string> summaries;
  for (const std::string& name : hosts) {
    options.use_host(name);
    summaries.push_back(run_apart(traced, options, code));
  }
  write_report(STDOUT_FILENO, trace::compare(summaries, style), "the report");
  exit_now(code);
}

}  // namespace gyre::cli
