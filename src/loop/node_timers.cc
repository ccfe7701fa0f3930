#include "loop/node_timers.h"

#include <algorithm>
#include <cmath>

namespace gyre::loop {
namespace {

Millis whole(double milliseconds) { return static_cast<Millis>(milliseconds); }

}  // namespace

Id NodeTimers::start(double delay, bool repeats) {
  const Id timer = lists_.add_timer({.repeats = repeats});
  ++referenced_count_;
  seams_.let_clock_slip(ChoicePoint::TimerStart);
  enqueue(timer, delay, read_clock());
  note_deadline(timer, time_ + whole(delay));
  return timer;
}

void NodeTimers::refresh(Id timer, double delay) {
  const Id list = lists_.timer(timer).list;
  const bool alone = list == kNoId ? running_.had_own_list : !lists_.list(list).shared;
  seams_.let_clock_slip(ChoicePoint::TimerStart);
  const Millis now = read_clock();
  note_removal(timer, true);
  note_deadline(timer, now + whole(delay));
  if (alone) {
    unlink_and_tidy(timer);
    enqueue_alone(timer, delay, now + whole(delay));
  } else {
    // A list that this empties keeps its place.
    lists_.unlink(timer);
    enqueue(timer, delay, now);
  }
}

void NodeTimers::cancel(Id timer) {
  seams_.tell(&Observer::task_cancelled, Task{TaskKind::Timer, timer});
  note_removal(timer, false);
  if (timer == next_timer_) next_timer_ = kNoId;
  if (timer == running_.timer) running_.timer = kNoId;
  if (node10_ || lists_.timer(timer).referenced) {
    if (unlink_and_tidy(timer) && node10_) has_closing_handle_ = true;
  } else {
    // Source: lib/timers.js, unenroll. The list of an unreferenced timer stays, and with it its place.
    lists_.unlink(timer);
  }
  release(timer);
}

void NodeTimers::set_referenced(Id timer, bool referenced) {
  TimerLists::Timer& changed = lists_.timer(timer);
  if (changed.referenced == referenced) return;
  changed.referenced = referenced;
  referenced ? ++referenced_count_ : --referenced_count_;
  seams_.tell(&Observer::reference_changed, Task{TaskKind::Timer, timer}, referenced);
  if (!node10_ || referenced) return;

  // Source: Node 10 lib/timers.js, Timeout.prototype.unref. The timer moves onto a handle of its own.
  if (changed.list == kNoId) {
    running_.had_own_list = true;
  } else if (const TimerLists::List list = lists_.list(changed.list); list.shared) {
    unlink_and_tidy(timer);
    enqueue_alone(timer, list.delay, std::max(changed.start + whole(list.delay), read_clock()));
  }
}

bool NodeTimers::survives_throw(Id timer) {
  return lists_.timer(timer).list != kNoId || (lists_.timer(timer).repeats && !node10_);
}

// Whole milliseconds from a truncated reading, as in libuv, so that a wait is rarely shorter than its delay.
std::optional<Duration> NodeTimers::time_until_due(bool is_empty_turn_seen) {
  Millis wake = wake_time();
  if (seams_.chooser != nullptr) [[unlikely]] {
    const Millis needed = std::max(wake, lists_.empty() ? kNever : lists_.earliest_expiry());
    if (!is_empty_turn_seen) wake = needed;
    if (wake != needed) seams_.note(Timing::Kind::Untold, this);
  }
  if (wake == kNever) return std::nullopt;
  seams_.note(Timing::Kind::Look, &resumes_at_);
  seams_.note(Timing::Kind::Idle, this);
  return std::chrono::milliseconds(std::max<Millis>(wake - read_clock(), 0));
}

bool NodeTimers::has_shortest_delay() {
  const Id list = lists_.find_list(1);
  return list != kNoId && lists_.list(list).last != kNoId;
}

bool NodeTimers::awaits_next_millisecond() {
  return lists_.timer(lists_.list(lists_.find_list(1)).last).start == read_clock();
}

bool NodeTimers::is_due() {
  if (wake_time() == kNever) return false;
  if (lists_.empty()) return wake_time() <= read_clock();
  seams_.let_clock_slip(ChoicePoint::BetweenTasks);
  seams_.note(Timing::Kind::Look, &resumes_at_);
  if (read_clock() >= resumes_at_) seams_.note(Timing::Kind::Look, this);
  return wake_time() <= time_;
}

// Source: lib/internal/timers.js, processTimers and listOnTimeout; src/env.cc, RunTimers.
// One reading serves the whole phase. Each drain comes before the next timer, and only once that is known to be due.
Batch NodeTimers::run_due_in_current() {
  const Millis now = time_;
  has_reread_ = false;
  for (bool is_first_list = true; has_list_due(now); is_first_list = false) {
    if (!is_first_list) {
      co_yield kDrain;
      if (!has_list_due(now)) break;
    }
    running_list_ = lists_.earliest_list();
    bool drain_owed = false;
    while ((next_timer_ = first_due_in_running_list(now)) != kNoId) {
      if (std::exchange(drain_owed, false)) {
        const bool drained = co_yield kDrain;
        if (!drained || next_timer_ == kNoId) continue;
      }
      drain_owed = co_yield begin(next_timer_);
      finish(drain_owed);
    }
    if (running_list_ == kNoId) continue;
    if (const TimerLists::List& list = lists_.list(running_list_); list.first == kNoId) {
      remove_list(running_list_);
    } else {
      lists_.postpone_list(running_list_, std::max(lists_.timer(list.first).start + whole(list.delay), now + 1));
    }
  }
  running_list_ = kNoId;
  armed_expiry_ = lists_.empty() ? kNever : lists_.earliest_expiry();
  armed_for_ = std::max(armed_expiry_, time_ + 1);
  resumes_at_ = has_reread_ && !lists_.empty() ? time_ + 1 : 0;
  if (resumes_at_ > 0) {
    seams_.note(Timing::Kind::WholeLimit, &resumes_at_, {TaskKind::Timer, kNoId},
                std::chrono::milliseconds(resumes_at_));
  }
  co_yield kDrain;
}

// Source: libuv 1.39 src/timer.c, uv__run_timers; Node 10 lib/timers.js, listOnTimeout; src/timer_wrap.cc, OnTimeout.
// Each list is one callback with one drain. If either throws, Node calls it again.
// The phase sees every reading that is taken while it runs.
Batch NodeTimers::run_due_in_node10() {
  while (has_list_due(time_)) {
    running_list_ = lists_.earliest_list();
    const bool shared = lists_.list(running_list_).shared;
    bool completed = true;
    do {
      seams_.let_clock_slip(ChoicePoint::BetweenTasks);
      seams_.note(Timing::Kind::Look, this);
      const Millis now = read_clock();
      completed = true;
      for (Id timer = kNoId; completed && (timer = first_due_in_running_list(now)) != kNoId;) {
        completed = co_yield begin(timer);
        finish(completed);
      }
      if (completed || !shared) rearm_running_list();
      if (completed) completed = co_yield kDrain;
    } while (!completed && shared);
    seams_.note(Timing::Kind::Look, this);
    running_list_ = kNoId;
  }
}

void NodeTimers::rearm_running_list() {
  if (running_list_ == kNoId) return;
  if (const TimerLists::List& list = lists_.list(running_list_); list.first == kNoId) {
    remove_list(running_list_);
    has_closing_handle_ = true;
  } else {
    const double left = list.delay - static_cast<double>(read_clock() - lists_.timer(list.first).start);
    lists_.postpone_list(running_list_, time_ + (left > 0 ? whole(left) : 1));
  }
}

Millis NodeTimers::read_clock() {
  time_ = seams_.clock.now_in_milliseconds().count();
  has_reread_ = true;
  return time_;
}

Millis NodeTimers::wake_time() const {
  if (!node10_) return armed_for_;
  return lists_.empty() ? kNever : lists_.earliest_expiry();
}

Id NodeTimers::first_due_in_running_list(Millis now) {
  if (running_list_ == kNoId) return kNoId;
  for (;;) {
    const TimerLists::List& list = lists_.list(running_list_);
    const Id first = list.first;
    if (first == kNoId || !list.shared) return first;
    if (static_cast<double>(now - lists_.timer(first).start) < list.delay) return kNoId;
    if (seams_.chooser == nullptr || !grants_reprieve(first, now)) return first;
  }
}

bool NodeTimers::grants_reprieve(Id timer, Millis now) {
  const auto reprieve = std::chrono::ceil<std::chrono::milliseconds>(seams_.chooser->reprieve(this, timer));
  if (reprieve.count() == 0) return false;
  lists_.unlink(timer);
  enqueue(timer, static_cast<double>(reprieve.count()), now);
  return true;
}

Task NodeTimers::begin(Id timer) {
  const TimerLists::Timer& due = lists_.timer(timer);
  const TimerLists::List& list = lists_.list(due.list);
  // An interval counts from the start of its callback.
  if (due.repeats) seams_.let_clock_slip(ChoicePoint::TimerStart);
  running_ = {
      .timer = timer, .start = due.repeats ? read_clock() : 0, .delay = list.delay, .had_own_list = !list.shared};
  if (due.repeats) note_deadline(timer, running_.start + whole(list.delay));
  lists_.unlink(timer);
  return {TaskKind::Timer, timer};
}

void NodeTimers::finish(bool completed) {
  const Id timer = running_.timer;
  if (timer == kNoId) return;
  const TimerLists::Timer& finished = lists_.timer(timer);
  if (finished.repeats && (completed || !node10_)) {
    repeat();
  } else if (finished.list == kNoId) {
    release(timer);
  }
  running_.timer = kNoId;
}

void NodeTimers::repeat() {
  const auto [timer, start, delay, had_own_list] = running_;
  if (had_own_list) {
    unlink_and_tidy(timer);
    enqueue_alone(timer, delay, time_ + whole(delay));
    return;
  }
  lists_.unlink(timer);
  // Source: Node 10 lib/timers.js, rearm. After an overrun, the next run is 1 ms after the callback's end.
  const Millis counts_from = node10_ ? std::max(start, read_clock() - whole(delay) + 1) : start;
  enqueue(timer, delay, counts_from);
  if (counts_from != start) note_deadline(timer, counts_from + whole(delay));
}

// Source: lib/internal/timers.js, insert.
void NodeTimers::enqueue(Id timer, double delay, Millis start) {
  const double list_delay = node10_ ? delay : static_cast<double>(whole(delay));
  const Millis expiry = start + whole(delay);
  Id list = lists_.find_list(list_delay);
  if (list == kNoId) {
    list = lists_.add_list(list_delay, true, expiry);
    if (expiry < armed_expiry_) armed_for_ = armed_expiry_ = expiry;
  }
  lists_.timer(timer).start = start;
  lists_.append(list, timer);
  if (seams_.observer != nullptr) [[unlikely]]
    announce(timer, list_delay, expiry);
}

void NodeTimers::enqueue_alone(Id timer, double delay, Millis expiry) {
  lists_.append(lists_.add_list(delay, false, expiry), timer);
  if (seams_.observer != nullptr) [[unlikely]]
    announce(timer, delay, expiry);
}

void NodeTimers::announce(Id timer, double delay, Millis expiry) const {
  const auto exact = std::chrono::round<Duration>(std::chrono::duration<double, std::milli>(delay));
  seams_.observer->timer_queued(timer, std::chrono::milliseconds(expiry));
  seams_.observer->delay_set(timer, exact, exact);
}

// Returns whether that emptied and removed a list. A running timer is in no list, but has just left the running one.
bool NodeTimers::unlink_and_tidy(Id timer) {
  const Id list = lists_.timer(timer).list != kNoId ? lists_.timer(timer).list : running_list_;
  lists_.unlink(timer);
  if (list == kNoId || lists_.list(list).first != kNoId) return false;
  remove_list(list);
  return true;
}

void NodeTimers::remove_list(Id list) {
  if (list == running_list_) running_list_ = kNoId;
  lists_.remove_list(list);
  if (lists_.empty()) seams_.note(Timing::Kind::Drop, this, {TaskKind::Timer, kNoId});
}

void NodeTimers::note_deadline(Id timer, Millis expiry) const {
  seams_.note(Timing::Kind::WholeDeadline, this, {TaskKind::Timer, timer}, std::chrono::milliseconds(expiry));
}

// The first timer of a list leaves its expiry to the list, if that stays.
void NodeTimers::note_removal(Id timer, bool is_refreshed) {
  if (seams_.chooser == nullptr) [[likely]]
    return;
  const TimerLists::Timer& removed = lists_.timer(timer);
  const bool is_first = removed.list != kNoId && removed.previous == kNoId;
  const bool lingers = is_first && (removed.next != kNoId || (!node10_ && (!removed.referenced || is_refreshed)));
  seams_.note(lingers ? Timing::Kind::Linger : Timing::Kind::Drop, this, {TaskKind::Timer, timer});
}

void NodeTimers::release(Id timer) {
  if (lists_.timer(timer).referenced) --referenced_count_;
  lists_.remove_timer(timer);
}

}  // namespace gyre::loop
