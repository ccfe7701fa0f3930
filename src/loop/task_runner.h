#pragma once

namespace gyre::loop {

// Holds the callbacks and runs them. The loop decides their order.
class TaskRunner {
 public:
  TaskRunner() = default;
  TaskRunner(const TaskRunner&) = delete;
  TaskRunner& operator=(const TaskRunner&) = delete;
  virtual ~TaskRunner() = default;

  // Runs each task that the loop's next_task gives, until it gives None. Returns false at once if a task throws.
  virtual bool run_tasks() = 0;
  // Whether another thread is at work for the program and will wake the Reactor. Asked only of an idle loop.
  virtual bool has_background_work() { return false; }
  // The same for a worker or another process, which keeps the loop's own time. Only a page's loop asks.
  virtual bool awaits_agents() { return false; }
};

}  // namespace gyre::loop
