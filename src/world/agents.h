#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "loop/clock.h"

namespace gyre::world {

// The thread of an agent: a worker or, in the simulated world, a process. Destroying this waits for its end.
class AgentThread {
 public:
  AgentThread() = default;
  AgentThread(const AgentThread&) = delete;
  AgentThread& operator=(const AgentThread&) = delete;
  virtual ~AgentThread() = default;

  // For an agent that has been told to stop: from now on it waits for no turn longer than it must.
  virtual void interrupt() = 0;
};

// How the world looks in on an agent when the run is stuck.
struct Supervision {
  // Where its script is, such as "main.js:3", or nothing between tasks. Called on the agent's thread.
  std::function<std::string()> locate;
  // Has the agent's thread make this call in mid-script. Called on any thread.
  std::function<void(std::function<void()>)> break_in;
  // Ends the run at a limit. Only the first agent's is called, on any thread.
  std::function<void(std::string_view cause)> stop;
};

// Where agents run one at a time, these calls let the others have their turn. Each acts for the agent that calls.
class Turns {
 public:
  Turns() = default;
  Turns(const Turns&) = delete;
  Turns& operator=(const Turns&) = delete;
  virtual ~Turns() = default;

  // An empty one ends the supervision.
  virtual void supervise(Supervision supervision) = 0;
  // Has the agent whose turn it is make this call in mid-script, if it runs one. Any thread may ask.
  virtual void break_in(std::function<void()> call) = 0;
  // The agent is about to use what it shares with others. If there are any this takes time, and ever more if it may
  // be polling, so that a spin ends.
  virtual void touch_shared_memory(bool may_be_polling) = 0;
  // The same for a message, which only its receiver can see.
  virtual void post_message() = 0;
  // Returns false on a timeout.
  virtual bool wait_for_notify(const void* address, std::optional<loop::Duration> timeout) = 0;
  // Returns how many waiters it woke, the earliest first.
  virtual std::size_t notify(const void* address, std::size_t most) = 0;
};

}  // namespace gyre::world
