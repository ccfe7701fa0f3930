#pragma once

#include <cstdint>
#include <memory>

#include "loop/chooser.h"
#include "world/live/live_files.h"
#include "world/world.h"

namespace CLI {
class App;
}  // namespace CLI

namespace gyre::world {
class OverlayFiles;
}  // namespace gyre::world

namespace gyre::cli {

// What a command decides about its world.
struct WorldSetup {
  bool is_simulated = false;
  loop::Chooser* chooser = nullptr;
  world::OutputSink output;
};

struct CreatedWorld {
  std::unique_ptr<world::World> world;
  const world::OverlayFiles* overlay = nullptr;

  // Says which changes to files end with the world, if any do.
  void report_discarded() const;
};

// The options that shape a world.
class WorldOptions {
 public:
  void add_to(CLI::App& app);
  [[nodiscard]] bool is_virtual() const { return is_virtual_; }
  // Its first agent is the calling thread.
  [[nodiscard]] CreatedWorld create(const WorldSetup& setup) const;

 private:
  bool is_virtual_ = false;
  bool has_real_files_ = false;
  std::uint64_t overlay_mebibytes_ = 1024;
  double turn_seconds_ = 5;
};

}  // namespace gyre::cli
