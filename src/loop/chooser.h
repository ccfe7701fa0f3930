#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#include "loop/clock.h"
#include "loop/task.h"

namespace gyre::loop {

// The places where the real engines race. Stored schedules hold these values, so new ones go last.
enum class ChoicePoint : std::uint8_t {
  // Asked through `delay`: the clock moves on.
  BetweenTasks,  // The loop stalls before it looks for timers or events.
  TimerStart,    // Before a starting timer reads it.
  ClockReading,  // Before the program reads it.
  SharedMemory,  // Before an Atomics call.
  Post,          // Before a message to another agent.
  // Asked through `delay`: something arrives at another time.
  RequestFinish,  // A pool request. This decides which poll sees it, and in what order.
  HandleReady,    // A socket's readiness.
  FrameArrival,   // A page's next frame.
  Arrival,        // A response, a broadcast or a user's input.
  AgentStart,     // The first turn of a worker or a process.
  AgentWake,      // The next turn of a sleeping agent that another has posted to.
  // Asked through `pick`.
  StartUpLag,     // Whether the entry script's 1 ms timers are due before the first turn.
  ReadyOrder,     // Which of the ready descriptors is served next.
  InternalDrain,  // Whether one of Node's own callbacks finishes a drain that a handled throw cut short.
  NextAgent,      // Which of the agents that are due runs next.
  MidTask,        // Which awaited arrival, if any, joins a page's queue ahead of the task that is being posted.
  FileEffect,     // Whether two uses of one file swap, so that they are not in the order of their calls.
};

struct Question {
  ChoicePoint point;
  // What it is about, in a word or two, such as "mkdir".
  std::string_view subject;
  // Of an arrival: how long it takes by default. Of a file effect: for how long it has been put off.
  Duration latency{};
  // Whether the answer may take away from the latency.
  bool may_be_early = false;
  // For NextAgent, the agent behind each option.
  std::span<const Id> agents;
};

// What a Chooser is told, so that it can work out which delays would change the order.
struct Timing {
  enum class Kind : std::uint8_t {
    TaskStart,  // A frame with no callbacks has no id.
    Queued,     // It has joined the line of a page.
    // `task` will be due in `queue` at `time`, in place of any time that it had.
    Deadline,       // Counted from now.
    WholeDeadline,  // Counted from the last whole millisecond.
    Beat,           // Counted in whole periods from the deadline that it had.
    Limit,          // A Deadline that is no task and wakes nobody, but that a `Look` compares with.
    WholeLimit,     // The same for a WholeDeadline.
    Arrival,        // As the last question has decided.
    LooseArrival,   // The same, but the order of such arrivals within one look does not matter.
    // It is no longer awaited.
    Drop,
    Linger,  // But its time may still wake the loop.
    Demand,  // The awaited frame now has callbacks.
    Look,    // The loop takes what is due in `queue`.
    Idle,    // The loop has nothing to do before its earliest deadline.
    // The running agent does what another can see.
    Sent,   // It posts a message.
    Touch,  // It makes an Atomics call.
    // For these, the task's id is an agent's number.
    Alarm,      // It sleeps until `time` at most. It is in a poll if there is a `queue`.
    Runnable,   // It could run now.
    Asleep,     // It awaits its alarm, or an arrival in `queue`.
    Turn,       // It runs next.
    Interrupt,  // It is told to stop.
    // If no agent is due, the clock jumps. A question on a stall follows.
    Wait,
    // The order depends on the clock in a way that the kinds above cannot tell.
    Untold,
  };

  Kind kind;
  // Only tells one queue from another.
  const void* queue = nullptr;
  Task task;
  Duration time{};
  Duration period{};
};

// Decides races. Always answering zero gives the same order as having no Chooser.
class Chooser {
 public:
  Chooser() = default;
  Chooser(const Chooser&) = delete;
  Chooser& operator=(const Chooser&) = delete;
  virtual ~Chooser() = default;

  virtual Duration delay(const Question& question) = 0;
  // Returns a number below `options`, which is at least 2.
  virtual std::size_t pick(const Question& question, std::size_t options) = 0;

  // The clock that the answers apply to.
  virtual void attach(Clock& /*clock*/) {}
  virtual void note(const Timing& /*timing*/) {}
  // How much of the time so far was spent in chosen delays.
  virtual Duration injected() { return {}; }
  // A test runner's timeout must not count those delays. These say how much longer a due timer waits, and how much is
  // taken off the reading that the running code is making.
  virtual Duration reprieve(const void* /*queue*/, Id /*timer*/) { return {}; }
  virtual Duration concealed() { return {}; }
};

}  // namespace gyre::loop
