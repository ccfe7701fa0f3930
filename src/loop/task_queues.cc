#include "loop/task_queues.h"

namespace gyre::loop {
namespace {

constexpr int kMostDelayedTasksInARow = 3;

}  // namespace

void TaskQueues::add(Id task, Place place) {
  if (task >= removals_.size()) removals_.resize(task + 1);
  Level& level = levels_[static_cast<std::size_t>(place.priority)];
  (place.was_delayed ? level.delayed : level.immediate).push({place.order, task, removals_[task]});
}

void TaskQueues::remove(Id task) {
  if (task < removals_.size()) ++removals_[task];
}

// Source: Chromium, task_queue_selector.cc. Strict priority, then age, but delayed tasks may not starve the others.
std::optional<Id> TaskQueues::take(Priority lowest) {
  Level* level = first_busy_level(lowest);
  if (level == nullptr) return std::nullopt;
  auto& [immediate, delayed] = *level;
  const bool overtakes = !immediate.empty() && !delayed.empty() && immediate.top() > delayed.top() &&
                         delayed_tasks_in_a_row_ < kMostDelayedTasksInARow;
  delayed_tasks_in_a_row_ = overtakes ? delayed_tasks_in_a_row_ + 1 : 0;
  Queue& chosen = overtakes || immediate.empty() ? delayed : immediate;
  const Id task = chosen.top().task;
  chosen.pop();
  return task;
}

bool TaskQueues::has_task(Priority lowest) { return first_busy_level(lowest) != nullptr; }

TaskQueues::Level* TaskQueues::first_busy_level(Priority lowest) {
  for (std::size_t priority = 0; priority <= static_cast<std::size_t>(lowest); ++priority) {
    Level& level = levels_[priority];
    drop_removed(level.immediate);
    drop_removed(level.delayed);
    if (!level.immediate.empty() || !level.delayed.empty()) return &level;
  }
  return nullptr;
}

void TaskQueues::drop_removed(Queue& queue) {
  while (!queue.empty() && queue.top().removals != removals_[queue.top().task]) queue.pop();
}

}  // namespace gyre::loop
