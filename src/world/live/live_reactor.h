#pragma once

#include <uv.h>

#include <atomic>
#include <bit>
#include <chrono>
#include <cstddef>
#include <functional>
#include <vector>

#include "loop/inbox.h"
#include "loop/reactor.h"
#include "world/live/thread_pool.h"
#include "world/network.h"

namespace gyre::world {

// Waits for the pool, descriptors, children, signals and other threads. No JavaScript runs inside libuv's callbacks.
// Descriptors are in an epoll set of their own, with libuv's as one member: uv_poll_t costs four more system calls for
// each socket, and makes a descriptor that other processes share non-blocking.
class LiveReactor final : public loop::Reactor {
 public:
  LiveReactor();
  ~LiveReactor() override;

  void wait(loop::Wait wait, std::vector<loop::Task>& arrived) override;
  void wake(loop::Id handle) override;

  void run_in_pool(loop::Id request, std::function<void()> work) { pool_.submit(request, std::move(work)); }
  void stop_pool() { pool_.stop(); }

  // Makes the epoll set, which takes a descriptor. Call it where that failure can be reported, ahead of `watch`.
  Status prepare_to_watch();
  void watch(int descriptor, loop::Id handle, Interest interest);
  [[nodiscard]] Readiness readiness(int descriptor) const { return watchers_[descriptor].readiness; }
  // Call this before closing a descriptor.
  void forget(int descriptor);
  [[nodiscard]] bool awaits_descriptor() const { return awaited_descriptors_ > 0; }

  // For libuv's own handles. Each is made by `open_handle`, initialized on `uv()`, and freed by `close_handle`.
  uv_loop_t* uv() { return &uv_; }
  static void report(uv_loop_t* uv, loop::Id handle);

  template <typename Handle>
  Handle* open_handle() {
    ++outside_work_;
    return new Handle{};
  }

  template <typename Handle>
  void close_handle(Handle* handle) {
    uv_close(std::bit_cast<uv_handle_t*>(handle), [](uv_handle_t* closed) {
      --of(closed->loop).outside_work_;
      delete std::bit_cast<Handle*>(closed);
    });
  }

 private:
  struct Watcher {
    loop::Id handle = 0;
    Interest wanted;
    // The events that the epoll set has.
    std::uint32_t registered = 0;
    Readiness readiness;
  };

  static LiveReactor& of(uv_loop_t* uv) { return *static_cast<LiveReactor*>(uv->data); }
  bool may_sleep();
  void register_changes();
  void poll_descriptors(int milliseconds);
  void block_in_libuv(int milliseconds);

  loop::Inbox inbox_;
  std::atomic<bool> is_sleeping_ = false;
  bool expects_quick_wake_ = false;
  int sleeps_before_spin_ = 0;
  std::chrono::steady_clock::time_point sleep_start_;
  uv_loop_t uv_{};
  uv_timer_t deadline_{};
  uv_async_t waker_{};
  ThreadPool pool_{[this] { uv_async_send(&waker_); }};
  std::size_t outside_work_ = 0;
  std::vector<loop::Task> arrived_;

  int epoll_ = kNoDescriptor;
  // Indexed by descriptor.
  std::vector<Watcher> watchers_;
  std::vector<int> changed_;
  std::size_t registered_descriptors_ = 0;
  std::size_t awaited_descriptors_ = 0;
};

}  // namespace gyre::world
