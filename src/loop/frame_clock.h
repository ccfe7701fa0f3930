#pragma once

#include <chrono>
#include <optional>

#include "loop/clock.h"
#include "loop/task_queues.h"

namespace gyre::loop {

// When a page's next frame arrives, and how urgent it is then. A page that changes nothing gets no frames.
class FrameClock {
 public:
  static constexpr Duration kInterval = std::chrono::nanoseconds(16'666'667);

  explicit FrameClock(Duration start) : beat_(start - kInterval), last_frame_(start) {}

  // Source: Chromium, main_thread_scheduler_impl.cc.
  static constexpr Duration kStarvationTime = std::chrono::milliseconds(100);

  // How long a frame that is requested now takes to arrive.
  [[nodiscard]] Duration latency(Duration now) const;
  // No frame may be pending.
  void request(Duration now, Duration extra_delay);
  // A frame is pending from its request until it begins.
  [[nodiscard]] bool is_pending() const { return arrival_.has_value(); }
  [[nodiscard]] std::optional<Duration> arrival() const { return arrival_; }
  // Whether a beat has passed since the request, wherever the display's beats fall.
  [[nodiscard]] bool has_had_a_beat(Duration now) const { return now >= requested_at_ + kInterval; }
  // Whether the pending frame directly follows another, which leaves the time between them idle.
  [[nodiscard]] bool is_animating() const { return is_animating_; }
  void begin(Duration now);
  // The beat of the display that the latest frame belongs to.
  [[nodiscard]] Duration beat() const { return beat_; }

  void input_handled(Duration now);
  // Until then only input and the frame may run.
  [[nodiscard]] std::optional<Duration> holds_tasks_until(Duration now) const;
  [[nodiscard]] Priority priority(Duration now) const;

 private:
  Duration beat_;
  Duration last_frame_;
  Duration requested_at_{};
  std::optional<Duration> arrival_;
  std::optional<Duration> input_at_;
  bool is_animating_ = false;
};

}  // namespace gyre::loop
