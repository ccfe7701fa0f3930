#pragma once

#include <uv.h>

#include <vector>

#include "loop/inbox.h"
#include "world/live/live_files.h"
#include "world/world.h"

namespace gyre::world {

// Real time, files and threads. libuv only waits and reports: no JavaScript runs inside its callbacks.
class LiveWorld final : public World, private loop::Reactor {
 public:
  LiveWorld();
  ~LiveWorld() override;

  loop::Clock& clock() override { return clock_; }
  loop::Reactor& reactor() override { return *this; }
  Files& files() override { return files_; }
  void run_in_pool(loop::Id request, std::function<void()> work) override;

 private:
  void wait(loop::Wait wait, std::vector<loop::Task>& arrived) override;
  void wake(loop::Id handle) override;

  loop::RealClock clock_;
  LiveFiles files_;
  loop::Inbox inbox_;
  uv_loop_t uv_{};
  uv_timer_t deadline_{};
  uv_async_t waker_{};
  std::size_t outside_work_ = 0;
  std::vector<loop::Task> arrived_;
};

}  // namespace gyre::world
