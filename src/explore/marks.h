#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "explore/zone.h"
#include "loop/task.h"

// What is known of a run at one of its moments.
namespace gyre::explore {

// A time for which something waits.
struct Mark {
  enum class Role : std::uint8_t {
    Own,    // The loop holds it, and sets its agent's alarm by it.
    Sent,   // It is on a timetable, and wakes the agent by itself.
    Alarm,  // The task's id is the agent's number.
    Wake,   // The same, from another agent.
    Limit,
  };

  std::uint64_t name = 0;
  Instant time;
  Role role{};
  loop::Id agent = 0;
  const void* queue = nullptr;
  loop::Task task;
  bool is_loose = false;
  bool lingers = false;
  // Two states that differ only in this time count as the same.
  bool is_minor = false;
  // While it holds a thread of the pool: how long before it arrives it lets go.
  std::optional<std::int64_t> frees_thread;
};

// It has been found due, and its task has not run yet.
struct Admitted {
  std::uint64_t name;
  loop::Id agent;
  loop::Task task;
  Instant time;
};

struct Agent {
  // Of the tasks that it has run, and what it has done in the last.
  std::uint64_t history = 0;
  loop::Task last_task;
  bool has_just_drained = false;
  enum class Status : std::uint8_t { Runnable, Asleep, Ended } status = Status::Runnable;
  // A page's tasks that wait for their turn, oldest first.
  std::vector<loop::Task> line;
  const void* timetable = nullptr;
  // The Beat that a running interval may ask for counts from here.
  std::optional<Instant> last_deadline;
};

using Marks = std::vector<const Mark*>;

}  // namespace gyre::explore
