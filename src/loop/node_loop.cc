#include "loop/node_loop.h"

#include <algorithm>

namespace gyre::loop {
namespace {

// Source: libuv src/unix/core.c, uv_run.
constexpr int kMaxPendingRounds = 8;

// Stands for the one descriptor through which the pool and all ports wake libuv.
constexpr Task kWakeUps{};

}  // namespace

// Source: src/api/embed_helpers.cc, SpinEventLoopInternal.
void NodeLoop::run(TaskRunner& runner) {
  runner_ = &runner;
  run_phase(Phase::Entry, [&] { run_batch(entry()); });
  lag_as_node_does();
  do {
    spin();
    run_phase(Phase::BeforeExit, [&] { run_batch(callback({TaskKind::BeforeExit})); });
  } while (is_alive());
  run_phase(Phase::Exit, [&] { run_batch(callback({TaskKind::Exit})); });
}

Id NodeLoop::start_request() {
  const Id request = requests_.add({});
  seams_.tell(&Observer::task_queued, Task{TaskKind::Request, request});
  return request;
}

// DEVIATION(gyre): a 1 ms timer that the entry script sets races with the first turn. Node's cold start nearly always
// lets the timer win, and gyre's would not, so by default gyre waits for it.
void NodeLoop::lag_as_node_does() {
  if (is_alive() && timers_.awaits_next_millisecond() && seams_.pick(ChoicePoint::StartUpLag, 2) == 0) {
    seams_.clock.stall(std::chrono::milliseconds(1));
  }
}

// Source: libuv src/unix/core.c, uv__loop_alive.
bool NodeLoop::is_alive() const {
  return !stopped_ && (immediates_.keeps_loop_alive() || timers_.keeps_loop_alive() || requests_.size() > 0 ||
                       handles_.keeps_loop_alive() || runner_->has_background_work());
}

// Source: libuv src/unix/core.c, uv_run. Liveness is tested only between turns.
void NodeLoop::spin() {
  if (!is_alive()) return;
  if (version_ == NodeVersion::Current) run_timers();
  do {
    turn_is_idle_ = true;
    version_ == NodeVersion::Current ? turn() : turn_in_node10();
    seams_.clock.turn_ended(turn_is_idle_);
  } while (is_alive());
}

// libuv 1.45 and later: timers end the turn.
// DEVIATION(gyre): no idle or prepare phase, since scripts cannot queue work there.
void NodeLoop::turn() {
  run_pending(1);
  run_poll();
  run_pending(kMaxPendingRounds);
  run_check();
  run_close();
  run_timers();
}

void NodeLoop::turn_in_node10() {
  run_timers();
  run_pending(1);
  run_poll();
  run_check();
  run_close();
}

void NodeLoop::run_timers() {
  run_phase(Phase::Timers, [&] {
    if (!timers_.is_due()) return;
    turn_is_idle_ = false;
    run_batch(timers_.run_due());
  });
}

void NodeLoop::run_pending(int rounds) {
  run_phase(Phase::Pending, [&] {
    for (; rounds > 0 && handles_.has_deferred(); --rounds) run_batch(handles_.run_deferred());
  });
}

void NodeLoop::run_poll() {
  run_phase(Phase::Poll, [&] {
    wait_for_events();
    finish_drain_by_chance();
    is_first_poll_ = false;
    if (arrived_.empty() && !ports_.has_signals()) return;

    ready_.clear();
    const auto is_request = [](Task task) { return task.kind == TaskKind::Request; };
    if (ports_.has_signals() || std::ranges::any_of(arrived_, is_request)) ready_.push_back(kWakeUps);
    std::ranges::remove_copy_if(arrived_, std::back_inserter(ready_), is_request);
    for (auto next = ready_.begin(); next != ready_.end(); ++next) {
      const auto chosen = next + static_cast<std::ptrdiff_t>(seams_.pick(ChoicePoint::ReadyOrder, ready_.end() - next));
      std::rotate(next, chosen, chosen + 1);
      if (*next == kWakeUps) {
        serve_wake_ups();
      } else if (!handles_.is_closing(next->id)) {
        run_batch(callback(*next));
      }
    }
    turn_is_idle_ &= arrived_.empty();
  });
}

void NodeLoop::run_check() {
  run_phase(Phase::Check, [&] {
    if (!immediates_.empty()) run_batch(immediates_.run_queued());
  });
}

void NodeLoop::run_close() {
  run_phase(Phase::Close, [&] {
    timers_.finish_closing();
    if (handles_.has_closing()) run_batch(handles_.run_closing());
  });
}

// Source: libuv src/unix/core.c, uv__backend_timeout.
Wait NodeLoop::poll_wait() {
  const bool has_work_now = immediates_.keeps_loop_alive() || ports_.has_signals() || handles_.has_deferred() ||
                            handles_.has_closing() || timers_.has_closing_handle();
  if (has_work_now || !is_alive()) return {.timeout = Duration::zero()};
  return {.timeout = timers_.time_until_due(), .expects_wake = runner_->has_background_work()};
}

void NodeLoop::wait_for_events() {
  arrived_.clear();
  const Wait wait = poll_wait();
  const bool may_block = wait.timeout != Duration::zero();
  if (may_block) idle_time_ -= seams_.clock.now();
  seams_.reactor.wait(wait, arrived_);
  if (may_block) idle_time_ += seams_.clock.now();
}

// Node's own callbacks drain too. Current Node nearly always has one in its first poll, left from start-up.
void NodeLoop::finish_drain_by_chance() {
  if (!drain_was_cut_short_) return;
  const bool usually_drains = is_first_poll_ && version_ == NodeVersion::Current;
  if (usually_drains == (seams_.pick(ChoicePoint::InternalDrain, 2) == 0)) run_batch(drain());
}

void NodeLoop::serve_wake_ups() {
  ports_.begin_pass();
  if (!arrived_.empty()) run_batch(finished_requests());
  run_batch(ports_.run_pass());
  ports_.end_pass();
}

// Source: libuv src/threadpool.c, uv__work_done.
Batch NodeLoop::finished_requests() {
  for (const Task task : arrived_) {
    if (task.kind != TaskKind::Request) continue;
    requests_.remove(task.id);
    const bool completed = co_yield task;
    if (completed) co_yield kDrain;
  }
}

// Source: src/api/callback.cc, InternalCallbackScope::Close. A throw skips the drain.
Batch NodeLoop::callback(Task task) {
  const bool completed = co_yield task;
  if (completed) co_yield kDrain;
}

Batch NodeLoop::drain() { co_yield kDrain; }

// Current Node handles the entry script's error inside its callback scope, so the drain still follows.
Batch NodeLoop::entry() const {
  const bool completed = co_yield Task{TaskKind::Entry};
  if (completed || version_ == NodeVersion::Current) co_yield kDrain;
}

template <typename Body>
void NodeLoop::run_phase(Phase phase, Body body) {
  if (stopped_) return;
  seams_.tell(&Observer::phase_entered, phase);
  body();
  seams_.tell(&Observer::phase_left, phase);
}

void NodeLoop::run_batch(Batch batch) {
  batch_ = &batch;
  while (batch.current().kind != TaskKind::None && !stopped_) {
    if (runner_->run_tasks() || !task_is_running_) continue;
    seams_.tell(&Observer::task_finished, batch.current(), true);
    task_is_running_ = false;
    drain_was_cut_short_ = true;
    batch.advance_after_throw();
  }
  batch_ = nullptr;
}

}  // namespace gyre::loop
