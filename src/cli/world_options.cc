#include "cli/world_options.h"

#include <CLI/CLI.hpp>
#include <chrono>

#include "cli/exit_code.h"
#include "world/live/live_files.h"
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
}

world::World& WorldOptions::create_world() {
  if (is_virtual_) {
    auto simulated = std::make_unique<world::SimulatedWorld>(
        std::chrono::floor<std::chrono::milliseconds>(loop::RealClock().read_wall()));
    std::unique_ptr<world::Files> files = std::make_unique<world::LiveFiles>();
    if (!has_real_files_) {
      auto overlay =
          std::make_unique<world::OverlayFiles>(std::move(files), simulated->clock(), overlay_mebibytes_ << 20U);
      overlay_ = overlay.get();
      files = std::move(overlay);
    }
    simulated->use_files(std::move(files));
    world_ = std::move(simulated);
  } else {
    world_ = std::make_unique<world::LiveWorld>();
  }
  return *world_;
}

void WorldOptions::exit(int code) {
  const auto discarded = overlay_ != nullptr ? overlay_->changed_paths() : std::vector<std::string>();
  if (!discarded.empty()) fail(code, describe_discarded(discarded));
  exit_now(code);
}

}  // namespace gyre::cli
