#pragma once

#include "engine/agent.h"
#include "engine/probes.h"
#include "host/common/program.h"
#include "host/common/threads/threads.h"

namespace gyre::host {

// For as long as it lasts, an Observer that is also a Probes hears from the agent's JavaScript. It comes before
// `start`.
class Tracing {
 public:
  Tracing(engine::Agent& agent, Surroundings surroundings)
      : probes_(dynamic_cast<engine::Probes*>(surroundings.observer)) {
    if (probes_ == nullptr) return;
    agent.provide(*probes_);
    use_stack(agent, kUsualStack);
    probes_->attach(agent, surroundings.world.clock());
    std::ignore = agent.call_hook("startTracing");
  }
  Tracing(const Tracing&) = delete;
  Tracing& operator=(const Tracing&) = delete;
  ~Tracing() {
    if (probes_ != nullptr) probes_->detach();
  }

 private:
  // V8's default.
  static constexpr double kUsualStack = 984 << 10U;

  engine::Probes* probes_;
};

}  // namespace gyre::host
