#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "loop/clock.h"
#include "loop/task.h"
#include "world/files.h"

namespace gyre::world {

// What a child may get in place of one of the parent's descriptors. src/host/node/child/command.js mirrors these.
inline constexpr int kNullDevice = -1;
inline constexpr int kNewPipe = -2;

struct Command {
  std::string file;
  std::vector<std::string> arguments;
  // Empty for the parent's.
  std::string directory;
  std::optional<std::vector<std::string>> environment;
  // The child's descriptors, from 0 up.
  std::vector<int> descriptors;
  bool is_detached = false;
  std::optional<unsigned> user;
  std::optional<unsigned> group;
};

struct Child {
  // Its process id, or why it did not start.
  Status status = 0;
  // For each of its descriptors that is a new pipe, the parent's end: a socket of the Network. Otherwise negative.
  std::vector<int> pipes;
};

struct Exit {
  int code = 0;
  int signal = 0;
};

// A child that passes a limit is sent `signal`.
struct RunLimits {
  std::optional<loop::Duration> time;
  double output_bytes = 0;
  int signal = 0;
};

struct Run {
  Status error = 0;
  // Zero if the child did not start.
  int process = 0;
  Exit exit;
  // What it wrote to each new pipe.
  std::vector<std::string> outputs;
};

// Other processes, and their signals. A call that a world does not allow throws Refused.
class Processes {
 public:
  Processes() = default;
  Processes(const Processes&) = delete;
  Processes& operator=(const Processes&) = delete;
  virtual ~Processes() = default;

  // `handle` is Ready once the child has ended.
  virtual Child spawn(loop::Id handle, const Command& command) = 0;
  virtual Exit exit_of(loop::Id handle) = 0;
  // Blocks until the child has ended and its pipes are closed. Each input goes to the pipe at its index.
  virtual Run run(const Command& command, std::vector<std::span<const char>> inputs, RunLimits limits) = 0;
  // `handle` is Ready once for each delivery of the signal.
  virtual Status catch_signal(loop::Id handle, int signal) = 0;
  // Stops watching the child or the signal.
  virtual void forget(loop::Id handle) = 0;
};

}  // namespace gyre::world
