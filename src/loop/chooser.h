#pragma once

#include <cstddef>
#include <cstdint>

#include "loop/clock.h"

namespace gyre::loop {

// The places where the real engines race.
enum class ChoicePoint : std::uint8_t {
  // Asked through `delay`.
  BeforeTimers,   // The clock moves before a timers phase reads it.
  TimerStart,     // The clock moves before a starting timer reads it.
  RequestFinish,  // A pool request takes longer. This decides which poll sees it, and in what order.
  HandleReady,    // A socket's readiness or another thread's message comes later.
  FrameArrival,   // A page's next frame comes later.
  Arrival,        // A response, a broadcast or a user's input comes later.
  AgentStart,     // A worker or a process starts later.
  SharedMemory,   // An agent is held up before an Atomics call or a post to another, while the others go on.
  // Asked through `pick`.
  StartUpLag,     // Whether the entry script's 1 ms timers are due before the first turn.
  ReadyOrder,     // Which of the ready descriptors is served next.
  InternalDrain,  // Whether one of Node's own callbacks finishes a drain that a handled throw cut short.
  NextAgent,      // Which of the agents that are due runs next.
};

// Decides races. Always answering zero gives the same order as having no Chooser.
class Chooser {
 public:
  Chooser() = default;
  Chooser(const Chooser&) = delete;
  Chooser& operator=(const Chooser&) = delete;
  virtual ~Chooser() = default;

  virtual Duration delay(ChoicePoint point) = 0;
  // Returns a number below `options`, which is at least 2.
  virtual std::size_t pick(ChoicePoint point, std::size_t options) = 0;
};

}  // namespace gyre::loop
