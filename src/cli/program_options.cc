#include "cli/program_options.h"

#include <CLI/CLI.hpp>
#include <utility>

#include "cli/exit_code.h"
#include "cli/help.h"
#include "cli/milliseconds.h"
#include "world/links/process_link.h"

namespace gyre::cli {
namespace {

constexpr std::size_t kMebibyte = std::size_t{1} << 20U;

bool is_option(const std::string& argument) { return argument.starts_with('-') && argument != "-" && argument != "--"; }

// What is left once the options have been read: FILE or -, unless there is -e, and then the program's arguments.
void take_source(const CLI::App& app, host::NodeProgram& program, std::vector<std::string> rest) {
  if (!rest.empty() && rest.front() == "--") {
    rest.erase(rest.begin());
  } else if (!rest.empty() && is_option(rest.front())) {
    reject_option(app, rest.front());
  }
  if (program.source_kind != host::SourceKind::Text) {
    if (rest.empty()) fail(kUsageError, "nothing to run: give a file, -e CODE, or - for standard input");
    program.source = rest.front();
    reject_if_meant_as_command(program.source);
    if (program.source == "-") program.source_kind = host::SourceKind::StandardInput;
    rest.erase(rest.begin());
  }
  program.arguments = std::move(rest);
}

}  // namespace

void ProgramOptions::add_to(CLI::App& app) {
  app.prefix_command();
  app.add_option("-e,--eval", program_.source, "Run CODE instead of a file")->option_text("CODE");
  app.add_option("--host", host_name_, "Whose order to follow: node, node10 or browser (the default for .html)")
      ->check(CLI::IsMember({"node", "node10", "browser"}))
      ->option_text("HOST");
  app.add_flag("--legacy-await", asks_for_legacy_await_,
               "Make await cost three rounds, as before Node 12 and Chrome 73");
  world_.add_to(app);
  app.add_option("--for", milliseconds_, "End as if idle after this much program time")
      ->check(milliseconds_validator())
      ->option_text("MS");
  page_.add_to(app);
  app.add_option("--heap-limit", heap_mebibytes_, "Stop with exit code 3 past this much JavaScript heap")
      ->check(CLI::Range(16, 1 << 20))
      ->option_text("MIB");
}

void parse_arguments(CLI::App& app, const Arguments& arguments) {
  app.set_version_flag("--version", "gyre " GYRE_VERSION, "Print the version and exit");
  try {
    app.parse(std::vector(arguments.rbegin(), arguments.rend()));
  } catch (const CLI::Success& request) {
    app.exit(request);
    if (app.count("--version") == 0) std::cout << help_footer(app);
    std::cout.flush();
    exit_now(0);
  } catch (const CLI::ParseError& error) {
    const Arguments unknown = app.remaining();
    if (!unknown.empty() && is_option(unknown.front())) reject_option(app, unknown.front());
    reject(app, error.what());
  }
}

void ProgramOptions::parse(CLI::App& app, const Arguments& arguments) {
  parse_arguments(app, PageOptions::guard(arguments));
  if (app.count("--eval") > 0) program_.source_kind = host::SourceKind::Text;
  if (heap_mebibytes_ > 0) program_.heap_limit = heap_mebibytes_ * kMebibyte;
  const Arguments rest(arguments.end() - std::ssize(app.remaining()), arguments.end());
  program_.options.assign(arguments.begin(), arguments.end() - std::ssize(rest));
  take_source(app, program_, rest);
  if (milliseconds_) {
    program_.duration = std::chrono::round<loop::Duration>(std::chrono::duration<double, std::milli>(*milliseconds_));
  }
  const bool is_html = program_.source_kind == host::SourceKind::File && host::is_html_file(program_.source);
  if (host_name_.empty()) host_name_ = is_html ? "browser" : "node";
  use_host(host_name_);
  page_.check(host_name_ == "browser");
  if (host_name_ == "browser" && !program_.arguments.empty()) {
    fail(kUsageError,
         "a page takes no arguments, such as '" + program_.arguments.front() + "'; options go before FILE");
  }
}

void ProgramOptions::use_host(std::string_view name) {
  program_.version = name == "node10" ? loop::NodeVersion::Node10 : loop::NodeVersion::Current;
  program_.legacy_await = asks_for_legacy_await_ || name == "node10";
  host_name_ = name;
}

void ProgramOptions::run(engine::Library& library, host::Surroundings surroundings, const host::Ending& ending) const {
  auto* conductor = dynamic_cast<explore::Conductor*>(surroundings.world.chooser());
  if (conductor == nullptr) {
    run_host(library, surroundings, ending);
    return;
  }
  surroundings.chooser = conductor;
  // The program goes on to its end in the default order if a step does not fit, and if `ending` returns.
  bool has_ended = false;
  const auto stop_at_limit = [&](std::string_view cause) {
    if (!std::exchange(has_ended, true)) ending.stop_at_limit(cause);
  };
  const auto exit = [&](int code) {
    conductor->finish();
    if (!std::exchange(has_ended, true)) ending.exit(code);
  };
  conductor->on_misfit = stop_at_limit;
  run_host(library, surroundings, {exit, stop_at_limit});
  conductor->on_misfit = nullptr;
}

void ProgramOptions::run_host(engine::Library& library, host::Surroundings surroundings,
                              const host::Ending& ending) const {
  if (host_name_ != "browser") {
    host::run_node_program(program_, library, surroundings, ending);
    return;
  }
  try {
    const host::Page page{static_cast<const host::Program&>(program_), page_.inputs()};
    if (page_.tabs().others.empty()) {
      host::run_page(page, library, surroundings, ending);
      return;
    }
    // Neither a virtual clock nor a trace can follow a tab into another process.
    const bool needs_agents = surroundings.world.turns() != nullptr || surroundings.observer != page_.paint_printer();
    const world::Launcher launch =
        needs_agents ? host::agent_launcher(page, library, surroundings) : world::launch_process;
    host::run_browser_process(page, page_.tabs(), launch, surroundings, ending);
  } catch (const host::UnreadablePage& error) {
    fail(kUsageError, error.what());
  }
}

}  // namespace gyre::cli
