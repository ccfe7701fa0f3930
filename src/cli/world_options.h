#pragma once

#include <memory>

#include "world/world.h"

namespace CLI {
class App;
}  // namespace CLI

namespace gyre::cli {

// The options that choose a world, and the world that they choose.
class WorldOptions {
 public:
  void add_to(CLI::App& app);
  world::World& create_world();
  // Ends the process on the program's behalf.
  [[noreturn]] void exit(int code);

 private:
  bool is_virtual_ = false;
  std::unique_ptr<world::World> world_;
};

}  // namespace gyre::cli
