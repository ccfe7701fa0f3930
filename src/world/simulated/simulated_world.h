#pragma once

#include <chrono>
#include <memory>

#include "loop/virtual_reactor.h"
#include "world/world.h"

namespace gyre::world {

// Virtual time, in which nothing outside takes an unknown while.
class SimulatedWorld final : public World {
 public:
  static constexpr loop::Duration kPoolLatency = std::chrono::microseconds(50);

  explicit SimulatedWorld(std::chrono::milliseconds wall_start, loop::Chooser* chooser = nullptr)
      : clock_(wall_start), reactor_(clock_, chooser) {}

  // Call this first. The files may depend on the clock.
  void use_files(std::unique_ptr<Files> files) { files_ = std::move(files); }

  loop::Clock& clock() override { return clock_; }
  loop::Reactor& reactor() override { return reactor_; }
  Files& files() override { return *files_; }

  // The work is done at once, so the clock cannot jump past it.
  void run_in_pool(loop::Id request, std::function<void()> work) override {
    work();
    reactor_.finish_request_after(request, kPoolLatency);
  }

 private:
  loop::VirtualClock clock_;
  loop::VirtualReactor reactor_;
  std::unique_ptr<Files> files_;
};

}  // namespace gyre::world
