#include <utility>

#include "trace/analysis.h"

namespace gyre::trace {
namespace {

// Returns each job's new index.
std::vector<Index> drop_jobs(std::deque<Job>& jobs) {
  std::vector<Index> renumbered;
  std::vector<Index> nearest_shown;
  Index count = 0;
  for (const Job& job : jobs) {
    renumbered.push_back(job.is_shown ? count++ : kNone);
    const Index cause = job.by != kNone ? nearest_shown[job.by] : kNone;
    nearest_shown.push_back(job.is_shown ? renumbered.back() : cause);
  }
  std::erase_if(jobs, [](const Job& job) { return !job.is_shown; });
  for (Job& job : jobs) {
    if (job.by != kNone) job.by = nearest_shown[job.by];
    for (Index* other : {&job.handle, &job.asked_in, &job.queued_in, &job.ran_in}) {
      if (*other != kNone) *other = renumbered[*other];
    }
  }
  return renumbered;
}

bool is_same_phase(const Job& first, const Job& second) {
  return first.phase == second.phase && first.timers_phases == second.timers_phases &&
         first.poll_phases == second.poll_phases;
}

}  // namespace

void fold_libraries(Trace& trace) {
  const std::vector<Index> jobs = drop_jobs(trace.jobs);
  std::vector<Index> step_indexes;
  std::vector<const Job*> latest_tasks(trace.agents.size());
  std::deque<Step> kept;
  for (; !trace.steps.empty(); trace.steps.pop_front()) {
    Step& step = trace.steps.front();
    if (step.job != kNone) step.job = jobs[step.job];
    if (step.op == Op::Start && step.job != kNone && !trace.is_page() && trace.jobs[step.job].is_task()) {
      const Job& task = trace.jobs[step.job];
      const Job* latest = std::exchange(latest_tasks[step.agent], &task);
      if (latest == nullptr || !is_same_phase(*latest, task)) {
        kept.push_back({.op = Op::Phase, .agent = step.agent, .job = step.job, .time = step.time});
      }
    }
    if (step.job != kNone || step.op > Op::End) kept.push_back(std::move(step));
    step_indexes.push_back(kept.empty() ? kNone : kept.size() - 1);
  }
  trace.steps = std::move(kept);
  for (Finding& finding : trace.findings) {
    if (finding.job != kNone) finding.job = jobs[finding.job];
    if (finding.step != kNone) finding.step = step_indexes[finding.step];
  }
}

}  // namespace gyre::trace
