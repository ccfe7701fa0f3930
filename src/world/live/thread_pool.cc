#include "world/live/thread_pool.h"

#include <algorithm>
#include <chrono>
#include <cstdlib>
#include <utility>

namespace gyre::world {
namespace {

constexpr std::chrono::microseconds kSpinTime(30);
constexpr std::chrono::microseconds kStandbyTime(200);

// Source: libuv src/threadpool.c, init_threads.
std::size_t configured_size() {
  const char* setting = std::getenv("UV_THREADPOOL_SIZE");  // NOLINT(concurrency-mt-unsafe): on the loop's thread.
  return setting == nullptr ? 4 : std::clamp(std::strtoul(setting, nullptr, 10), 1UL, 1024UL);
}

}  // namespace

void ThreadPool::submit(loop::Id request, std::function<void()> work) {
  ++uncollected_;
  const Lock lock(mutex_);
  if (most_threads_ == 0) most_threads_ = configured_size();
  waiting_.push_back({request, std::move(work)});
  has_waiting_ = true;
  if (running_ == 0 || !has_standby_) call_thread();
}

bool ThreadPool::may_sleep() {
  if (uncollected_ == 0) return true;
  const Lock lock(mutex_);
  loop_sleeps_ = finished_.empty();
  if (loop_sleeps_ && !waiting_.empty()) call_thread();
  return loop_sleeps_;
}

// A job is freed on the thread that made it, which is quicker for the allocator.
void ThreadPool::collect(std::vector<loop::Task>& arrived) {
  if (uncollected_ == 0) return;
  {
    const Lock lock(mutex_);
    loop_sleeps_ = false;
    collected_.swap(finished_);
  }
  for (const Job& job : collected_) arrived.push_back({loop::TaskKind::Request, job.request});
  uncollected_ -= collected_.size();
  collected_.clear();
}

void ThreadPool::stop() {
  {
    const Lock lock(mutex_);
    is_stopping_ = true;
  }
  called_.notify_all();
  for (std::thread& thread : threads_) thread.join();
  threads_.clear();
}

void ThreadPool::call_thread() {
  if (has_seeker_ || is_stopping_ || (sleeping_ == 0 && threads_.size() == most_threads_)) return;
  has_seeker_ = is_calling_ = true;
  if (sleeping_ > 0) {
    called_.notify_one();
  } else {
    ++sleeping_;
    threads_.emplace_back([this] { serve(); });
  }
}

void ThreadPool::serve() {
  Lock lock(mutex_);
  for (;;) {
    await_job(lock);
    if (is_stopping_) return;
    --sleeping_;
    while (!waiting_.empty() && !is_stopping_) run_next(lock);
    ++sleeping_;
  }
}

void ThreadPool::await_job(Lock& lock) {
  while (!is_stopping_) {
    if (std::exchange(is_calling_, false)) has_seeker_ = false;
    if (!waiting_.empty()) return;
    if (running_ > 0 && !has_standby_) {
      has_standby_ = true;
      called_.wait_for(lock, kStandbyTime);
      has_standby_ = false;
      // Behind a job that takes long, stop looking, and let the next submission call.
      if (!waiting_.empty() || is_calling_ || is_stopping_) continue;
    }
    called_.wait(lock);
  }
}

void ThreadPool::run_next(Lock& lock) {
  Job job = std::move(waiting_.front());
  waiting_.pop_front();
  has_waiting_ = !waiting_.empty();
  ++running_;
  if (has_waiting_ && !has_standby_) call_thread();
  lock.unlock();
  job.work();
  lock.lock();
  --running_;
  finished_.push_back(std::move(job));
  const bool wakes_loop = std::exchange(loop_sleeps_, false);
  const bool spins = waiting_.empty() && !has_seeker_;
  if (!wakes_loop && !spins) return;

  if (spins) has_seeker_ = true;
  lock.unlock();
  if (wakes_loop) wake_loop_();
  const auto end = std::chrono::steady_clock::now() + kSpinTime;
  while (spins && !has_waiting_ && std::chrono::steady_clock::now() < end) std::this_thread::yield();
  lock.lock();
  if (spins) has_seeker_ = false;
}

}  // namespace gyre::world
