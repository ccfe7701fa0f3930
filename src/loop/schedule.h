#pragma once

#include <coroutine>
#include <utility>

#include "loop/batch.h"

namespace gyre::loop {

// A loop's whole life as a coroutine: `co_yield batch` waits until every task of the batch has run. So the host can ask
// for one task after another, across phases and turns, and never has to return to the loop or be called again.
class Schedule {
 public:
  struct promise_type {
    struct Pause : std::suspend_always {
      bool is_empty;
      [[nodiscard]] bool await_ready() const noexcept { return is_empty; }
    };

    Schedule get_return_object() { return Schedule(std::coroutine_handle<promise_type>::from_promise(*this)); }
    std::suspend_always initial_suspend() noexcept { return {}; }
    std::suspend_always final_suspend() noexcept { return {}; }
    void return_void() noexcept { batch = nullptr; }
    void unhandled_exception() { throw; }
    // The temporary lives until the coroutine goes on.
    Pause yield_value(Batch&& next) noexcept {
      batch = &next;
      return {{}, next.current().kind == TaskKind::None};
    }

    Batch* batch = nullptr;
  };

  Schedule(Schedule&& other) noexcept : coroutine_(std::exchange(other.coroutine_, nullptr)) {}
  Schedule& operator=(Schedule&&) = delete;
  ~Schedule() {
    if (coroutine_) coroutine_.destroy();
  }

  // The next batch that has a task, or null at the end.
  Batch* next_batch() {
    coroutine_.resume();
    return coroutine_.promise().batch;
  }

 private:
  explicit Schedule(std::coroutine_handle<promise_type> coroutine) : coroutine_(coroutine) {}

  std::coroutine_handle<promise_type> coroutine_;
};

}  // namespace gyre::loop
