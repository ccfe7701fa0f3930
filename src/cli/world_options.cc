#include "cli/world_options.h"

#include <CLI/CLI.hpp>
#include <chrono>

#include "cli/exit_code.h"
#include "world/live/live_world.h"
#include "world/simulated/overlay_files.h"
#include "world/simulated/simulated_world.h"

namespace gyre::cli {
namespace {

constexpr std::size_t kMostPathsNamed = 3;

std::string describe_discarded(const std::vector<std::string>& paths) {
  std::string text = "--virtual discarded the changes to ";
  for (std::size_t index = 0; index < std::min(paths.size(), kMostPathsNamed); ++index) {
    text += (index > 0 ? ", " : "") + paths[index];
  }
  if (paths.size() > kMostPathsNamed) text += " and " + std::to_string(paths.size() - kMostPathsNamed) + " more";
  return text + "; --real-files writes to the disk";
}

}  // namespace

void WorldOptions::add_to(CLI::App& app) {
  app.add_flag("--virtual", is_virtual_, "Skip waiting, on a virtual clock, and keep changes to files in memory");
  app.add_flag("--real-files", has_real_files_, "With --virtual, write files to the disk");
  app.add_option("--overlay-limit", overlay_mebibytes_,
                 "With --virtual, fail with ENOSPC past this much (default 1024)")
      ->check(CLI::Range(1, 1 << 20))
      ->option_text("MIB");
  app.add_option("--turn-limit", turn_seconds_,
                 "With --virtual, stop with exit code 3 when one agent holds up the others this long (default 5)")
      ->check(CLI::Range(0.1, 1e6))
      ->option_text("SECONDS");
}

CreatedWorld WorldOptions::create(const WorldSetup& setup) const {
  auto disk = std::make_unique<world::LiveFiles>(setup.output);
  if (!setup.is_simulated) return {std::make_unique<world::LiveWorld>(std::move(disk))};

  CreatedWorld created;
  const auto create_files = [&](loop::Clock& clock) -> std::unique_ptr<world::Files> {
    if (has_real_files_) return std::move(disk);
    auto overlay = std::make_unique<world::OverlayFiles>(std::move(disk), clock, overlay_mebibytes_ << 20U);
    created.overlay = overlay.get();
    return overlay;
  };
  created.world = std::make_unique<world::SimulatedWorld>(world::SimulatedWorld::Settings{
      .wall_start = std::chrono::floor<std::chrono::milliseconds>(loop::RealClock().read_wall()),
      .create_files = create_files,
      .chooser = setup.chooser,
      .turn_limit = std::chrono::round<loop::Duration>(std::chrono::duration<double>(turn_seconds_)),
  });
  return created;
}

void CreatedWorld::report_discarded() const {
  const auto discarded = overlay != nullptr ? overlay->changed_paths() : std::vector<std::string>();
  if (!discarded.empty()) report(describe_discarded(discarded));
}

}  // namespace gyre::cli
