#include <CLI/CLI.hpp>

#include "cli/commands.h"
#include "cli/exit_code.h"
#include "cli/image.h"
#include "cli/program_options.h"
#include "host/natives.h"

namespace gyre::cli {

void run(const Arguments& arguments) {
  CLI::App app("Runs JavaScript on its own event loop, in the order that Node or Chromium uses.", "gyre");
  app.usage(
      "Usage: gyre [run] [OPTIONS] FILE [ARGS...]\n       gyre [run] [OPTIONS] -e CODE [ARGS...]\n       gyre [run] "
      "[OPTIONS] - [ARGS...]");
  ProgramOptions options;
  options.add_to(app);
  options.parse(app, arguments);

  engine::Library library(embedded_image(), host::all_natives());
  const CreatedWorld created = options.world().create({.is_simulated = options.world().is_virtual()});
  // As in Node, nothing is unwound or freed first.
  const auto exit = [&](int code) {
    created.report_discarded();
    exit_now(code);
  };
  const auto stop_at_limit = [&](std::string_view cause) {
    report(cause);
    exit(kLimitReached);
  };
  options.run(library, {.world = *created.world, .observer = options.page().paint_printer()}, {exit, stop_at_limit});
  exit_now(kFailure);
}

}  // namespace gyre::cli
