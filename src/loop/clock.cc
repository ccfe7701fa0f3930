#include "loop/clock.h"

#include <algorithm>
#include <thread>

namespace gyre::loop {
namespace {

using namespace std::chrono_literals;

// Steps grow with the time already spun, so that an hour of spinning takes about a million of them, while a callback
// that merely stamps 100,000 records moves the clock by 0.1 s.
constexpr Duration kLargestStep = 100ms;
constexpr int kStepsPerSpunTime = 100'000;
constexpr Duration kTurnsAtSmallestStep = 1s;

// Keeps the wall clock within 64 bits of nanoseconds.
constexpr Duration kEndOfTime = std::chrono::years(200);

}  // namespace

Duration RealClock::now() { return std::chrono::steady_clock::now().time_since_epoch(); }

// Every timer start reads this, and the cycle counter is three times as cheap as the clock. It ticks at least once a
// nanosecond, so until it has counted the nanoseconds that were left, the millisecond has not changed.
std::chrono::milliseconds RealClock::now_in_milliseconds() {
#ifdef __x86_64__
  const std::uint64_t cycles = __builtin_ia32_rdtsc();
  if (cycles - cycles_at_last_reading_ < cycles_left_in_millisecond_) return last_millisecond_;
  cycles_at_last_reading_ = cycles;
#endif
  const Duration time = now();
  last_millisecond_ = std::chrono::floor<std::chrono::milliseconds>(time);
  cycles_left_in_millisecond_ = (last_millisecond_ + 1ms - time).count();
  return last_millisecond_;
}

Duration RealClock::read_wall() { return std::chrono::system_clock::now().time_since_epoch(); }

void RealClock::stall(Duration duration) { std::this_thread::sleep_for(duration); }

Duration VirtualClock::read() {
  if (reading_task_ != tasks_started()) {
    reading_task_ = tasks_started();
    spun_on_readings_ = {};
  }
  spin(spun_on_readings_, {});
  return now_;
}

void VirtualClock::stall(Duration duration) {
  if (duration > kEndOfTime - now_) throw OutOfTime();
  now_ += duration;
}

void VirtualClock::slip(Duration duration) { now_ = std::min(now_ + duration, kEndOfTime); }

void VirtualClock::turn_ended(bool idle) {
  if (!idle) spun_on_turns_ = {};
  spin(spun_on_turns_, kTurnsAtSmallestStep);
}

// Readings come from inside the engine, where nothing may throw, so a spin only saturates.
void VirtualClock::spin(Duration& spun, Duration grace, Duration least) {
  const Duration step = std::clamp((spun - grace) / kStepsPerSpunTime, least, kLargestStep);
  spun = std::min(spun + step, kEndOfTime);
  now_ = std::min(now_ + step, kEndOfTime);
}

}  // namespace gyre::loop
