#include "cli/world_options.h"

#include <CLI/CLI.hpp>
#include <chrono>

#include "cli/exit_code.h"
#include "world/live/live_files.h"
#include "world/live/live_world.h"
#include "world/simulated/simulated_world.h"

namespace gyre::cli {

void WorldOptions::add_to(CLI::App& app) { app.add_flag("--virtual", is_virtual_, "Skip waiting, on a virtual clock"); }

world::World& WorldOptions::create_world() {
  if (is_virtual_) {
    auto simulated = std::make_unique<world::SimulatedWorld>(
        std::chrono::floor<std::chrono::milliseconds>(loop::RealClock().read_wall()));
    simulated->use_files(std::make_unique<world::LiveFiles>());
    world_ = std::move(simulated);
  } else {
    world_ = std::make_unique<world::LiveWorld>();
  }
  return *world_;
}

void WorldOptions::exit(int code) { exit_now(code); }

}  // namespace gyre::cli
