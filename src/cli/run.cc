#include "cli/run.h"

#include <CLI/CLI.hpp>

#include "cli/exit_code.h"
#include "cli/image.h"
#include "cli/world_options.h"
#include "host/natives.h"
#include "host/node/node_host.h"

namespace gyre::cli {
namespace {

constexpr std::size_t kMebibyte = std::size_t{1} << 20U;

struct RunOptions {
  host::NodeProgram program;
  WorldOptions world;
};

// What is left once the options have been read: FILE or -, unless there is -e, and then the program's arguments.
void take_source(host::NodeProgram& program, std::vector<std::string> rest) {
  if (!rest.empty() && rest.front() == "--") {
    rest.erase(rest.begin());
  } else if (!rest.empty() && rest.front().starts_with('-') && rest.front() != "-") {
    fail(kUsageError, "unknown option '" + rest.front() + "'; see gyre --help");
  }
  if (program.source_kind != host::SourceKind::Text) {
    if (rest.empty()) fail(kUsageError, "nothing to run: give a file, -e CODE, or - for standard input");
    program.source = rest.front();
    if (program.source == "-") program.source_kind = host::SourceKind::StandardInput;
    rest.erase(rest.begin());
  }
  program.arguments = std::move(rest);
}

RunOptions parse(const std::vector<std::string>& arguments) {
  RunOptions options;
  host::NodeProgram& program = options.program;
  std::string host_name = "node";
  std::size_t heap_limit = 0;

  CLI::App app("Runs JavaScript on its own event loop, in the order that Node uses.", "gyre");
  app.usage(
      "Usage: gyre [run] [OPTIONS] FILE [ARGS...]\n       gyre [run] [OPTIONS] -e CODE [ARGS...]\n       gyre [run] "
      "[OPTIONS] - [ARGS...]");
  app.prefix_command();
  app.set_version_flag("--version", "gyre " GYRE_VERSION);
  const CLI::Option* code =
      app.add_option("-e,--eval", program.source, "Run CODE instead of a file")->option_text("CODE");
  app.add_option("--host", host_name, "Whose order to follow: node (the default) or node10")
      ->check(CLI::IsMember({"node", "node10"}))
      ->option_text("HOST");
  app.add_flag("--legacy-await", program.legacy_await, "Make await cost three rounds, as before Node 12");
  options.world.add_to(app);
  app.add_option("--heap-limit", heap_limit, "Stop with exit code 3 past this much JavaScript heap")
      ->check(CLI::Range(16, 1 << 20))
      ->option_text("MIB");
  try {
    app.parse(std::vector(arguments.rbegin(), arguments.rend()));
  } catch (const CLI::Success& request) {
    app.exit(request);
    std::cout.flush();
    exit_now(0);
  } catch (const CLI::ParseError& error) {
    fail(kUsageError, std::string(error.what()) + "; see gyre --help");
  }

  if (code->count() > 0) program.source_kind = host::SourceKind::Text;
  if (host_name == "node10") {
    program.version = loop::NodeVersion::Node10;
    program.legacy_await = true;
  }
  if (heap_limit > 0) program.heap_limit = heap_limit * kMebibyte;
  const std::vector<std::string> rest = app.remaining();
  program.options.assign(arguments.begin(), arguments.end() - std::ssize(rest));
  take_source(program, rest);
  return options;
}

void out_of_memory() { fail(kLimitReached, "the program ran out of memory; --heap-limit sets the size of its heap"); }

}  // namespace

void run(const std::vector<std::string>& arguments) {
  RunOptions options = parse(arguments);
  std::set_new_handler(out_of_memory);
  engine::Library library(embedded_image(), host::all_natives());
  world::World& world = options.world.create_world();
  try {
    host::run_node_program(options.program, library, {world},
                           {[&](int code) { options.world.exit(code); }, out_of_memory});
  } catch (const loop::OutOfTime& error) {
    fail(kLimitReached, error.what());
  }
  exit_now(kFailure);
}

}  // namespace gyre::cli
