#pragma once

#include <atomic>
#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

#include "loop/task.h"

namespace gyre::world {

// Like libuv's pool, it starts jobs in order on up to UV_THREADPOOL_SIZE threads. But most jobs cost less than waking
// a thread does, so it wakes one only when a job would otherwise be held up, and the loop only when that sleeps.
// The loop's thread makes all the calls.
class ThreadPool {
 public:
  explicit ThreadPool(std::function<void()> wake_loop) : wake_loop_(std::move(wake_loop)) {}
  ThreadPool(const ThreadPool&) = delete;
  ThreadPool& operator=(const ThreadPool&) = delete;
  ~ThreadPool() { stop(); }

  void submit(loop::Id request, std::function<void()> work);
  // False if a job has finished already. Otherwise the next one to finish calls `wake_loop`.
  bool may_sleep();
  // Appends a task for each job that has finished.
  void collect(std::vector<loop::Task>& arrived);
  // Waits for the jobs that have started, and drops the rest.
  void stop();

 private:
  using Lock = std::unique_lock<std::mutex>;

  struct Job {
    loop::Id request;
    std::function<void()> work;
  };

  void serve();
  void run_next(Lock& lock);
  void await_job(Lock& lock);
  void call_thread();

  std::function<void()> wake_loop_;
  // Only the loop's thread uses these two.
  std::size_t uncollected_ = 0;
  std::vector<Job> collected_;

  std::mutex mutex_;
  std::condition_variable called_;
  std::vector<std::thread> threads_;
  std::size_t most_threads_ = 0;
  std::deque<Job> waiting_;
  std::atomic<bool> has_waiting_ = false;
  std::vector<Job> finished_;
  std::size_t running_ = 0;
  std::size_t sleeping_ = 0;
  // A thread is spinning or has been called, so it is about to take a job.
  bool has_seeker_ = false;
  bool is_calling_ = false;
  // A sleeping thread will look for jobs shortly, in case the running ones are slow.
  bool has_standby_ = false;
  bool loop_sleeps_ = false;
  bool is_stopping_ = false;
};

}  // namespace gyre::world
