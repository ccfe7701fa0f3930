#include "loop/immediates.h"

namespace gyre::loop {

Id Immediates::add() {
  const Id immediate = states_.add(State::Referenced);
  ++referenced_count_;
  queue_.push_back(immediate);
  seams_.tell(&Observer::task_queued, Task{TaskKind::Immediate, immediate});
  return immediate;
}

void Immediates::cancel(Id immediate) {
  seams_.tell(&Observer::task_cancelled, Task{TaskKind::Immediate, immediate});
  set_state(immediate, State::Cancelled);
  if (++cancellations_ > queue_.size() / 2) drop_cancelled();
}

void Immediates::set_referenced(Id immediate, bool referenced) {
  set_state(immediate, referenced ? State::Referenced : State::Unreferenced);
}

// Source: lib/internal/timers.js, processImmediate; src/env.cc, CheckImmediate.
Batch Immediates::run_queued() {
  bool completed = true;
  do {
    // Immediates that these add wait a turn.
    running_.clear();
    running_.swap(queue_);
    bool drain_owed = false;
    for (const Id immediate : running_) {
      if (drain_owed && states_[immediate] != State::Cancelled) {
        drain_owed = false;
        co_yield kDrain;
      }
      const bool cancelled = states_[immediate] == State::Cancelled;
      set_state(immediate, State::Cancelled);
      states_.remove(immediate);
      if (cancelled) continue;
      completed = co_yield Task{TaskKind::Immediate, immediate};
      drain_owed = completed && !node10_;
    }
    // When the last one throws, current Node starts over and finds the next turn's immediates.
  } while (!completed && !node10_ && !queue_.empty());
  if (completed) co_yield kDrain;
}

void Immediates::set_state(Id immediate, State state) {
  if (states_[immediate] == State::Referenced) --referenced_count_;
  if (state == State::Referenced) ++referenced_count_;
  states_[immediate] = state;
}

// Keeps a program that sets and clears immediates without ever yielding in bounded memory.
void Immediates::drop_cancelled() {
  cancellations_ = 0;
  std::erase_if(queue_, [this](Id immediate) {
    if (states_[immediate] != State::Cancelled) return false;
    states_.remove(immediate);
    return true;
  });
}

}  // namespace gyre::loop
