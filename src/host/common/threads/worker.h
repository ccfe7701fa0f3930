#pragma once

#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <string>

#include "engine/agent.h"
#include "host/common/program.h"
#include "host/common/threads/family.h"

namespace gyre::host {

// A worker's thread, as its parent and it both see it.
class Worker {
 public:
  // Runs a host's program on the new thread.
  using Body = std::function<void(Surroundings, const Ending&)>;

  // src/host/common/threads/threads.native.d.ts mirrors these values.
  enum class End : std::uint8_t { Exited, OutOfMemory, Failed };

  struct Outcome {
    End end = End::Exited;
    int exit_code = 1;
    std::string failure;
  };

  // `life` hangs up when the thread has nothing left but to be joined.
  Worker(Surroundings parent, Family& family, int id, std::shared_ptr<PortLink> to_parent,
         std::shared_ptr<PortLink> life, Body body);

  // For the parent.
  void stop();
  Outcome join();

  // For the worker's own thread. From `attach` until `detach`, stopping the worker halts that agent.
  void attach(engine::Agent& agent);
  void detach();
  std::shared_ptr<PortLink> take_link() { return std::move(to_parent_); }
  [[nodiscard]] Family& family() const { return family_; }
  [[nodiscard]] int id() const { return id_; }

 private:
  void run(Surroundings surroundings, const Body& body);

  Family& family_;
  int id_;
  std::shared_ptr<PortLink> to_parent_;
  std::shared_ptr<PortLink> life_;
  // Covers the times before and after its post office.
  std::optional<Family::Work> work_;
  Outcome outcome_;

  std::mutex mutex_;
  engine::Agent* agent_ = nullptr;
  bool is_stopped_ = false;

  std::unique_ptr<world::AgentThread> thread_;
};

}  // namespace gyre::host
