#include "world/simulated/simulated_world.h"

#include <algorithm>

#include "world/refused.h"

namespace gyre::world {
namespace {

constexpr loop::Wait kOnlyLook{.timeout = loop::Duration::zero()};

[[noreturn]] void refuse(const Command& command) {
  throw Refused("cannot start '" + command.file +
                "': with --virtual there are no child processes, since they would run on real time and real files. "
                "Run without --virtual to start one.");
}

}  // namespace

Child SimulatedWorld::SignalsOnly::spawn(loop::Id /*handle*/, const Command& command) { refuse(command); }

Run SimulatedWorld::SignalsOnly::run(const Command& command, std::vector<std::span<const char>> /*inputs*/,
                                     RunLimits /*limits*/) {
  refuse(command);
}

void SimulatedWorld::wait(loop::Wait wait, std::vector<loop::Task>& arrived) {
  outside_.wait(kOnlyLook, from_outside_);
  const bool network_is_busy = network_.begin_poll();
  if (wait.timeout != loop::Duration::zero() && from_outside_.empty() && !network_is_busy) pass_time(wait);
  timetable_.wait(kOnlyLook, arrived);
  network_.end_poll(arrived);
  if (from_outside_.empty()) return;
  arrived.insert(arrived.end(), from_outside_.begin(), from_outside_.end());
  from_outside_.clear();
}

// While the program awaits real input, the clock runs no faster than the real one. Otherwise a timeout would always
// beat the input.
void SimulatedWorld::pass_time(loop::Wait wait) {
  const std::optional<loop::Duration> timeout = timetable_.time_until_arrival(wait.timeout);
  if (!timeout || wait.expects_wake) {
    outside_.wait({}, from_outside_);
  } else if (outside_.awaits_descriptor() && *timeout > kPoolLatency) {
    loop::RealClock real_clock;
    const loop::Duration start = real_clock.now();
    outside_.wait({timeout}, from_outside_);
    clock_.stall(std::min(*timeout, real_clock.now() - start));
  } else {
    clock_.stall(*timeout);
  }
}

}  // namespace gyre::world
