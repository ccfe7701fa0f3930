// build_image LIBRARY REHEARSAL_FOLDER IMAGE: adds snapshots and code caches to the archive that pack_library.js wrote.

#include <cstdio>
#include <fstream>
#include <iostream>
#include <sstream>

#include "engine/snapshot.h"
#include "host/natives.h"
#include "world/live/live_world.h"

namespace {

void rehearse(const std::string& folder, std::string_view entry, gyre::engine::Agent& agent) {
  if (std::freopen("/dev/null", "w", stdout) == nullptr) throw std::runtime_error("cannot silence the rehearsal");
  gyre::world::LiveWorld world;
  const auto tasks = gyre::engine::EngineTasks::attach(agent.isolate());
  agent.provide(*tasks);
  const auto exit = [](int code) {
    if (code != 0) std::_Exit(code);
  };
  if (entry == gyre::host::kNodeEntryModule) {
    gyre::host::run_node_program({{.source = folder + "/rehearsal.js"}}, agent, {world}, {exit});
  } else {
    gyre::host::run_page({{.source = folder + "/rehearsal.html"}, {{.selector = "button"}}}, agent, {world}, {exit});
  }
}

}  // namespace

int main(int count, char** arguments) {
  try {
    if (count != 4) throw std::invalid_argument("usage: build_image LIBRARY REHEARSAL_FOLDER IMAGE");
    const std::string archive = (std::ostringstream() << std::ifstream(arguments[1], std::ios::binary).rdbuf()).str();
    gyre::engine::Library library(archive, gyre::host::all_natives());
    const std::string image = gyre::engine::build_snapshots(
        library, gyre::host::kEntryModules,
        [&](std::string_view entry, gyre::engine::Agent& agent) { rehearse(arguments[2], entry, agent); });
    std::ofstream output(arguments[3], std::ios::binary);
    output.exceptions(std::ios::failbit | std::ios::badbit);
    output << image << std::flush;
  } catch (const std::exception& error) {
    std::cerr << "build_image: " << error.what() << '\n';
    return 1;
  }
}
