#pragma once

#include <array>
#include <cstdint>
#include <queue>
#include <vector>

#include "loop/chooser.h"
#include "loop/inbox.h"
#include "loop/reactor.h"

namespace gyre::loop {

// Delivers events from a timetable, and waits by moving a virtual clock. Ties go in the order of scheduling.
class VirtualReactor final : public Reactor {
 public:
  explicit VirtualReactor(VirtualClock& clock, Chooser* chooser = nullptr) : clock_(clock), chooser_(chooser) {}

  // `subject` says what it is, for a Chooser.
  void finish_request_after(Id request, Duration latency, std::string_view subject = {});
  void make_ready_after(Id handle, Duration latency);

  // The time of the next event on the timetable.
  [[nodiscard]] std::optional<Duration> next_arrival() const;
  [[nodiscard]] bool was_woken() const { return !inbox_.empty(); }

  void wait(Wait wait, std::vector<Task>& arrived) override;
  void wake(Id handle) override { inbox_.add(handle); }

 private:
  // Source: libuv src/threadpool.c.
  static constexpr std::size_t kPoolThreads = 4;

  struct Arrival {
    Duration time;
    std::uint64_t sequence;
    Task task;

    bool operator>(const Arrival& other) const {
      return time != other.time ? time > other.time : sequence > other.sequence;
    }
  };

  Duration chosen_delay(const Question& question);
  void add(Task task, Duration time);
  void pass_time(Wait wait);

  VirtualClock& clock_;
  Chooser* chooser_;
  Inbox inbox_;
  std::priority_queue<Arrival, std::vector<Arrival>, std::greater<>> timetable_;
  std::uint64_t next_sequence_ = 0;
  std::array<Duration, kPoolThreads> thread_free_at_{};
};

}  // namespace gyre::loop
