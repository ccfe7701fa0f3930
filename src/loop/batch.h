#pragma once

#include <coroutine>
#include <utility>

#include "loop/task.h"

namespace gyre::loop {

// The tasks of one phase, decided one at a time, since each task can change what follows it.
// An ordering rule is a coroutine: `co_yield task` waits until the host has run the task, and is false if it threw.
class Batch {
 public:
  struct promise_type {
    struct Outcome : std::suspend_always {
      promise_type& promise;
      bool await_resume() const noexcept { return !std::exchange(promise.threw, false); }
    };

    Batch get_return_object() { return Batch(std::coroutine_handle<promise_type>::from_promise(*this)); }
    std::suspend_never initial_suspend() noexcept { return {}; }
    std::suspend_always final_suspend() noexcept { return {}; }
    void return_void() noexcept { task = {}; }
    void unhandled_exception() { throw; }
    Outcome yield_value(Task next) noexcept {
      task = next;
      return {{}, *this};
    }

    Task task;
    bool threw = false;
  };

  Batch(Batch&& other) noexcept : coroutine_(std::exchange(other.coroutine_, nullptr)) {}
  Batch& operator=(Batch&&) = delete;
  ~Batch() {
    if (coroutine_) coroutine_.destroy();
  }

  [[nodiscard]] Task current() const { return coroutine_.promise().task; }
  void advance() { coroutine_.resume(); }
  void advance_after_throw() {
    coroutine_.promise().threw = true;
    coroutine_.resume();
  }

 private:
  explicit Batch(std::coroutine_handle<promise_type> coroutine) : coroutine_(coroutine) {}

  std::coroutine_handle<promise_type> coroutine_;
};

}  // namespace gyre::loop
