#pragma once

#include <v8.h>

#include <chrono>
#include <semaphore>
#include <thread>

#include "engine/agent.h"

namespace gyre::engine {

// Terminates an isolate's JavaScript once some real time has passed.
class Watchdog {
 public:
  Watchdog(v8::Isolate* isolate, std::chrono::milliseconds limit)
      : isolate_(isolate), thread_([this, limit] {
          has_fired_ = !called_off_.try_acquire_for(limit);
          if (has_fired_) isolate_->TerminateExecution();
        }) {}
  Watchdog(const Watchdog&) = delete;
  Watchdog& operator=(const Watchdog&) = delete;
  ~Watchdog() { stop(); }

  // Returns whether the time ran out. If so, JavaScript may run again.
  bool stop() {
    if (thread_.joinable()) {
      called_off_.release();
      thread_.join();
      has_fired_ &= !Agent::of(isolate_).is_halted();
      if (has_fired_) isolate_->CancelTerminateExecution();
      // That also cancels a halt, if another thread has just asked for one.
      if (has_fired_ && Agent::of(isolate_).is_halted()) isolate_->TerminateExecution();
    }
    return has_fired_;
  }

 private:
  v8::Isolate* isolate_;
  std::binary_semaphore called_off_{0};
  bool has_fired_ = false;
  std::thread thread_;
};

}  // namespace gyre::engine
