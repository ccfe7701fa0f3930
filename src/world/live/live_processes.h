#pragma once

#include <unordered_map>

#include "world/live/live_reactor.h"
#include "world/processes.h"

namespace gyre::world {

class LiveProcesses : public Processes {
 public:
  explicit LiveProcesses(LiveReactor& reactor) : reactor_(reactor) {}
  ~LiveProcesses() override;

  Child spawn(loop::Id handle, const Command& command) override;
  Exit exit_of(loop::Id handle) override { return children_.at(handle)->exit; }
  Run run(const Command& command, std::vector<std::span<const char>> inputs, RunLimits limits) override;
  Status catch_signal(loop::Id handle, int signal) override;
  void forget(loop::Id handle) override;

 private:
  struct WatchedChild : uv_process_t {
    loop::Id handle = 0;
    Exit exit;
  };

  struct WatchedSignal : uv_signal_t {
    loop::Id handle = 0;
  };

  Status start(loop::Id handle, const Command& command, const std::vector<int>& descriptors);

  LiveReactor& reactor_;
  std::unordered_map<loop::Id, WatchedChild*> children_;
  std::unordered_map<loop::Id, WatchedSignal*> signals_;
};

}  // namespace gyre::world
