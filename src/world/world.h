#pragma once

#include <functional>

#include "loop/clock.h"
#include "loop/reactor.h"
#include "world/files.h"
#include "world/network.h"
#include "world/processes.h"

namespace gyre::world {

// Everything outside a loop. A host never asks which world it is in.
class World {
 public:
  World() = default;
  World(const World&) = delete;
  World& operator=(const World&) = delete;
  virtual ~World() = default;

  virtual loop::Clock& clock() = 0;
  virtual loop::Reactor& reactor() = 0;
  virtual Files& files() = 0;
  virtual Network& network() = 0;
  virtual Processes& processes() = 0;
  // Runs `work`, perhaps on another thread. Then the Reactor reports that `request` has finished.
  virtual void run_in_pool(loop::Id request, std::function<void()> work) = 0;
};

}  // namespace gyre::world
