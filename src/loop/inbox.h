#pragma once

#include <atomic>
#include <mutex>
#include <vector>

#include "loop/task.h"

namespace gyre::loop {

// Wake-ups from other threads, for a Reactor. Looking into an empty inbox takes no lock.
class Inbox {
 public:
  void add(Id handle) {
    const std::scoped_lock lock(mutex_);
    handles_.push_back(handle);
    filled_.store(true);
    filled_.notify_one();
  }

  void move_to(std::vector<Task>& arrived) {
    if (empty()) return;
    const std::scoped_lock lock(mutex_);
    for (const Id handle : handles_) arrived.push_back({.kind = TaskKind::Ready, .id = handle});
    handles_.clear();
    filled_.store(false);
  }

  [[nodiscard]] bool empty() const { return !filled_.load(); }
  void wait_until_filled() const { filled_.wait(false); }

 private:
  std::mutex mutex_;
  std::vector<Id> handles_;
  std::atomic<bool> filled_ = false;
};

}  // namespace gyre::loop
