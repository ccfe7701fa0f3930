#pragma once

#include <cstdint>
#include <limits>

namespace gyre::loop {

// Ids are small and reused, so a host can keep its callbacks in plain arrays.
using Id = std::uint32_t;
inline constexpr Id kNoId = std::numeric_limits<Id>::max();

// src/host/node/scheduling/pump.js mirrors these values.
enum class TaskKind : std::uint8_t {
  None,       // The batch is over.
  Drain,      // Run ticks and microtasks, and report rejections.
  Timer,      // Timer id.
  Immediate,  // Immediate id.
  Request,    // Request id: its work has finished.
  Ready,      // Handle id: something has arrived from outside.
  Deferred,   // Handle id: a result that was known at once but may not be reported at once.
  Message,    // Handle id of a port: deliver its oldest message.
  Hangup,     // Handle id of a port: the other end is closed and no message is left.
  Close,      // Handle id: the last task of that handle.
  Entry,
  BeforeExit,
  Exit,
  // BrowserLoop also uses Timer, Ready and Message, each with an id of its own. Only it has the kinds below.
  Input,         // A user's press, release or key.
  Network,       // Part of a response.
  Document,      // Parsing, a load event, a rejection report and the like.
  Posted,        // scheduler.postTask.
  Continuation,  // scheduler.yield.
  Frame,
  Idle,
};

struct Task {
  TaskKind kind = TaskKind::None;
  Id id = 0;

  friend bool operator==(const Task&, const Task&) = default;
};

inline constexpr Task kDrain{.kind = TaskKind::Drain};

enum class Phase : std::uint8_t { Entry, Timers, Pending, Poll, Check, Close, BeforeExit, Exit };

}  // namespace gyre::loop
