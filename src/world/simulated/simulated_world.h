#pragma once

#include <chrono>
#include <memory>

#include "loop/virtual_reactor.h"
#include "world/live/live_network.h"
#include "world/live/live_processes.h"
#include "world/live/live_reactor.h"
#include "world/simulated/simulated_network.h"
#include "world/world.h"

namespace gyre::world {

// Virtual time, in which nothing outside takes an unknown while. Only signals, other threads and descriptors that the
// process was given, such as standard input, are real.
class SimulatedWorld final : public World, private loop::Reactor {
 public:
  static constexpr loop::Duration kPoolLatency = std::chrono::microseconds(50);

  explicit SimulatedWorld(std::chrono::milliseconds wall_start, loop::Chooser* chooser = nullptr)
      : clock_(wall_start), timetable_(clock_, chooser) {}

  // Call this first. The files may depend on the clock.
  void use_files(std::unique_ptr<Files> files) { files_ = std::move(files); }

  loop::Clock& clock() override { return clock_; }
  loop::Reactor& reactor() override { return *this; }
  Files& files() override { return *files_; }
  Network& network() override { return network_; }
  Processes& processes() override { return processes_; }

  // The work is done at once, so the clock cannot jump past it.
  void run_in_pool(loop::Id request, std::function<void()> work) override {
    work();
    timetable_.finish_request_after(request, kPoolLatency);
  }

 private:
  class SignalsOnly final : public LiveProcesses {
   public:
    using LiveProcesses::LiveProcesses;
    Child spawn(loop::Id handle, const Command& command) override;
    Run run(const Command& command, std::vector<std::span<const char>> inputs, RunLimits limits) override;
  };

  void wait(loop::Wait wait, std::vector<loop::Task>& arrived) override;
  void wake(loop::Id handle) override { outside_.wake(handle); }
  void pass_time(loop::Wait wait);

  loop::VirtualClock clock_;
  loop::VirtualReactor timetable_;
  std::unique_ptr<Files> files_;
  LiveReactor outside_;
  std::vector<loop::Task> from_outside_;
  LiveNetwork given_descriptors_{outside_};
  SimulatedNetwork network_{*this, timetable_, given_descriptors_};
  SignalsOnly processes_{outside_};
};

}  // namespace gyre::world
