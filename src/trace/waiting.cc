#include "trace/waiting.h"

#include <algorithm>
#include <utility>

namespace gyre::trace {

Waiting::Waiting(const Trace& trace, Index agent) : trace_(trace) {
  for (Index index = 0; const Job& job : trace.jobs) {
    if (job.agent == agent && job.kind == JobKind::Input && job.is_from_outside) inputs_.insert(index);
    ++index;
  }
}

void Waiting::apply(const Step& step) {
  // A page's task goes on after its microtasks.
  if (step.op == Op::Call && step.job != kNone) latest_job_ = step.job;
  if (step.op == Op::Cancel) remove(step.job, true);
  if (step.op != Op::Queue && step.op != Op::Start) return;
  const Job& job = trace_.jobs[step.job];
  if (step.op == Op::Start) {
    latest_job_ = step.job;
    if (job.is_task()) {
      latest_task_ = step.job;
      const auto delay = std::exchange(emptied_list_, std::nullopt);
      if (delay && !sorts_.contains({delay, JobKind::Timer, false, loop::Priority::Normal})) lists_.erase(*delay);
    }
    remove(step.job, false);
    return;
  }
  newest_ = std::max(newest_, step.job);
  if (job.kind == JobKind::Listener || (step.queue == Queue::Outside && job.holder == Holder::Promise)) return;
  if (!job.only_waits()) jobs_.insert(step.job);
  if (job.kind == JobKind::Tick) ticks_.insert(step.job);
  if (job.kind == JobKind::Microtask) microtasks_.insert(step.job);
  if (!job.is_task()) return;
  sorts_[sort_of(job)].insert(step.job);
  if (job.delay) lists_.try_emplace(*job.delay, step.job);
  if (step.queue != Queue::Outside) newest_at_queueing_.try_emplace(step.job, newest_);
}

std::vector<Index> Waiting::oldest_of_each_sort(std::size_t most) const {
  std::vector<Index> oldest;
  for (auto sort = sorts_.begin(); sort != sorts_.end() && oldest.size() < most; ++sort) {
    // The oldest may be the very job that is starting, or its handle.
    const std::set<Index>& jobs = sort->second;
    std::copy_n(jobs.begin(), std::min<std::size_t>(jobs.size(), 2), std::back_inserter(oldest));
  }
  return oldest;
}

Index Waiting::first_in_list(Duration delay) const {
  const auto list = lists_.find(delay);
  return list == lists_.end() || lasting_lists_.contains(delay) ? 0 : list->second;
}

bool Waiting::was_asked_before_queueing(Index first, Index second) const {
  const auto newest = newest_at_queueing_.find(second);
  return newest == newest_at_queueing_.end() || first <= newest->second;
}

void Waiting::remove(Index index, bool was_cancelled) {
  for (auto* jobs : {&jobs_, &inputs_, &ticks_, &microtasks_}) jobs->erase(index);
  newest_at_queueing_.erase(index);
  const Job& job = trace_.jobs[index];
  const auto sort = sorts_.find(sort_of(job));
  if (sort == sorts_.end() || sort->second.erase(index) == 0) return;
  if (job.delay && was_cancelled && !job.is_referenced) lasting_lists_.insert(*job.delay);
  if (!sort->second.empty()) return;
  sorts_.erase(sort);
  // A cancelled timer may be one that is refreshed, which leaves its list in place.
  if (job.delay && !was_cancelled) emptied_list_ = job.delay;
}

}  // namespace gyre::trace
