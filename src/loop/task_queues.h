#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <queue>
#include <vector>

#include "loop/task.h"

namespace gyre::loop {

// Highest first. Source: Chromium, frame_scheduler_impl.cc and main_thread_scheduler_impl.cc.
enum class Priority : std::uint8_t {
  Input,
  StarvedFrame,
  BlockingContinuation,
  Blocking,
  NormalContinuation,
  Normal,
  BackgroundContinuation,
  Background,
};

// The tasks of a page that could run now, and the choice among them. Each priority has one queue for tasks that were
// posted to run at once, and one for those whose delay has passed.
class TaskQueues {
 public:
  struct Place {
    // Counts up across all queues.
    std::uint64_t order = 0;
    Priority priority = Priority::Normal;
    bool was_delayed = false;
  };

  // A task may wait in several places at once.
  void add(Id task, Place place);
  // From all of its places.
  void remove(Id task);
  // Takes the next task, unless its priority is below `lowest`.
  std::optional<Id> take(Priority lowest);
  [[nodiscard]] bool has_task(Priority lowest);

 private:
  static constexpr std::size_t kPriorities = static_cast<std::size_t>(Priority::Background) + 1;

  struct Entry {
    std::uint64_t order;
    Id task;
    std::uint32_t removals;

    bool operator>(const Entry& other) const { return order > other.order; }
  };
  // A heap, since a task whose priority changes keeps its age.
  using Queue = std::priority_queue<Entry, std::vector<Entry>, std::greater<>>;

  struct Level {
    Queue immediate;
    Queue delayed;
  };

  Level* first_busy_level(Priority lowest);
  void drop_removed(Queue& queue);

  std::array<Level, kPriorities> levels_;
  // By task. An entry that was made before the latest removal is dead.
  std::vector<std::uint32_t> removals_;
  int delayed_tasks_in_a_row_ = 0;
};

}  // namespace gyre::loop
