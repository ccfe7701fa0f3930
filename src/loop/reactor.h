#pragma once

#include <optional>
#include <vector>

#include "loop/clock.h"
#include "loop/task.h"

namespace gyre::loop {

// The handle with which another thread wakes a loop once it has posted to one of its ports.
inline constexpr Id kMail = kNoId - 1;

struct Wait {
  // Zero only looks; no value waits for an event.
  std::optional<Duration> timeout;
  // Another thread is at work and will call `wake`, so virtual time must not jump.
  bool expects_wake = false;
  // False if only unreferenced timers are left to time out.
  bool awaits_timeout = true;
};

// The one way by which outside events reach a loop.
class Reactor {
 public:
  Reactor() = default;
  Reactor(const Reactor&) = delete;
  Reactor& operator=(const Reactor&) = delete;
  virtual ~Reactor() = default;

  // Appends Request and Ready tasks in the order that they arrived. It may return early with none.
  virtual void wait(Wait wait, std::vector<Task>& arrived) = 0;
  // Makes a Ready task for `handle` arrive. Any thread may call this.
  virtual void wake(Id handle) = 0;
};

}  // namespace gyre::loop
