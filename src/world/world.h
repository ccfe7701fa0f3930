#pragma once

#include <functional>
#include <memory>
#include <string>

#include "loop/chooser.h"
#include "loop/clock.h"
#include "loop/reactor.h"
#include "world/agents.h"
#include "world/file_pool.h"
#include "world/files.h"
#include "world/http/http_client.h"
#include "world/network.h"
#include "world/processes.h"

namespace gyre::world {

// Everything outside a loop, as one agent sees it. A host never asks which world it is in.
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
  virtual std::unique_ptr<HttpClient> make_http_client() = 0;
  // Runs `work`, perhaps on another thread. Then the Reactor reports that `request` has finished.
  virtual void run_in_pool(loop::Id request, std::function<void()> work) = 0;
  // At an agent's end: waits for the work that has begun, which may use its memory, and drops the rest.
  virtual void stop_pool() {}

  // Runs `body` on a new thread, in a World with a Reactor of its own, which lasts as long as the result. Agents talk
  // through memory and `Reactor::wake`. One that awaits another must not say `Wait::expects_wake`: that would hold the
  // virtual clock still. Throws std::system_error if the system has no thread or descriptor to spare.
  virtual std::unique_ptr<AgentThread> start_agent(std::string name, std::function<void(World&)> body) = 0;
  // Null where agents run in parallel.
  virtual Turns* turns() = 0;
  // Null unless the run follows a schedule.
  virtual loop::Chooser* chooser() { return nullptr; }
  // Null where `run_in_pool` does as well for file operations.
  virtual FilePool* file_pool() { return nullptr; }
};

}  // namespace gyre::world
