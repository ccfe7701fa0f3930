#pragma once

#include <cstdint>
#include <memory>

#include "world/world.h"

namespace CLI {
class App;
}  // namespace CLI

namespace gyre::world {
class OverlayFiles;
}  // namespace gyre::world

namespace gyre::cli {

// The options that choose a world, and the world that they choose.
class WorldOptions {
 public:
  void add_to(CLI::App& app);
  world::World& create_world();
  // Ends the process on the program's behalf, and says which changes to files that discards.
  [[noreturn]] void exit(int code);

 private:
  bool is_virtual_ = false;
  bool has_real_files_ = false;
  std::uint64_t overlay_mebibytes_ = 1024;
  std::unique_ptr<world::World> world_;
  const world::OverlayFiles* overlay_ = nullptr;
};

}  // namespace gyre::cli
