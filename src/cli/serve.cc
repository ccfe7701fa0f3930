#include <CLI/CLI.hpp>

#include "cli/commands.h"
#include "cli/exit_code.h"
#include "cli/image.h"
#include "cli/program_options.h"
#include "cli/viewer_files.h"
#include "host/natives.h"

namespace gyre::cli {

void serve(const Arguments& arguments) {
  CLI::App app("Serves the playground on loopback, and prints its address.", "gyre serve");
  int port = 0;
  app.add_option("--port", port, "The port to listen on (default: any that is free)")
      ->check(CLI::Range(0, 65535))
      ->option_text("N");
  parse_arguments(app, arguments);

  host::NodeProgram server;
  server.source_kind = host::SourceKind::Text;
  server.source = playground_server();
  server.arguments = {std::to_string(port)};
  engine::Library library(embedded_image(), host::all_natives());
  const CreatedWorld created = WorldOptions().create({.is_simulated = false});
  const auto stop_at_limit = [](std::string_view cause) { fail(kLimitReached, cause); };
  host::run_node_program(server, library, {.world = *created.world}, {exit_now, stop_at_limit});
  exit_now(kFailure);
}

}  // namespace gyre::cli
