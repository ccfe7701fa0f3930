#pragma once

#include <algorithm>
#include <coroutine>
#include <cstddef>
#include <memory>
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

    // One batch ends before the next begins, so one frame is kept for reuse and a turn allocates nothing.
    static void* operator new(std::size_t size) {
      return size <= kFrameSize && spare_frame ? spare_frame.release() : ::operator new(std::max(size, kFrameSize));
    }
    static void operator delete(void* frame) { spare_frame.reset(frame); }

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
  static constexpr std::size_t kFrameSize = 256;
  struct FreeFrame {
    void operator()(void* frame) const { ::operator delete(frame); }
  };
  static inline thread_local std::unique_ptr<void, FreeFrame> spare_frame;

  explicit Batch(std::coroutine_handle<promise_type> coroutine) : coroutine_(coroutine) {}

  std::coroutine_handle<promise_type> coroutine_;
};

}  // namespace gyre::loop
