#pragma once

#include <chrono>
#include <cstdint>
#include <stdexcept>

namespace gyre::loop {

using Duration = std::chrono::nanoseconds;

class Clock {
 public:
  Clock() = default;
  Clock(const Clock&) = delete;
  Clock& operator=(const Clock&) = delete;
  virtual ~Clock() = default;

  // Monotonic time, for the loop itself.
  virtual Duration now() = 0;
  // The same, in whole milliseconds.
  virtual std::chrono::milliseconds now_in_milliseconds() {
    return std::chrono::floor<std::chrono::milliseconds>(now());
  }
  // The same time, read by the program. On a virtual clock this is not free, so that a busy-wait ends.
  virtual Duration read() = 0;
  // Time since the Unix epoch, read by the program.
  virtual Duration read_wall() = 0;
  // Holds up the calling thread.
  virtual void stall(Duration duration) = 0;
  // The same for every thread that shares this clock.
  virtual void slip(Duration duration) { stall(duration); }
  // A turn has ended. It was idle if it served no timer and no outside event.
  virtual void turn_ended(bool idle) = 0;

  void task_started() { ++tasks_started_; }

 protected:
  [[nodiscard]] std::uint64_t tasks_started() const { return tasks_started_; }

 private:
  std::uint64_t tasks_started_ = 0;
};

class RealClock final : public Clock {
 public:
  Duration now() override;
  std::chrono::milliseconds now_in_milliseconds() override;
  Duration read() override { return now(); }
  Duration read_wall() override;
  void stall(Duration duration) override;
  void turn_ended(bool /*idle*/) override {}

 private:
  std::chrono::milliseconds last_millisecond_{};
  std::uint64_t cycles_at_last_reading_ = 0;
  std::uint64_t cycles_left_in_millisecond_ = 0;
};

struct OutOfTime : std::runtime_error {
  OutOfTime()
      : std::runtime_error("the virtual clock has run for 200 years; a timer that repeats forever is the usual cause") {
  }
};

// Moves only when the program spins, turns or waits.
class VirtualClock : public Clock {
 public:
  explicit VirtualClock(std::chrono::milliseconds wall_start = {}) : wall_start_(wall_start) {}
  // Shows and moves the same time as `shared`, which must outlive it.
  explicit VirtualClock(VirtualClock* shared) : wall_start_(shared->wall_start_), now_(shared->now_) {}

  Duration now() override { return now_; }
  Duration read() override;
  Duration read_wall() override { return wall_start_ + read(); }
  void stall(Duration duration) override;
  void slip(Duration duration) override;
  void turn_ended(bool idle) override;
  // Moves on by `least`, and by more once `spun`, which this adds to, has passed `grace`.
  void spin(Duration& spun, Duration grace, Duration least = std::chrono::microseconds(1));

 private:
  Duration wall_start_;
  Duration own_time_{};
  Duration& now_ = own_time_;
  std::uint64_t reading_task_ = 0;
  Duration spun_on_readings_{};
  Duration spun_on_turns_{};
};

}  // namespace gyre::loop
