#pragma once

#include <list>
#include <map>

#include "trace/lane.h"

namespace gyre::trace {

// Turns what a loop tells of its tasks into jobs. The methods are those of loop::Observer.
class Tasks {
 public:
  explicit Tasks(Lane& lane) : lane_(lane), is_page_(lane.trace().is_page()) {}

  void phase_entered(loop::Phase phase);
  void timer_queued(loop::Id timer, Duration due);
  void delay_set(loop::Id timer, Duration asked, Duration given);
  void task_queued(loop::Task task);
  void task_prioritized(loop::Task task, loop::Priority priority);
  void task_expected(loop::Task task);
  void task_arrived(loop::Task task);
  void handle_opened(loop::Task handle);
  void reference_changed(loop::Task task, bool referenced);
  void task_cancelled(loop::Task task);
  void task_started(loop::Task task);
  void task_finished(loop::Task task, bool threw);

 private:
  // What the loop means by one id. A port or an interval has several jobs over time.
  struct Slot {
    loop::TaskKind kind = loop::TaskKind::None;
    loop::Priority priority = loop::Priority::Normal;
    std::list<Index> outside;
    std::list<Index> queued;
    // The newest of its jobs.
    Index latest = kNone;
  };

  Slot& slot_of(loop::Task task);
  Index ask(Slot& slot);
  Index wait_outside(Slot& slot, Holder holder, std::optional<Duration> due = {});
  void line_up(Slot& slot, Queue queue);
  void cancel_all(Slot& slot);
  void queue_due_timers();

  Lane& lane_;
  bool is_page_;
  // A page's tasks share one range of ids, so the kind in its keys is None.
  std::map<std::pair<loop::TaskKind, loop::Id>, Slot> slots_;
  // Node's handles, each with the job that stands for it.
  std::map<loop::Id, Index> handles_;
  // Node's timers that are not due yet.
  std::map<std::pair<Duration, Index>, loop::Id> timers_;
  loop::Phase phase_ = loop::Phase::Entry;
  std::uint64_t timers_phases_ = 0;
  std::uint64_t poll_phases_ = 0;
};

}  // namespace gyre::trace
