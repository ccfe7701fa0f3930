#include "loop/frame_clock.h"

#include <algorithm>

namespace gyre::loop {
namespace {

using namespace std::chrono_literals;

// Source: Chromium, user_model.h.
constexpr Duration kLongestHoldAfterInput = 50ms;
// Chromium does not wait for the next beat after a pause, but still asks another thread.
constexpr Duration kFirstFrameLatency = 4ms;

}  // namespace

// DEVIATION(gyre): a display beats whether or not anything is drawn. Here the beats start with the first frame after
// a pause, so the order does not depend on when the run began.
Duration FrameClock::latency(Duration now) const {
  return now < beat_ + kInterval ? beat_ + kInterval - now : kFirstFrameLatency;
}

void FrameClock::request(Duration now, Duration extra_delay) {
  is_animating_ = now < beat_ + kInterval;
  requested_at_ = now;
  arrival_ = now + latency(now) + extra_delay;
}

void FrameClock::begin(Duration now) {
  const Duration arrival = arrival_.value_or(now);
  // However early a frame comes, it has a time of its own.
  beat_ = std::max(now < arrival ? now : now - ((now - arrival) % kInterval), std::min(beat_ + 1us, now));
  last_frame_ = now;
  arrival_.reset();
  input_at_.reset();
}

void FrameClock::input_handled(Duration now) {
  if (is_pending()) input_at_ = now;
}

std::optional<Duration> FrameClock::holds_tasks_until(Duration now) const {
  if (!input_at_ || now >= *input_at_ + kLongestHoldAfterInput) return std::nullopt;
  return *input_at_ + kLongestHoldAfterInput;
}

Priority FrameClock::priority(Duration now) const {
  if (input_at_) return Priority::Input;
  return now - last_frame_ >= kStarvationTime ? Priority::StarvedFrame : Priority::Normal;
}

}  // namespace gyre::loop
