#pragma once

#include <functional>
#include <mutex>
#include <utility>
#include <vector>

#include "loop/reactor.h"

namespace gyre::host {

// Takes items from any thread to the one that owns it, in order.
template <typename T>
class Mailbox {
 public:
  // `wake` is called whenever the mailbox stops being empty, and at once if it is not empty now.
  void on_filled(std::function<void()> wake) {
    const std::scoped_lock lock(mutex_);
    wake_ = std::move(wake);
    if (wake_ && !items_.empty()) wake_();
  }

  void put(T item) {
    const std::scoped_lock lock(mutex_);
    items_.push_back(std::move(item));
    if (wake_ && items_.size() == 1) wake_();
  }

  std::vector<T> take() {
    const std::scoped_lock lock(mutex_);
    return std::exchange(items_, {});
  }

  // Blocks until there is something. `on_filled` must wake `reactor`. Its handles, that one too, stay ready.
  std::vector<T> wait_and_take(loop::Reactor& reactor) {
    std::vector<loop::Task> arrived;
    std::vector<T> items = take();
    for (; items.empty(); items = take()) reactor.wait({}, arrived);
    for (const loop::Task task : arrived) reactor.wake(task.id);
    return items;
  }

 private:
  std::mutex mutex_;
  std::function<void()> wake_;
  std::vector<T> items_;
};

}  // namespace gyre::host
