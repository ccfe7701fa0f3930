#include "world/live/live_reactor.h"

#include <sys/epoll.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <climits>
#include <system_error>
#include <utility>

namespace gyre::world {
namespace {

// Source: libuv src/unix/linux.c, uv__io_poll.
constexpr std::size_t kEventsPerPoll = 1024;
constexpr int kForever = -1;
constexpr std::chrono::microseconds kQuickWake(200);
constexpr std::chrono::microseconds kGatheringTime(6);
constexpr std::chrono::microseconds kSpinTime(50);
constexpr int kSleepsAfterVainSpin = 8;

void require_success(Status status) {
  if (status < 0)
    throw std::system_error(static_cast<int>(-status), std::generic_category(), "cannot start the event loop");
}

int milliseconds_of(std::optional<loop::Duration> timeout) {
  if (!timeout) return kForever;
  return static_cast<int>(
      std::min<std::int64_t>(std::chrono::ceil<std::chrono::milliseconds>(*timeout).count(), INT_MAX));
}

}  // namespace

LiveReactor::LiveReactor() {
  require_success(uv_loop_init(&uv_));
  uv_.data = this;
  // Neither can fail once the loop has its descriptors.
  uv_timer_init(&uv_, &deadline_);
  uv_async_init(&uv_, &waker_, nullptr);
}

LiveReactor::~LiveReactor() {
  pool_.stop();
  uv_close(std::bit_cast<uv_handle_t*>(&deadline_), nullptr);
  uv_close(std::bit_cast<uv_handle_t*>(&waker_), nullptr);
  uv_run(&uv_, UV_RUN_DEFAULT);
  uv_loop_close(&uv_);
  if (epoll_ != kNoDescriptor) close(epoll_);
}

void LiveReactor::wait(loop::Wait wait, std::vector<loop::Task>& arrived) {
  const int milliseconds = wait.timeout != loop::Duration::zero() && may_sleep() ? milliseconds_of(wait.timeout) : 0;
  if (!changed_.empty()) register_changes();
  if (registered_descriptors_ > 0) {
    poll_descriptors(milliseconds);
  } else if (milliseconds != 0) {
    block_in_libuv(milliseconds);
  } else if (outside_work_ > 0) {
    uv_run(&uv_, UV_RUN_NOWAIT);
  }
  if (milliseconds != 0) {
    is_sleeping_ = false;
    expects_quick_wake_ = !inbox_.empty() && std::chrono::steady_clock::now() - sleep_start_ < kQuickWake;
  }
  if (!arrived_.empty()) {
    arrived.insert(arrived.end(), arrived_.begin(), arrived_.end());
    arrived_.clear();
  }
  pool_.collect(arrived);
  inbox_.move_to(arrived);
}

// Threads in a quick exchange answer each other sooner than a sleeping one can be woken, unless they share a core.
bool LiveReactor::may_sleep() {
  sleep_start_ = std::chrono::steady_clock::now();
  if (expects_quick_wake_ && --sleeps_before_spin_ <= 0) {
    // Messages that are taken one by one cost both threads several times what they do in a batch.
    while (std::chrono::steady_clock::now() - sleep_start_ < kGatheringTime) continue;
    while (inbox_.empty() && std::chrono::steady_clock::now() - sleep_start_ < kSpinTime) continue;
    sleeps_before_spin_ = inbox_.empty() ? kSleepsAfterVainSpin : 0;
  }
  is_sleeping_ = true;
  const bool sleeps = inbox_.empty() && pool_.may_sleep();
  if (!sleeps) is_sleeping_ = false;
  return sleeps;
}

void LiveReactor::wake(loop::Id handle) {
  inbox_.add(handle);
  if (is_sleeping_) uv_async_send(&waker_);
}

void LiveReactor::report(uv_loop_t* uv, loop::Id handle) { of(uv).arrived_.push_back({loop::TaskKind::Ready, handle}); }

void LiveReactor::watch(int descriptor, loop::Id handle, Interest interest) {
  require_success(prepare_to_watch());
  if (std::cmp_greater_equal(descriptor, watchers_.size())) watchers_.resize(descriptor + 1);
  Watcher& watcher = watchers_[descriptor];
  if (watcher.wanted.is_awaited) --awaited_descriptors_;
  if (interest.is_awaited) ++awaited_descriptors_;
  watcher.handle = handle;
  watcher.wanted = interest;
  changed_.push_back(descriptor);
}

void LiveReactor::forget(int descriptor) {
  if (std::cmp_greater_equal(descriptor, watchers_.size())) return;
  const Watcher watcher = std::exchange(watchers_[descriptor], {});
  if (watcher.wanted.is_awaited) --awaited_descriptors_;
  if (watcher.registered == 0) return;
  --registered_descriptors_;
  epoll_ctl(epoll_, EPOLL_CTL_DEL, descriptor, nullptr);
}

Status LiveReactor::prepare_to_watch() {
  if (epoll_ != kNoDescriptor) return 0;
  const int set = epoll_create1(EPOLL_CLOEXEC);
  if (set < 0) return -errno;
  epoll_event event{.events = EPOLLIN, .data = {.fd = uv_backend_fd(&uv_)}};
  if (epoll_ctl(set, EPOLL_CTL_ADD, event.data.fd, &event) != 0) {
    const int error = errno;
    close(set);
    return -error;
  }
  epoll_ = set;
  // libuv fills its own set only when it runs.
  uv_run(&uv_, UV_RUN_NOWAIT);
  return 0;
}

void LiveReactor::register_changes() {
  for (const int descriptor : changed_) {
    Watcher& watcher = watchers_[descriptor];
    epoll_event event{.events = (watcher.wanted.reads ? EPOLLIN : 0U) | (watcher.wanted.writes ? EPOLLOUT : 0U),
                      .data = {.fd = descriptor}};
    if (event.events == watcher.registered) continue;
    int operation = EPOLL_CTL_MOD;
    if (watcher.registered == 0) {
      operation = EPOLL_CTL_ADD;
      ++registered_descriptors_;
    } else if (event.events == 0) {
      operation = EPOLL_CTL_DEL;
      --registered_descriptors_;
    }
    watcher.registered = event.events;
    epoll_ctl(epoll_, operation, descriptor, &event);
  }
  changed_.clear();
}

// As in libuv, signals and children's exits come after the descriptors.
void LiveReactor::poll_descriptors(int milliseconds) {
  std::array<epoll_event, kEventsPerPoll> events;  // NOLINT(*-member-init): epoll fills it.
  const int count = epoll_wait(epoll_, events.data(), events.size(), arrived_.empty() ? milliseconds : 0);
  bool libuv_is_ready = count < 0;
  for (const epoll_event& event : std::span(events).first(std::max(count, 0))) {
    if (event.data.fd == uv_.backend_fd) {
      libuv_is_ready = true;
      continue;
    }
    Watcher& watcher = watchers_[event.data.fd];
    const auto has = [&](std::uint32_t wanted) { return (event.events & wanted) != 0; };
    watcher.readiness = {has(EPOLLIN | EPOLLERR | EPOLLHUP), has(EPOLLOUT | EPOLLERR | EPOLLHUP)};
    arrived_.push_back({loop::TaskKind::Ready, watcher.handle});
  }
  if (libuv_is_ready) uv_run(&uv_, UV_RUN_NOWAIT);
}

void LiveReactor::block_in_libuv(int milliseconds) {
  if (!arrived_.empty()) return;
  if (milliseconds != kForever) {
    uv_update_time(&uv_);
    uv_timer_start(&deadline_, [](uv_timer_t*) {}, milliseconds, 0);
  }
  uv_run(&uv_, UV_RUN_ONCE);
  uv_timer_stop(&deadline_);
}

}  // namespace gyre::world
