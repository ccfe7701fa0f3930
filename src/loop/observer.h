#pragma once

#include <string_view>

#include "loop/clock.h"
#include "loop/task.h"
#include "loop/task_queues.h"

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
  // Follows the queueing of a timer, or of a page's delayed task. A page may be given more delay than it asked for.
  virtual void delay_set(Id /*timer*/, Duration /*asked*/, Duration /*given*/) {}
  // Any other task was asked for. On a page: it can run now.
  virtual void task_queued(Task /*task*/) {}
  // On a page: the task is new, or its priority has changed.
  virtual void task_prioritized(Task /*task*/, Priority /*priority*/) {}
  // On a page: a frame or a port's message was asked for, and will be queued later.
  virtual void task_expected(Task /*task*/) {}
  // Node's poll has found a finished request or a ready handle.
  virtual void task_arrived(Task /*task*/) {}
  // Its tasks will be of this kind: Ready, or Message for a port.
  virtual void handle_opened(Task /*handle*/) {}
  // Whether a timer, or a handle with the kind Ready, keeps Node's loop alive.
  virtual void reference_changed(Task /*task*/, bool /*referenced*/) {}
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
