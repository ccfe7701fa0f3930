#pragma once

#include <cstddef>
#include <limits>
#include <optional>

#include "loop/batch.h"
#include "loop/node_version.h"
#include "loop/seams.h"
#include "loop/timer_lists.h"

namespace gyre::loop {

// Node's timers and their phase.
// An id is valid until the timer is cancelled, or until its task has finished and it neither repeats nor was refreshed.
class NodeTimers {
 public:
  NodeTimers(const Seams& seams, NodeVersion version) : seams_(seams), node10_(version == NodeVersion::Node10) {}

  // `delay` is in milliseconds, from 1 to 2^31 - 1.
  Id start(double delay, bool repeats);
  void refresh(Id timer, double delay);
  void cancel(Id timer);
  void set_referenced(Id timer, bool referenced);
  // Whether the running timer's id outlives a task that throws.
  [[nodiscard]] bool survives_throw(Id timer);
  [[nodiscard]] Millis started_at(Id timer) { return lists_.timer(timer).start; }

 private:
  friend class NodeLoop;

  static constexpr Millis kNever = std::numeric_limits<Millis>::max();

  struct Running {
    Id timer = kNoId;
    Millis start = 0;
    double delay = 0;
    bool had_own_list = false;
  };

  [[nodiscard]] bool keeps_loop_alive() const { return referenced_count_ > 0 || has_closing_handle_; }
  [[nodiscard]] bool has_closing_handle() const { return has_closing_handle_; }
  void finish_closing() { has_closing_handle_ = false; }
  // A cleared timer may still end a poll. If nothing could tell, a Chooser is spared that turn.
  std::optional<Duration> time_until_due(bool is_empty_turn_seen);
  [[nodiscard]] bool has_shortest_delay();
  [[nodiscard]] bool awaits_next_millisecond();
  // Reads the clock for a timers phase.
  bool is_due();
  Batch run_due() { return node10_ ? run_due_in_node10() : run_due_in_current(); }

  Batch run_due_in_current();
  Batch run_due_in_node10();
  void rearm_running_list();
  Millis read_clock();
  [[nodiscard]] Millis wake_time() const;
  [[nodiscard]] bool has_list_due(Millis now) const { return !lists_.empty() && lists_.earliest_expiry() <= now; }
  Id first_due_in_running_list(Millis now);
  bool grants_reprieve(Id timer, Millis now);
  Task begin(Id timer);
  void finish(bool completed);
  void repeat();
  void enqueue(Id timer, double delay, Millis start);
  void enqueue_alone(Id timer, double delay, Millis expiry);
  void announce(Id timer, double delay, Millis expiry) const;
  bool unlink_and_tidy(Id timer);
  void remove_list(Id list);
  void release(Id timer);
  void note_deadline(Id timer, Millis expiry) const;
  void note_removal(Id timer, bool is_refreshed);

  const Seams& seams_;
  bool node10_;
  TimerLists lists_;
  std::size_t referenced_count_ = 0;
  // libuv's `loop->time`: the last reading, whoever took it.
  Millis time_ = 0;
  // Current Node serves all lists from one libuv timer, which clearing a timer does not move.
  Millis armed_for_ = kNever;
  Millis armed_expiry_ = kNever;
  // If the last phase read the clock again, no timer runs before then, even one that is due.
  Millis resumes_at_ = 0;
  bool has_reread_ = false;
  // Node 10 has a libuv timer for each list, and closing one takes the loop through a close phase.
  bool has_closing_handle_ = false;

  // Each is reset when the program removes what it names.
  Id running_list_ = kNoId;
  Id next_timer_ = kNoId;
  Running running_;
};

}  // namespace gyre::loop
