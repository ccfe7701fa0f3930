#include "loop/node_loop.h"

#include <algorithm>
#include <span>

namespace gyre::loop {
namespace {

// Source: libuv src/unix/core.c, uv_run.
constexpr int kMaxPendingRounds = 8;

// Stands for the one descriptor through which the pool and all ports wake libuv.
constexpr Task kWakeUps{};

}  // namespace

void NodeLoop::run(TaskRunner& runner) {
  runner_ = &runner;
  while (!stopped_) {
    if (runner.run_tasks() || !task_is_running_) continue;
    seams_.tell(&Observer::task_finished, batch_->current(), true);
    task_is_running_ = false;
    drain_was_cut_short_ = true;
    batch_->advance_after_throw();
  }
  if (failure_) std::rethrow_exception(failure_);
}

// Source: src/api/embed_helpers.cc, SpinEventLoopInternal; libuv src/unix/core.c, uv_run.
// Before libuv 1.45 timers begin a turn. Since then they end it, and run once more ahead of the first.
// DEVIATION(gyre): no idle or prepare phase, since scripts cannot queue work there.
// NOLINTNEXTLINE(readability-function-cognitive-complexity): a coroutine cannot yield from a helper.
Schedule NodeLoop::schedule() {
  const bool node10 = version_ == NodeVersion::Node10;
  enter(Phase::Entry);
  co_yield entry();
  lag_as_node_does();

  do {
    for (bool is_first_turn = true; is_alive(); is_first_turn = false) {
      if ((node10 || is_first_turn) && enter_timers()) co_yield timers_.run_due();

      enter(Phase::Pending);
      if (handles_.has_deferred()) co_yield handles_.run_deferred();

      enter(Phase::Poll);
      wait_for_events();
      if (drains_by_chance()) co_yield drain();
      for (std::size_t served = 0; served < ready_.size(); ++served) {
        if (const Task ready = choose_ready(served); ready == kWakeUps) {
          ports_.begin_pass();
          if (!arrived_.empty()) co_yield finished_requests();
          co_yield ports_.run_pass();
          ports_.end_pass();
        } else if (!handles_.is_closing(ready.id)) {
          co_yield handles_.run_ready(ready.id);
        }
      }

      for (int round = 0; !node10 && round < kMaxPendingRounds && handles_.has_deferred(); ++round) {
        enter(Phase::Pending);
        co_yield handles_.run_deferred();
      }

      enter(Phase::Check);
      if (!immediates_.empty()) co_yield immediates_.run_queued();

      enter(Phase::Close);
      timers_.finish_closing();
      if (handles_.has_closing()) co_yield handles_.run_closing();

      if (!node10 && enter_timers()) co_yield timers_.run_due();
      seams_.clock.turn_ended(std::exchange(turn_is_idle_, true));
    }
    enter(Phase::BeforeExit);
    co_yield callback({TaskKind::BeforeExit});
  } while (is_alive());

  enter(Phase::Exit);
  co_yield callback({TaskKind::Exit});
}

// What a seam throws must not unwind the host's engine, so it waits for `run`.
bool NodeLoop::take_next_batch() noexcept {
  try {
    batch_ = schedule_.next_batch();
  } catch (...) {
    failure_ = std::current_exception();
    batch_ = nullptr;
  }
  stopped_ = batch_ == nullptr;
  return !stopped_;
}

Id NodeLoop::start_request() {
  const Id request = requests_.add({});
  seams_.tell(&Observer::task_queued, Task{TaskKind::Request, request});
  return request;
}

// DEVIATION(gyre): a 1 ms timer that the entry script sets races with the first turn. Node's cold start nearly always
// lets the timer win, and gyre's would not, so by default gyre waits for it.
void NodeLoop::lag_as_node_does() {
  if (is_alive() && timers_.has_shortest_delay() && seams_.pick(ChoicePoint::StartUpLag, 2) == 0 &&
      timers_.awaits_next_millisecond()) {
    seams_.clock.stall(std::chrono::milliseconds(1));
  }
}

// Source: libuv src/unix/core.c, uv__loop_alive. It is asked only between turns.
bool NodeLoop::is_alive() const {
  if (has_reached_its_end()) return false;
  return !stopped_ && (immediates_.keeps_loop_alive() || timers_.keeps_loop_alive() || requests_.size() > 0 ||
                       handles_.keeps_loop_alive() || runner_->has_background_work());
}

// Returns whether any timer is due.
bool NodeLoop::enter_timers() {
  enter(Phase::Timers);
  if (!timers_.is_due()) return false;
  turn_is_idle_ = false;
  return true;
}

// Source: libuv src/unix/core.c, uv__backend_timeout.
Wait NodeLoop::poll_wait() {
  const bool has_work_now = immediates_.keeps_loop_alive() || ports_.has_signals() || handles_.has_deferred() ||
                            handles_.has_closing() || timers_.has_closing_handle();
  // A callback left from Node's start-up ends its first poll, which only an unreferenced immediate can tell.
  const bool is_cut_short = is_first_poll_ && version_ == NodeVersion::Current && !immediates_.empty();
  if (has_work_now || is_cut_short || !is_alive()) return {.timeout = Duration::zero()};
  std::optional<Duration> timeout = timers_.time_until_due(!immediates_.empty());
  if (end_) {
    const Duration left = *end_ + seams_.injected() - seams_.clock.now();
    timeout = std::clamp(left, Duration::zero(), timeout.value_or(Duration::max()));
  }
  return {.timeout = timeout,
          .expects_wake = runner_->has_background_work(),
          .awaits_timeout = end_ || timers_.keeps_loop_alive()};
}

void NodeLoop::wait_for_events() {
  arrived_.clear();
  const Wait wait = poll_wait();
  const bool may_block = wait.timeout != Duration::zero();
  if (may_block) idle_time_ -= seams_.clock.now();
  seams_.reactor.wait(wait, arrived_);
  if (may_block) idle_time_ += seams_.clock.now();

  if (!arrived_.empty() && std::erase(arrived_, Task{TaskKind::Ready, kMail}) > 0) {
    ports_.collect_mail_();
    turn_is_idle_ = false;
  }
  if (seams_.observer != nullptr) [[unlikely]] {
    for (const Task task : arrived_) seams_.observer->task_arrived(task);
  }

  ready_.clear();
  const auto is_request = [](Task task) { return task.kind == TaskKind::Request; };
  if (ports_.has_signals() || std::ranges::any_of(arrived_, is_request)) ready_.push_back(kWakeUps);
  std::ranges::remove_copy_if(arrived_, std::back_inserter(ready_), is_request);
  // The engine's own wake-ups, which no program awaits, are not progress.
  turn_is_idle_ &=
      std::ranges::none_of(arrived_, [&](Task task) { return is_request(task) || handles_.is_referenced(task.id); });
}

Task NodeLoop::choose_ready(std::size_t served) {
  const std::span waiting = std::span(ready_).subspan(served);
  const std::span passed_over = waiting.first(seams_.pick(ChoicePoint::ReadyOrder, waiting.size()) + 1);
  std::ranges::rotate(passed_over, passed_over.end() - 1);
  return waiting.front();
}

// Node's own callbacks drain too. Current Node nearly always has one in its first poll, left from start-up.
bool NodeLoop::drains_by_chance() {
  const bool usually_drains = std::exchange(is_first_poll_, false) && version_ == NodeVersion::Current;
  return drain_was_cut_short_ && usually_drains == (seams_.pick(ChoicePoint::InternalDrain, 2) == 0);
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

}  // namespace gyre::loop
