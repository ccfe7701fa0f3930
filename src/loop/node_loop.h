#pragma once

#include <exception>
#include <optional>
#include <vector>

#include "loop/batch.h"
#include "loop/handles.h"
#include "loop/immediates.h"
#include "loop/node_ports.h"
#include "loop/node_timers.h"
#include "loop/node_version.h"
#include "loop/schedule.h"
#include "loop/seams.h"
#include "loop/task_runner.h"

namespace gyre::loop {

// Node's event loop, from the entry script to the `exit` event.
class NodeLoop {
 public:
  NodeLoop(Seams seams, NodeVersion version) : seams_(seams), version_(version) {}
  NodeLoop(const NodeLoop&) = delete;
  NodeLoop& operator=(const NodeLoop&) = delete;
  ~NodeLoop() = default;

  void run(TaskRunner& runner);
  // Ends `run` with no further task.
  void stop() { stopped_ = true; }
  // From `duration` after now the loop counts as idle, whatever is still waiting.
  void end_after(Duration duration) { end_ = seams_.clock.now() + duration; }
  [[nodiscard]] bool has_reached_its_end() const { return end_ && seams_.clock.now() - seams_.injected() >= *end_; }
  Task next_task();

  // Keeps the loop alive until the Reactor reports a Request task with this id. The id is free again from then on.
  Id start_request();

  // How long the loop has waited in poll.
  [[nodiscard]] Duration idle_time() const { return idle_time_; }

  NodeTimers& timers() { return timers_; }
  Immediates& immediates() { return immediates_; }
  Handles& handles() { return handles_; }
  NodePorts& ports() { return ports_; }

 private:
  struct Request {};

  void lag_as_node_does();
  [[nodiscard]] bool is_alive() const;
  Schedule schedule();
  bool take_next_batch() noexcept;
  void enter(Phase phase) const { seams_.tell(&Observer::phase_entered, phase); }
  bool enter_timers();
  Wait poll_wait();
  void wait_for_events();
  Task choose_ready(std::size_t served);
  bool drains_by_chance();
  Batch finished_requests();
  static Batch callback(Task task);
  static Batch drain();
  [[nodiscard]] Batch entry() const;

  Seams seams_;
  NodeVersion version_;
  NodeTimers timers_{seams_, version_};
  Immediates immediates_{seams_, version_};
  Handles handles_{seams_};
  NodePorts ports_{seams_, handles_};
  Slots<Request> requests_;
  std::vector<Task> arrived_;
  std::vector<Task> ready_;

  Duration idle_time_{};
  std::optional<Duration> end_;
  TaskRunner* runner_ = nullptr;
  Batch* batch_ = nullptr;
  bool task_is_running_ = false;
  bool drain_was_cut_short_ = false;
  bool is_first_poll_ = true;
  bool turn_is_idle_ = true;
  bool stopped_ = false;
  std::exception_ptr failure_;
  Schedule schedule_ = schedule();
};

inline Task NodeLoop::next_task() {
  if (stopped_) [[unlikely]]
    return {};
  if (task_is_running_) {
    seams_.tell(&Observer::task_finished, batch_->current(), false);
    batch_->advance();
  }
  task_is_running_ = (batch_ != nullptr && batch_->current().kind != TaskKind::None) || take_next_batch();
  if (!task_is_running_) return {};
  const Task task = batch_->current();
  if (task.kind == TaskKind::Drain) {
    drain_was_cut_short_ = false;
  } else {
    seams_.clock.task_started();
  }
  seams_.note(Timing::Kind::TaskStart, nullptr, task);
  seams_.tell(&Observer::task_started, task);
  return task;
}

}  // namespace gyre::loop
