#pragma once

#include <string_view>

#include "loop/clock.h"
#include "loop/task.h"

namespace gyre::loop {

// Is told what a loop does, and cannot change it.
class Observer {
 public:
  Observer() = default;
  Observer(const Observer&) = delete;
  Observer& operator=(const Observer&) = delete;
  virtual ~Observer() = default;

  // A phase lasts until the next is entered.
  virtual void phase_entered(Phase /*phase*/) {}
  // A timer was started, refreshed or repeated.
  virtual void timer_queued(Id /*timer*/, Duration /*due*/) {}
  // Any other task was asked for.
  virtual void task_queued(Task /*task*/) {}
  virtual void task_cancelled(Task /*task*/) {}
  virtual void task_started(Task /*task*/) {}
  virtual void task_finished(Task /*task*/, bool /*threw*/) {}
  // A frame has shown a changed page, with this visible text.
  virtual void painted(Duration /*program_time*/, std::string_view /*text*/) {}
  // The loop's program has started a worker or a process. Returns the Observer for that agent's loop, if any. That one
  // is called on the agent's own thread, and must last as long as this one.
  virtual Observer* agent_started(std::string_view /*name*/) { return nullptr; }
};

}  // namespace gyre::loop
