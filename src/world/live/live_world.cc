#include "world/live/live_world.h"

#include <bit>
#include <memory>
#include <system_error>

namespace gyre::world {
namespace {

struct PoolJob : uv_work_t {
  loop::Id request = 0;
  std::function<void()> work;
};

void require_success(int status) {
  if (status < 0) throw std::system_error(-status, std::generic_category(), "cannot start the event loop");
}

}  // namespace

LiveWorld::LiveWorld() {
  require_success(uv_loop_init(&uv_));
  uv_.data = this;
  require_success(uv_timer_init(&uv_, &deadline_));
  require_success(uv_async_init(&uv_, &waker_, nullptr));
}

LiveWorld::~LiveWorld() {
  uv_close(std::bit_cast<uv_handle_t*>(&deadline_), nullptr);
  uv_close(std::bit_cast<uv_handle_t*>(&waker_), nullptr);
  uv_run(&uv_, UV_RUN_DEFAULT);
  uv_loop_close(&uv_);
}

void LiveWorld::run_in_pool(loop::Id request, std::function<void()> work) {
  ++outside_work_;
  uv_queue_work(
      &uv_, new PoolJob{{}, request, std::move(work)}, [](uv_work_t* job) { static_cast<PoolJob*>(job)->work(); },
      [](uv_work_t* finished, int /*status*/) {
        const std::unique_ptr<PoolJob> job(static_cast<PoolJob*>(finished));
        auto& world = *static_cast<LiveWorld*>(job->loop->data);
        --world.outside_work_;
        world.arrived_.push_back({loop::TaskKind::Request, job->request});
      });
}

void LiveWorld::wait(loop::Wait wait, std::vector<loop::Task>& arrived) {
  if (wait.timeout != loop::Duration::zero() && inbox_.empty()) {
    if (wait.timeout) {
      uv_update_time(&uv_);
      uv_timer_start(
          &deadline_, [](uv_timer_t*) {}, std::chrono::ceil<std::chrono::milliseconds>(*wait.timeout).count(), 0);
    }
    uv_run(&uv_, UV_RUN_ONCE);
    uv_timer_stop(&deadline_);
  } else if (outside_work_ > 0) {
    uv_run(&uv_, UV_RUN_NOWAIT);
  }
  if (!arrived_.empty()) {
    arrived.insert(arrived.end(), arrived_.begin(), arrived_.end());
    arrived_.clear();
  }
  inbox_.move_to(arrived);
}

void LiveWorld::wake(loop::Id handle) {
  inbox_.add(handle);
  uv_async_send(&waker_);
}

}  // namespace gyre::world
