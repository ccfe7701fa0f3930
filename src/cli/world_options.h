#pragma once

#include <cstdint>
#include <memory>

#include "explore/conductor.h"
#include "world/entropy.h"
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
  // In place of --seed and --schedule. With any of the three the world is simulated.
  std::optional<explore::Plan> plan;
  world::OutputSink output;
};

struct CreatedWorld {
  // Null unless the run follows a schedule.
  std::unique_ptr<explore::Conductor> conductor;
  std::unique_ptr<world::Seed> seed;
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
  // A schedule with what --seed and --slack say, and the default order.
  [[nodiscard]] const explore::Schedule& seed_and_slack() const { return seed_and_slack_; }
  // Its first agent is the calling thread.
  [[nodiscard]] CreatedWorld create(const WorldSetup& setup) const;

 private:
  void add_schedule_options(CLI::App& app);
  [[nodiscard]] std::optional<explore::Plan> plan() const;

  explore::Schedule seed_and_slack_;
  bool has_seed_ = false;
  std::optional<explore::Schedule> replayed_;
  bool is_virtual_ = false;
  bool has_real_files_ = false;
  std::uint64_t overlay_mebibytes_ = 1024;
  double turn_seconds_ = 5;
};

}  // namespace gyre::cli
