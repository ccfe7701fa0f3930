#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include "trace/analysis.h"
#include "trace/firmness.h"

namespace gyre::trace {
namespace {

using namespace std::chrono_literals;
using loop::Priority;

constexpr std::size_t kMostOvertaken = 5;
// Node counts in whole milliseconds, and waits until the next one.
constexpr Duration kLeastLateness = 2ms;

Note::Parameter in_milliseconds(std::optional<Duration> duration) {
  return milliseconds(duration.value_or(Duration()));
}

// Explains the jobs of one agent.
class Explainer {
 public:
  Explainer(const Trace& trace, Index agent) : trace_(trace), waiting_(trace, agent) {}

  Waiting& waiting() { return waiting_; }

  [[nodiscard]] Note why(Index index, bool is_between_callbacks) const {
    const Job& job = trace_.jobs[index];
    if (job.kind == JobKind::Script) return {"script"};
    if (job.kind == JobKind::Microtask) return {why_microtask(job, is_between_callbacks)};
    return trace_.is_page() ? why_on_page(index) : why_in_node(job);
  }

  std::optional<Note> lateness(Index index) {
    const Job& job = trace_.jobs[index];
    if (!job.is_task() || !job.started) return std::nullopt;
    const auto length = [&](Index task) {
      return trace_.jobs[task].ended - trace_.jobs[task].started.value_or(Duration());
    };
    if (const Index latest = waiting_.latest_task(); latest != kNone && length(latest) >= 1ms)
      long_tasks_.push_back(latest);
    if (!job.due || job.kind == JobKind::Idle || *job.started - *job.due < kLeastLateness) return std::nullopt;

    Note note{"late", {{"ms", std::floor(milliseconds(*job.started - *job.due))}}};
    Index longest = kNone;
    std::size_t looked = 0;
    for (auto task = long_tasks_.rbegin();
         task != long_tasks_.rend() && trace_.jobs[*task].ended > *job.due && ++looked < 100; ++task) {
      if (longest == kNone || length(*task) > length(longest)) longest = *task;
    }
    if (longest == kNone) return note;
    note.code = "late-behind";
    note.parameters.emplace_back("other", named_label(trace_, longest));
    return note;
  }

 private:
  [[nodiscard]] bool follows(JobKind kind) const {
    return waiting_.latest_job() != nullptr && waiting_.latest_job()->kind == kind;
  }

  template <typename Test>
  [[nodiscard]] bool any_waiting(Test test) const {
    return std::ranges::any_of(waiting_.oldest_of_each_sort(32), [&](Index other) { return test(trace_.jobs[other]); });
  }

  [[nodiscard]] std::string_view why_microtask(const Job& job, bool is_between_callbacks) const {
    if (job.purpose == Purpose::Module) return "module";
    if (job.purpose == Purpose::CallThen) return "microtask-call-then";
    if (job.purpose == Purpose::PassOn) return "microtask-pass-on";
    if (!waiting_.ticks().empty()) return "microtask-before-ticks";
    if (is_between_callbacks) return "microtask-between-callbacks";
    if (follows(JobKind::Microtask)) return "microtask-next";
    return follows(JobKind::Tick) ? "microtask-after-ticks" : "microtask";
  }

  [[nodiscard]] Note why_in_node(const Job& job) const {
    if (job.kind == JobKind::Tick) {
      if (!job.event.empty()) return {"rejections"};
      if (follows(JobKind::Tick)) return {"tick-next"};
      return {follows(JobKind::Microtask) ? "tick-after-microtasks" : "tick"};
    }
    if (job.kind == JobKind::Exit) return {"exit"};
    const Job* latest = waiting_.latest_task() == kNone ? nullptr : &trace_.jobs[waiting_.latest_task()];
    if (!waiting_.ticks().empty() || !waiting_.microtasks().empty()) {
      return {trace_.host == "node10" && latest != nullptr && !latest->threw ? "node10-no-drain" : "drain-skipped"};
    }
    switch (job.kind) {
      case JobKind::Timer:
        if (any_waiting([&](const Job& other) { return other.due && other.due < job.due; })) return {"timer-same-list"};
        return job.delay == 1ms ? Note{"timer-minimum"} : Note{"timer-phase", {{"delay", in_milliseconds(job.delay)}}};
      case JobKind::Immediate:
        if (latest != nullptr && latest->kind == job.kind && latest->poll_phases == job.poll_phases)
          return {"immediate-next"};
        if (latest != nullptr && latest->timers_phases == job.timers_phases &&
            any_waiting([](const Job& other) { return other.delay == 1ms; })) {
          return {"immediate-before-timers"};
        }
        return {"immediate"};
      case JobKind::Message:
        return {"port-message"};
      case JobKind::Close:
        return {"close"};
      case JobKind::BeforeExit:
        return {"before-exit"};
      default:
        if (job.phase != loop::Phase::Poll) return {"deferred"};
        return {job.holder == Holder::ThreadPool ? "pool-finished" : "handle-ready"};
    }
  }

  [[nodiscard]] Note why_on_page(Index index) const {
    const Job& job = trace_.jobs[index];
    switch (job.kind) {
      case JobKind::Input:
        return {"input"};
      case JobKind::Continuation:
        return {"continuation"};
      case JobKind::Idle:
        return {job.due && job.started >= job.due ? "idle-timeout" : "idle"};
      case JobKind::Frame:
        if (job.priority == Priority::Input) return {"frame-after-input"};
        return {job.priority == Priority::StarvedFrame && waiting_.jobs().size() > 1 ? "frame-starved" : "frame"};
      default:
        break;
    }
    if (job.priority < Priority::NormalContinuation) return {"higher-priority", {{"priority", "user-blocking"}}};
    if (job.priority > Priority::Normal) return {"background"};
    if (job.is_from_outside) return {"arrived"};
    if (job.delay != job.asked_delay)
      return {"timer-clamped", {{"asked", in_milliseconds(job.asked_delay)}, {"delay", in_milliseconds(job.delay)}}};
    if (job.due) return {"timer", {{"delay", in_milliseconds(job.delay)}}};
    if (any_waiting([&](const Job& other) { return other.delay && other.due && other.due <= job.started; }))
      return {"before-overdue-timer"};
    return {job.kind == JobKind::Timer ? "timer-zero" : "oldest-task"};
  }

  const Trace& trace_;
  Waiting waiting_;
  std::vector<Index> long_tasks_;
};

// On a page: the first microtask after a callback, where another callback of the same task follows.
std::vector<bool> find_between_callbacks(const Trace& trace) {
  std::vector<bool> found(trace.jobs.size());
  std::vector<Index> first_since_callback(trace.agents.size(), kNone);
  for (const Step& step : trace.steps) {
    if (step.job == kNone || !trace.is_page()) continue;
    Index& first = first_since_callback[step.agent];
    const bool is_task = trace.jobs[step.job].is_task();
    if (step.op == Op::Start && (is_task || first == kNone)) first = is_task ? kNone : step.job;
    if (step.op == Op::Call && is_task && first != kNone) found[std::exchange(first, kNone)] = true;
  }
  return found;
}

}  // namespace

void give_reasons(Trace& trace) {
  std::map<Note, Index> known;
  const auto intern = [&](std::optional<Note> note) {
    if (!note) return kNone;
    const auto [entry, is_new] = known.try_emplace(*note, trace.reasons.size());
    if (is_new) trace.reasons.push_back(std::move(*note));
    return entry->second;
  };
  const std::vector<bool> between_callbacks = find_between_callbacks(trace);
  std::deque<Explainer> explainers;
  while (explainers.size() < trace.agents.size()) explainers.emplace_back(trace, explainers.size());

  for (const Step& step : trace.steps) {
    Explainer& explainer = explainers[step.agent];
    if (step.op == Op::Start) {
      Job& job = trace.jobs[step.job];
      job.why = intern(explainer.why(step.job, between_callbacks[step.job]));
      job.unless = intern(find_rival(trace, explainer.waiting(), step.job));
      job.late = intern(explainer.lateness(step.job));
      // A task that the program does not see passes its doubts on to the one that it leads to.
      if (job.is_task() && job.asked_in != kNone && job.asked_in == explainer.waiting().latest_task() &&
          explainer.waiting().latest_job() == &trace.jobs[job.asked_in] && !trace.jobs[job.asked_in].ran_program) {
        if (job.unless == kNone) job.unless = trace.jobs[job.asked_in].unless;
        if (job.late == kNone) job.late = trace.jobs[job.asked_in].late;
      }
      for (const Index other : explainer.waiting().jobs()) {
        if (other >= step.job || job.overtook.size() == kMostOvertaken) break;
        job.overtook.push_back(other);
      }
    }
    explainer.waiting().apply(step);
  }
}

}  // namespace gyre::trace
