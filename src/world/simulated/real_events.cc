#include "world/simulated/real_events.h"

#include <algorithm>
#include <chrono>

namespace gyre::world {
namespace {

// A real wait takes a millisecond at least, which would slow each simulated file operation twentyfold.
constexpr loop::Duration kShortestWait = std::chrono::microseconds(50);

}  // namespace

// While the program awaits real input, the clock runs no faster than the real one. Otherwise a timeout would always
// beat the input.
loop::Duration RealEvents::wait(std::optional<loop::Duration> timeout) {
  if (timeout && *timeout <= kShortestWait) return *timeout;
  loop::RealClock clock;
  const loop::Duration start = clock.now();
  collect(timeout);
  return std::min(timeout.value_or(loop::Duration::max()), clock.now() - start);
}

void RealEvents::move_to(std::vector<loop::Task>& arrived) {
  arrived.insert(arrived.end(), arrived_.begin(), arrived_.end());
  arrived_.clear();
}

// A descriptor stays ready until the first agent has had its turn. Within one look, a repeat is another signal.
void RealEvents::collect(std::optional<loop::Duration> timeout) {
  reactor_.wait({timeout}, seen_);
  std::erase_if(seen_,
                [&](loop::Task task) { return task.id == loop::kNoId || std::ranges::count(arrived_, task) > 0; });
  arrived_.insert(arrived_.end(), seen_.begin(), seen_.end());
  seen_.clear();
}

}  // namespace gyre::world
