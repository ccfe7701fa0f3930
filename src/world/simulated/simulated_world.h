#pragma once

#include <chrono>
#include <memory>

#include "loop/virtual_reactor.h"
#include "world/live/live_network.h"
#include "world/live/live_processes.h"
#include "world/simulated/baton.h"
#include "world/simulated/simulated_network.h"
#include "world/world.h"

namespace gyre::world {

// Virtual time, in which nothing outside takes an unknown while. Each agent has one of these, over one shared machine.
class SimulatedWorld final : public World, private loop::Reactor, private FilePool {
 public:
  static constexpr loop::Duration kPoolLatency = std::chrono::microseconds(50);
  static constexpr loop::Duration kWakeLatency = std::chrono::microseconds(50);
  // Real workers take longer than a few short timers to start.
  static constexpr loop::Duration kAgentLatency = std::chrono::milliseconds(5);

  struct Settings {
    std::chrono::milliseconds wall_start{};
    // The files may take their timestamps from the clock.
    std::function<std::unique_ptr<Files>(loop::Clock&)> create_files;
    loop::Chooser* chooser = nullptr;
    // How long, in real time, one agent may hold up the others.
    loop::Duration turn_limit = std::chrono::seconds(5);
  };

  // For the first agent, which runs on the calling thread.
  explicit SimulatedWorld(const Settings& settings);
  ~SimulatedWorld() override;

  loop::Clock& clock() override { return clock_; }
  loop::Reactor& reactor() override { return *this; }
  Files& files() override;
  Network& network() override { return network_; }
  Processes& processes() override { return processes_; }
  std::unique_ptr<HttpClient> make_http_client() override;

  // The work is done at once, so the clock cannot jump past it.
  void run_in_pool(loop::Id request, std::function<void()> work) override {
    work();
    timetable_.finish_request_after(request, kPoolLatency);
  }

  std::unique_ptr<AgentThread> start_agent(std::string name, std::function<void(World&)> body) override;
  Turns* turns() override;
  loop::Chooser* chooser() override;
  FilePool* file_pool() override { return chooser() != nullptr ? this : nullptr; }

 private:
  struct Machine;
  class Agent;

  // The shared time. Reading it or waiting for it lets other agents run.
  class AgentClock final : public loop::VirtualClock {
   public:
    explicit AgentClock(Machine& machine);
    loop::Duration read() override;
    void stall(loop::Duration duration) override;

   private:
    Machine& machine_;
  };

  class SignalsOnly final : public LiveProcesses {
   public:
    using LiveProcesses::LiveProcesses;
    Child spawn(loop::Id handle, const Command& command) override;
    Run run(const Command& command, std::vector<std::span<const char>> inputs, RunLimits limits) override;
  };

  SimulatedWorld(std::shared_ptr<Machine> machine, std::string name, bool is_first);

  void wait(loop::Wait wait, std::vector<loop::Task>& arrived) override;
  void wake(loop::Id handle) override;
  void put_off(loop::Id request, FileWork work) override;

  std::shared_ptr<Machine> machine_;
  bool is_first_;
  AgentClock clock_;
  loop::VirtualReactor timetable_;
  std::vector<loop::Id> from_agents_;
  Baton::Runner runner_;
  SimulatedNetwork network_;
  SignalsOnly processes_;
};

}  // namespace gyre::world
