#pragma once

#include <optional>
#include <vector>

#include "world/live/live_reactor.h"

namespace gyre::world {

// What stays real in the simulated world: signals, the engine's threads, and descriptors that the process was given,
// such as standard input. Signals and descriptors belong to the first agent.
class RealEvents {
 public:
  LiveReactor& reactor() { return reactor_; }

  [[nodiscard]] bool awaits_input() const { return reactor_.awaits_descriptor(); }
  [[nodiscard]] bool has_arrivals() const { return !arrived_.empty(); }

  void look() { collect(loop::Duration::zero()); }
  // Returns how much of the timeout has passed.
  loop::Duration wait(std::optional<loop::Duration> timeout);
  // Ends a wait. Any thread may call this.
  void end_wait() { reactor_.wake(loop::kNoId); }
  void move_to(std::vector<loop::Task>& arrived);

 private:
  void collect(std::optional<loop::Duration> timeout);

  LiveReactor reactor_;
  std::vector<loop::Task> seen_;
  std::vector<loop::Task> arrived_;
};

}  // namespace gyre::world
