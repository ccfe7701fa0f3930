#include <algorithm>
#include <cmath>
#include <map>
#include <ranges>
#include <set>

#include "trace/analysis.h"

namespace gyre::trace {
namespace {

using namespace std::chrono_literals;

// https://w3c.github.io/longtasks/
constexpr Duration kLongTask = 50ms;
constexpr Duration kLateTimer = 10ms;
constexpr Duration kLongWait = 1s;
// How many ticks and microtasks, each asked for by the one before, starve a task that waits, or the loop itself.
constexpr int kStarvingChain = 100;
constexpr int kEndlessChain = 10'000;
constexpr int kMostOfOneCode = 5;

double whole_milliseconds(Duration duration) { return std::floor(milliseconds(duration)); }

class Finder {
 public:
  explicit Finder(Trace& trace) : trace_(trace), starts_(trace.jobs.size(), kNone) {
    for (Index index = 0; const Step& step : trace.steps) {
      if (step.op == Op::Start) starts_[step.job] = index;
      if ((step.op == Op::Print || step.op == Op::Paint)) last_output_ = step.time;
      ++index;
    }
  }

  void run() {
    for (Index index = 0; index < trace_.jobs.size(); ++index) {
      const Job& job = trace_.jobs[index];
      if (job.started && job.is_task()) find_long_task(index);
      if (job.kind == JobKind::Timer) find_odd_timer(index);
      if (!job.is_over && !trace_.is_cut_short) find_left_over(index);
    }
    for (auto& [function, worst] : worst_long_tasks_) add(std::move(worst.note), worst.job);
    find_starvation();
    find_last_wait();
  }

 private:
  struct LongTask {
    Note note;
    Index job = kNone;
    // What it held up, and then its length.
    std::pair<int, Duration> harm;
  };

  [[nodiscard]] Index site_of(Index job) const {
    return trace_.jobs[job].site != kNone ? trace_.jobs[job].site : trace_.jobs[job].callback;
  }

  // One for each place is enough.
  [[nodiscard]] bool wants(std::string_view code, Index job) {
    return counts_[code] < kMostOfOneCode && !found_.contains({code, site_of(job)});
  }

  void add(Note note, Index job) {
    if (!wants(note.code, job)) return;
    ++counts_[note.code];
    found_.emplace(note.code, site_of(job));
    note.parameters.emplace_back("job", named_label(trace_, job));
    trace_.findings.push_back({std::move(note), site_of(job), job, starts_[job]});
  }

  // The first job that the test accepts, of those that were asked for by the end of this task and had not run.
  template <typename Test>
  [[nodiscard]] Index first_waiting(Index task, Test test) const {
    const Job& running = trace_.jobs[task];
    for (Index index = 0; index < trace_.jobs.size(); ++index) {
      const Job& job = trace_.jobs[index];
      const bool was_asked = job.asked_in == task || job.asked < running.ended ||
                             (job.asked_in != kNone && starts_[job.asked_in] < starts_[task]);
      const bool ran_later = job.started ? starts_[index] > starts_[task] : !job.is_over;
      if (job.agent == running.agent && job.is_task() && !job.only_waits() && was_asked && ran_later && test(job))
        return index;
    }
    return kNone;
  }

  void find_long_task(Index index) {
    const Job& task = trace_.jobs[index];
    const Duration start = task.started.value_or(Duration());
    const Duration on_clock = task.ended - start;
    // Loading a script takes time that is not the program's doing.
    const Duration allowance = task.kind == JobKind::Script ? 4 * kLongTask : kLongTask;
    const bool computed = task.cpu >= allowance && task.ran_program;
    const bool took_long = trace_.is_live ? on_clock >= allowance && task.ran_program : on_clock >= kLongTask;
    if ((!took_long && !computed) || ++long_tasks_ > 10 * kMostOfOneCode) return;
    const Duration length = took_long ? on_clock : task.cpu;
    const auto holds_up = [&](std::optional<JobKind> kind) {
      return first_waiting(index, [&](const Job& job) {
               return job.kind == kind.value_or(job.kind) && job.due.value_or(start) < start + length;
             }) != kNone;
    };
    std::string_view code;
    // On a page, a user may act at any time.
    if (trace_.is_page() || holds_up(std::nullopt)) code = took_long ? "long-task" : "long-task-virtual";
    if (holds_up(JobKind::Frame)) code = "long-task-frame";
    if (took_long && holds_up(JobKind::Input)) code = "long-task-input";
    if (code.empty()) return;
    const std::pair harm(code == "long-task-input" ? 2 : static_cast<int>(code == "long-task-frame"), length);
    LongTask& worst = worst_long_tasks_[task.callback != kNone ? task.callback : task.site];
    if (harm > worst.harm) worst = {{code, {{"ms", whole_milliseconds(length)}}}, index, harm};
  }

  void find_odd_timer(Index index) {
    const Job& timer = trace_.jobs[index];
    if (timer.delay && timer.asked_delay && timer.delay != timer.asked_delay) {
      add({"clamped-timer", {{"asked", milliseconds(*timer.asked_delay)}, {"delay", milliseconds(*timer.delay)}}},
          index);
    }
    if (timer.late == kNone || !timer.started || !timer.due || *timer.started - *timer.due < kLateTimer) return;
    const Note& late = trace_.reasons[timer.late];
    if (late.code == "late-behind") add({"late-timer", late.parameters}, index);
  }

  void find_left_over(Index index) {
    const Job& job = trace_.jobs[index];
    if (job.purpose == Purpose::Await && job.queued_in == kNone && !trace_.was_stopped()) add({"never-resumed"}, index);
    const bool holds_loop = job.is_task() && job.is_referenced && job.kind != JobKind::Listener && job.site != kNone;
    if (holds_loop && trace_.was_stopped() && trace_.steps.back().time > Duration()) add({"keeps-alive"}, index);
  }

  void find_starvation() {
    struct Drain {
      int count = 0;
      Index deepest = kNone;
    };
    std::map<Index, Drain> drains;
    for (Index index = 0; const Job& job : trace_.jobs) {
      if (!job.is_task() && job.started && job.ran_in != kNone) {
        Drain& drain = drains[job.ran_in];
        ++drain.count;
        if (drain.deepest == kNone || job.generation > trace_.jobs[drain.deepest].generation) drain.deepest = index;
      }
      ++index;
    }
    for (const auto& [task, drain] : drains) {
      const int chain = trace_.jobs[drain.deepest].generation;
      if (chain < kStarvingChain || drain.count < kStarvingChain || !wants("starvation", drain.deepest)) continue;
      const Duration end = trace_.jobs[task].ended;
      const Index starved = first_waiting(
          task, [&](const Job& job) { return job.due.value_or(end) <= end + 4ms || chain >= kEndlessChain; });
      const Note::Parameter count = static_cast<double>(drain.count);
      if (starved != kNone) {
        add({"starvation", {{"count", count}, {"other", named_label(trace_, starved)}}}, drain.deepest);
      } else if (chain >= kEndlessChain || trace_.hit_limit) {
        add({"endless-microtasks", {{"count", count}}}, drain.deepest);
      } else {
        found_.emplace("starvation", site_of(drain.deepest));
      }
    }
  }

  void find_last_wait() {
    const auto is_timer = [&](const Step& step) { return step.op == Op::Start && trace_.jobs[step.job].due; };
    const auto last = std::ranges::find_if(trace_.steps | std::views::reverse, is_timer);
    if (last == trace_.steps.rend() || !last_output_ || trace_.was_stopped() || trace_.is_page()) return;
    if (last->time - *last_output_ >= kLongWait - 10ms)
      add({"kept-alive", {{"ms", whole_milliseconds(last->time - *last_output_)}}}, last->job);
  }

  Trace& trace_;
  std::vector<Index> starts_;
  std::optional<Duration> last_output_;
  std::map<std::string_view, int> counts_;
  std::set<std::pair<std::string_view, Index>> found_;
  int long_tasks_ = 0;
  // By function.
  std::map<Index, LongTask> worst_long_tasks_;
};

}  // namespace

std::string named_label(const Trace& trace, Index job) {
  const Job& named = trace.jobs[job];
  std::string label = trace.label(job);
  const std::size_t place = label.find(" (");
  if (named.name.empty() || named.purpose != Purpose::Callback || place == std::string::npos) return label;
  return named.name + " (" + label.replace(place, 2, " at ");
}

void add_findings(Trace& trace) {
  std::erase_if(trace.findings, [](const Finding& finding) { return finding.note.code.empty(); });
  Finder(trace).run();
  std::ranges::stable_sort(trace.findings, {}, [](const Finding& finding) {
    return std::pair(finding.note.code.starts_with("limit"), finding.step);
  });
}

}  // namespace gyre::trace
