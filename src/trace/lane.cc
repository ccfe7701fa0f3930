#include "trace/lane.h"

#include <algorithm>
#include <ctime>
#include <utility>

namespace gyre::trace {
namespace {

// More jobs than this are repetition, and nobody steps through them. A higher limit on steps raises it.
constexpr std::size_t kMostShownJobs = 100'000;
constexpr std::size_t kStepsPerJob = 10;
constexpr std::size_t kJobsPerShownJob = 4;

Duration cpu_time() {
  timespec time{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return std::chrono::seconds(time.tv_sec) + Duration(time.tv_nsec);
}

}  // namespace

void Lane::use_clock(loop::Clock* clock) {
  clock_ = clock;
  if (clock != nullptr && !recording_.time_origin) recording_.time_origin = clock->now();
}

Duration Lane::now() {
  if (clock_ != nullptr) time_ = program_time(clock_->now());
  return time_;
}

bool Lane::is_full() const {
  const std::size_t most = std::max(kMostShownJobs, recording_.most_steps / kStepsPerJob);
  return recording_.shown_jobs >= most || trace().jobs.size() >= most * kJobsPerShownJob;
}

Step& Lane::add(Op op, Index site) {
  Step& step = add_for(op, running());
  step.site = site;
  return step;
}

Step& Lane::add_for(Op op, Index index) {
  if ((index == kNone || job(index).is_shown) && ++recording_.shown_steps > recording_.most_steps) {
    recording_.too_many_steps();
  }
  return trace().steps.emplace_back(Step{.op = op, .agent = agent_, .job = index, .time = now()});
}

void Lane::find(Note note, Index site) const {
  const Index step = trace().steps.empty() ? kNone : trace().steps.size() - 1;
  trace().findings.push_back({std::move(note), site, running(), step});
}

void Lane::reveal_running() {
  if (!running_.empty()) reveal(running());
}

// The timing of each task that led to a job is a part of why that job ran when it did.
void Lane::reveal(Index index) {
  if (!std::exchange(job(index).is_shown, true)) ++recording_.shown_jobs;
  // A user's input has no cause inside the page.
  const JobKind kind = job(index).kind;
  const auto cause_of = [&](const Job& of) { return of.is_task() ? of.asked_in : of.ran_in; };
  for (Index cause = cause_of(job(index)); cause != kNone && !job(cause).is_shown; cause = cause_of(job(cause))) {
    if (kind == JobKind::Input && job(cause).kind != kind) break;
    job(cause).is_shown = true;
  }
}

Index Lane::ask(JobKind kind, Origin origin) {
  const Index by = running();
  Job asked{.kind = kind,
            .agent = agent_,
            .site = origin.site,
            .by = by,
            .asked_in = task_,
            .api = std::move(origin.api),
            .asked = now()};
  if (by != kNone) {
    const Job& parent = job(by);
    const bool is_library_work = !parent.ran_program || parent.kind == JobKind::Io || parent.kind == JobKind::Network;
    if (asked.site == kNone && is_library_work) std::tie(asked.site, asked.api) = std::tie(parent.site, parent.api);
  }
  const Index index = trace().jobs.size();
  const Job& added = trace().jobs.emplace_back(std::move(asked));
  if (added.is_task() && added.site != kNone) reveal(index);
  return index;
}

void Lane::queue(Index index, Queue queue) {
  Job& queued = job(index);
  if (queue != Queue::Outside) queued.queued_in = task_;
  if (!queued.is_task() && running() != kNone) queued.generation = job(running()).generation + 1;
  Step& step = add_for(Op::Queue, index);
  step.queue = queue;
  if (queued.by == running()) step.site = queued.site;
}

void Lane::cancel(Index index) {
  job(index).is_over = true;
  add_for(Op::Cancel, index);
}

void Lane::start(Index index) {
  // Nothing says when a tick ends, but that something else starts.
  if (running() != kNone && job(running()).kind == JobKind::Tick) end(running());
  Job& started = job(index);
  if (started.is_task()) {
    end_all();
    close_task();
    task_ = index;
    cpu_at_task_start_ = cpu_time();
    overhead_ = {};
  }
  started.ran_in = task_;
  started.is_over = true;
  started.ended = *(started.started = now());
  if (started.is_shown) reveal(index);
  running_.push_back({index, program_.stack_depth()});
  add_for(Op::Start, index);
}

void Lane::end(Index index) {
  if (std::ranges::find(running_, index, &Running::job) == running_.end()) return;
  for (Index ended = kNone; ended != index; running_.pop_back()) {
    ended = running();
    program_.unwind_to(running_.back().stack_depth);
    job(ended).ended = add_for(Op::End, ended).time;
  }
}

void Lane::end_all() {
  if (!running_.empty()) end(running_.front().job);
}

void Lane::close_task() {
  if (!cpu_at_task_start_) return;
  job(task_).cpu = std::max(cpu_time() - *cpu_at_task_start_ - overhead_, Duration::zero());
  cpu_at_task_start_.reset();
  job(task_).ended = now();
}

}  // namespace gyre::trace
