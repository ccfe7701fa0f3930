#pragma once

#include <memory>

#include "world/live/live_files.h"
#include "world/live/live_network.h"
#include "world/live/live_processes.h"
#include "world/live/live_reactor.h"
#include "world/world.h"

namespace gyre::world {

// Real time, files, sockets, processes and threads.
class LiveWorld final : public World {
 public:
  explicit LiveWorld(std::shared_ptr<Files> files = std::make_shared<LiveFiles>()) : files_(std::move(files)) {}

  loop::Clock& clock() override { return clock_; }
  loop::Reactor& reactor() override { return reactor_; }
  Files& files() override { return *files_; }
  Network& network() override { return network_; }
  Processes& processes() override { return processes_; }
  std::unique_ptr<HttpClient> make_http_client() override;

  void run_in_pool(loop::Id request, std::function<void()> work) override {
    reactor_.run_in_pool(request, std::move(work));
  }

  void stop_pool() override { reactor_.stop_pool(); }

  std::unique_ptr<AgentThread> start_agent(std::string name, std::function<void(World&)> body) override;
  Turns* turns() override { return nullptr; }

 private:
  loop::RealClock clock_;
  std::shared_ptr<Files> files_;
  LiveReactor reactor_;
  LiveNetwork network_{reactor_};
  LiveProcesses processes_{reactor_};
};

}  // namespace gyre::world
