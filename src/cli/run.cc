#include "cli/run.h"

#include <CLI/CLI.hpp>

#include "cli/exit_code.h"
#include "cli/image.h"
#include "cli/milliseconds.h"
#include "cli/page_options.h"
#include "cli/world_options.h"
#include "host/natives.h"
#include "host/node/node_host.h"
#include "world/http/curl_client.h"
#include "world/http/refusing_client.h"

namespace gyre::cli {
namespace {

constexpr std::size_t kMebibyte = std::size_t{1} << 20U;

struct RunOptions {
  host::NodeProgram program;
  WorldOptions world;
  PageOptions page;
  bool runs_page = false;
  bool is_virtual = false;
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
  std::string host_name;
  std::optional<double> duration;
  std::size_t heap_limit = 0;

  CLI::App app("Runs JavaScript on its own event loop, in the order that Node or Chromium uses.", "gyre");
  app.usage(
      "Usage: gyre [run] [OPTIONS] FILE [ARGS...]\n       gyre [run] [OPTIONS] -e CODE [ARGS...]\n       gyre [run] "
      "[OPTIONS] - [ARGS...]");
  app.prefix_command();
  app.set_version_flag("--version", "gyre " GYRE_VERSION);
  const CLI::Option* code =
      app.add_option("-e,--eval", program.source, "Run CODE instead of a file")->option_text("CODE");
  app.add_option("--host", host_name, "Whose order to follow: node, node10 or browser (the default for .html)")
      ->check(CLI::IsMember({"node", "node10", "browser"}))
      ->option_text("HOST");
  app.add_flag("--legacy-await", program.legacy_await, "Make await cost three rounds, as before Node 12 and Chrome 73");
  options.world.add_to(app);
  app.add_option("--for", duration, "End as if idle after this much program time")
      ->check(milliseconds_validator())
      ->option_text("MS");
  options.page.add_to(app);
  app.add_option("--heap-limit", heap_limit, "Stop with exit code 3 past this much JavaScript heap")
      ->check(CLI::Range(16, 1 << 20))
      ->option_text("MIB");
  try {
    const std::vector<std::string> guarded = PageOptions::guard(arguments);
    app.parse(std::vector(guarded.rbegin(), guarded.rend()));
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
  const std::vector<std::string> rest(arguments.end() - std::ssize(app.remaining()), arguments.end());
  program.options.assign(arguments.begin(), arguments.end() - std::ssize(rest));
  take_source(program, rest);
  if (duration) {
    program.duration = std::chrono::round<loop::Duration>(std::chrono::duration<double, std::milli>(*duration));
  }
  options.is_virtual = app.count("--virtual") > 0;
  const bool is_html = program.source_kind == host::SourceKind::File && host::is_html_file(program.source);
  options.runs_page = host_name.empty() ? is_html : host_name == "browser";
  options.page.check(options.runs_page);
  if (options.runs_page && !program.arguments.empty()) {
    fail(kUsageError, "a page takes no arguments, such as '" + program.arguments.front() + "'; options go before FILE");
  }
  return options;
}

constexpr std::string_view kOutOfMemory = "the program ran out of memory; --heap-limit sets the size of its heap";

void run_page(const RunOptions& options, engine::Library& library, world::World& world, const host::Ending& ending) {
  const std::unique_ptr<world::HttpClient> http =
      options.is_virtual ? std::make_unique<world::RefusingClient>("with --virtual a page reaches only its own folder")
                         : world::make_curl_client();
  const host::Page page{static_cast<const host::Program&>(options.program), options.page.inputs()};
  try {
    host::run_page(page, library, {.world = world, .observer = options.page.paint_printer()}, *http, ending);
  } catch (const host::UnreadablePage& error) {
    fail(kUsageError, error.what());
  }
}

}  // namespace

void run(const std::vector<std::string>& arguments) {
  RunOptions options = parse(arguments);
  std::set_new_handler([] { fail(kLimitReached, kOutOfMemory); });
  engine::Library library(embedded_image(), host::all_natives());
  world::World& world = options.world.create_world();
  const auto stop_at_limit = [&](std::string_view cause) {
    report(cause);
    options.world.exit(kLimitReached);
  };
  const host::Ending ending{[&](int code) { options.world.exit(code); }, [&] { stop_at_limit(kOutOfMemory); }};
  try {
    if (options.runs_page) {
      run_page(options, library, world, ending);
    } else {
      host::run_node_program(options.program, library, {world}, ending);
    }
  } catch (const loop::OutOfTime& error) {
    stop_at_limit(error.what());
  }
  exit_now(kFailure);
}

}  // namespace gyre::cli
