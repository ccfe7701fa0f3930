#include "trace/firmness.h"

#include <algorithm>

namespace gyre::trace {
namespace {

using namespace std::chrono_literals;

constexpr std::size_t kMostRivals = 64;
constexpr int kMostCausesFollowed = 16;

struct Rival {
  std::string_view code;
  // The least delay that lets it go first.
  Duration margin{};
};

class Contest {
 public:
  Contest(const Trace& trace, const Waiting& waiting, Index index)
      : trace_(trace),
        waiting_(waiting),
        index_(index),
        job_(trace.jobs[index]),
        now_(job_.started.value_or(Duration())) {}

  [[nodiscard]] std::optional<Note> decide() const {
    if (auto note = against_drain()) return note;
    std::optional<std::pair<Rival, Index>> closest;
    const std::vector<Index> others = waiting_.oldest_of_each_sort(kMostRivals);
    for (const Index other : others) {
      std::optional<Rival> rival = against(other);
      // There may be more, which nobody has looked at.
      if (!closest && !rival && other == others.back() && others.size() >= kMostRivals && job_.is_task())
        rival = {"race"};
      if (rival) rival->margin = std::chrono::ceil<std::chrono::milliseconds>(rival->margin);
      if (rival && (!closest || rival->margin < closest->first.margin)) closest = {*rival, other};
    }
    const bool has_loaded = job_.is_task() && job_.kind != JobKind::Script && job_.kind != JobKind::Document;
    if (!closest && has_loaded && job_.kind != JobKind::Input && waiting_.next_input() != kNone) {
      closest = {{"unless-sooner"}, waiting_.next_input()};
    }
    if (!closest) return against_agents();
    const auto [rival, other] = *closest;
    Note note{rival.code, {{"other", trace_.label(other)}}};
    if (rival.code == "race" && trace_.label(other) == trace_.label(index_)) note.code = "race-within";
    if (rival.code.ends_with("-late")) note.parameters.emplace_back("ms", std::max(milliseconds(rival.margin), 1.0));
    return note;
  }

 private:
  [[nodiscard]] bool is_node10() const { return trace_.host == "node10"; }

  static bool is_delayed(const Job& job) { return job.due && !job.is_from_outside; }

  // Node can start a task while ticks or microtasks wait.
  [[nodiscard]] std::optional<Note> against_drain() const {
    const auto& left = waiting_.ticks().empty() ? waiting_.microtasks() : waiting_.ticks();
    if (trace_.is_page() || !job_.is_task() || left.empty() || job_.kind == JobKind::Exit) return std::nullopt;
    const bool follows_throw = waiting_.latest_task() != kNone && trace_.jobs[waiting_.latest_task()].threw;
    if (is_node10() && job_.kind == JobKind::Immediate && !follows_throw) return std::nullopt;
    return Note{follows_throw ? "unless-drained" : "unless-split", {{"other", trace_.label(*left.begin())}}};
  }

  [[nodiscard]] std::optional<Note> against_agents() const {
    if (!job_.is_task() || waiting_.latest_task() == kNone) return std::nullopt;
    if (!trace_.is_page() && job_.kind != JobKind::Timer && !job_.is_from_outside && !has_polled(kNone))
      return std::nullopt;
    for (Index index = 0; const Agent& agent : trace_.agents) {
      const bool is_alive = agent.started <= now_ && agent.ended.value_or(now_) >= now_;
      if (index++ != job_.agent && is_alive) return Note{"unless-agent", {{"agent", agent.name}}};
    }
    return std::nullopt;
  }

  [[nodiscard]] std::optional<Rival> against(Index index) const {
    const Job& other = trace_.jobs[index];
    if (index == index_ || index == job_.handle || (other.only_waits() && !other.is_from_outside)) return std::nullopt;
    if (!job_.is_task()) return against_as_microtask(other);
    if (job_.kind == JobKind::Exit) return std::nullopt;
    // A frame that only paints cannot be told from the program.
    if (other.kind == JobKind::Frame && !other.ran_program && other.started) return std::nullopt;
    if (is_delayed(job_) && job_.delay && other.delay && is_delayed(other)) return among_timers(index);
    const Duration until_due = other.due.value_or(now_) - now_;
    if (job_.is_from_outside) return until_due >= 1ms ? Rival{"unless-late", until_due} : Rival{"race"};
    if (job_.kind == JobKind::Idle) {
      if (other.kind == JobKind::Idle && !other.due && !job_.due) return std::nullopt;
      return until_due >= 1ms ? Rival{"unless-late", until_due} : Rival{"race"};
    }
    if (is_delayed(job_)) return other.is_from_outside ? Rival{"unless-sooner", until_due} : Rival{"unless-not-due"};
    if (!(trace_.is_page() ? may_pass_on_page(index) : may_pass_in_node(index))) return std::nullopt;
    return Rival{other.is_from_outside ? "unless-sooner" : "unless-loop-late", until_due};
  }

  // A drain follows its task at once, but for two cases in Node.
  [[nodiscard]] std::optional<Rival> against_as_microtask(const Job& other) const {
    const Job* task = waiting_.latest_job();
    if (trace_.is_page() || task == nullptr) return std::nullopt;
    const bool was_cut_short = trace_.jobs[waiting_.latest_task()].threw && job_.ran_in != waiting_.latest_task();
    if (was_cut_short || (task->is_task() && task->threw && task->kind != JobKind::Script)) return Rival{"race"};
    const bool shares_list = is_node10() && task->kind == JobKind::Timer && other.delay == task->delay;
    if (shares_list && other.asked_in != job_.ran_in) return Rival{"unless-loop-late", other.due.value_or(now_) - now_};
    return std::nullopt;
  }

  [[nodiscard]] std::optional<Rival> among_timers(Index index) const {
    const Job& other = trace_.jobs[index];
    const auto due = [](const Job& job) { return job.due.value_or(Duration()); };
    const Duration own_delay = job_.delay.value_or(Duration());
    const Duration other_delay = other.delay.value_or(Duration());
    // An interval counts from before it is asked for.
    const bool counts_from_earlier = other.is_next_round && (trace_.is_page() || other.by == job_.asked_in);
    const bool is_later = index > index_ && other.priority >= job_.priority;
    const bool shares_list =
        !trace_.is_page() && other_delay == own_delay && (!is_node10() || (job_.is_referenced && other.is_referenced));
    if (is_later && shares_list) return std::nullopt;
    const Duration least = least_time_until_asked(index) + other_delay;
    if (is_later && !counts_from_earlier && (least > own_delay || (trace_.is_page() && least == own_delay))) {
      // Node runs a whole list at once, so an older timer in the other's list can take that one along.
      if (trace_.is_page() || waiting_.first_in_list(other_delay) > index_) return std::nullopt;
      return Rival{"unless-loop-late", due(other) - now_};
    }
    if (due(other) < due(job_) || other.priority < job_.priority) return Rival{"race"};
    return Rival{"unless-started-late", due(other) - due(job_)};
  }

  // The timers through which the other was asked for, as far as they started after this job.
  [[nodiscard]] Duration least_time_until_asked(Index other) const {
    Duration sum{};
    Index cause = trace_.jobs[other].asked_in;
    for (int depth = 0; depth < kMostCausesFollowed && cause != kNone && cause > index_; ++depth) {
      const Job& task = trace_.jobs[cause];
      if (!task.is_next_round) sum += std::chrono::floor<std::chrono::milliseconds>(task.delay.value_or(Duration()));
      cause = task.asked_in;
    }
    return sum;
  }

  // The other needs its phase to come between the latest task and this one.
  [[nodiscard]] bool may_pass_in_node(Index index) const {
    const Job& other = trace_.jobs[index];
    if (waiting_.latest_task() == kNone) return false;
    if (other.is_from_outside) return has_polled(index);
    if (other.kind != JobKind::Timer) return false;
    const Job& latest = trace_.jobs[waiting_.latest_task()];
    // In current Node, a timer that a timer starts waits for the next timers phase.
    const bool misses_this_phase = !is_node10() && other.asked_in == waiting_.latest_task();
    return job_.timers_phases != latest.timers_phases || (latest.phase == loop::Phase::Timers && !misses_this_phase);
  }

  [[nodiscard]] bool has_polled(Index other) const {
    const Job& latest = trace_.jobs[waiting_.latest_task()];
    const bool misses_this_phase = other != kNone && trace_.jobs[other].holder == Holder::ThreadPool &&
                                   trace_.jobs[other].asked_in == waiting_.latest_task();
    return job_.poll_phases != latest.poll_phases || (latest.phase == loop::Phase::Poll && !misses_this_phase);
  }

  // This job was queued as it was asked for. The other needs a higher priority, or to have been queued before.
  [[nodiscard]] bool may_pass_on_page(Index index) const {
    const Job& other = trace_.jobs[index];
    if (!other.due && !other.is_from_outside) return false;
    if (other.kind == JobKind::Frame) return job_.kind != JobKind::Input;
    if (other.priority != job_.priority) return other.priority < job_.priority;
    if (!waiting_.was_asked_before_queueing(index, index_)) return false;
    // A timer is noticed only between tasks.
    return other.is_from_outside || other.asked_in == kNone || other.asked_in != job_.queued_in;
  }

  const Trace& trace_;
  const Waiting& waiting_;
  Index index_;
  const Job& job_;
  Duration now_;
};

}  // namespace

std::optional<Note> find_rival(const Trace& trace, const Waiting& waiting, Index job) {
  return Contest(trace, waiting, job).decide();
}

}  // namespace gyre::trace
