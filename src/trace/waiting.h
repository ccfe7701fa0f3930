#pragma once

#include <map>
#include <set>
#include <tuple>

#include "trace/trace.h"

namespace gyre::trace {

// What waits in one agent at some step of a finished trace.
class Waiting {
 public:
  Waiting(const Trace& trace, Index agent);

  void apply(const Step& step);

  // The oldest task or handle of each sort, timers last. What holds against that one holds against the younger ones.
  [[nodiscard]] std::vector<Index> oldest_of_each_sort(std::size_t most) const;
  // Of those that could run: no listener, and nothing that waits for a promise.
  [[nodiscard]] const std::set<Index>& jobs() const { return jobs_; }
  [[nodiscard]] const std::set<Index>& ticks() const { return ticks_; }
  [[nodiscard]] const std::set<Index>& microtasks() const { return microtasks_; }
  // Node keeps a list for each delay. This is the first timer since that list was last empty.
  [[nodiscard]] Index first_in_list(Duration delay) const;
  // Whether `first` was asked for before `second` could run.
  [[nodiscard]] bool was_asked_before_queueing(Index first, Index second) const;

  // The next of a user's inputs, even if nothing has asked for it yet, or kNone.
  [[nodiscard]] Index next_input() const { return inputs_.empty() ? kNone : *inputs_.begin(); }

  [[nodiscard]] const Job* latest_job() const { return latest_job_ == kNone ? nullptr : &trace_.jobs[latest_job_]; }
  [[nodiscard]] Index latest_task() const { return latest_task_; }

 private:
  using Sort = std::tuple<std::optional<Duration>, JobKind, bool, loop::Priority>;

  static Sort sort_of(const Job& job) { return {job.delay, job.kind, job.is_from_outside, job.priority}; }
  void remove(Index index, bool was_cancelled);

  const Trace& trace_;
  std::map<Sort, std::set<Index>> sorts_;
  std::set<Index> jobs_;
  std::set<Index> inputs_;
  std::set<Index> ticks_;
  std::set<Index> microtasks_;
  std::map<Duration, Index> lists_;
  // Lists that outlive their timers: to the end of the running one, or until some time that is not known.
  std::optional<Duration> emptied_list_;
  std::set<Duration> lasting_lists_;
  Index newest_ = 0;
  std::map<Index, Index> newest_at_queueing_;
  Index latest_job_ = kNone;
  Index latest_task_ = kNone;
};

}  // namespace gyre::trace
