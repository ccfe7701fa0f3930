#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "world/world.h"

namespace gyre::world {

struct Packet {
  std::uint32_t kind = 0;
  std::uint64_t number = 0;
  std::vector<std::string> fields;

  friend bool operator==(const Packet&, const Packet&) = default;
};

// One end of the connection between a process and one that it started. Packets keep their order.
class Link {
 public:
  // Its functions are called one at a time, on any thread, and must not use the link.
  struct Listener {
    std::function<void(Packet packet)> received;
    // The last call. `cause` finishes a sentence about the other process: "was killed by SIGKILL".
    std::function<void(std::string cause)> closed;
  };

  Link() = default;
  Link(const Link&) = delete;
  Link& operator=(const Link&) = delete;
  // The parent's end takes the child with it.
  virtual ~Link() = default;

  // Call this once. Nothing that was sent before it is lost.
  virtual void listen(Listener listener) = 0;
  // Any thread may call this. It does nothing once the other process has ended.
  virtual void send(Packet packet) = 0;
};

// What a child process is to be.
struct Role {
  std::string type;
  // What tells it from others of its type, for people to read.
  std::vector<std::string> subjects;
};

// Starts one of gyre's own processes, or an agent that stands for one.
using Launcher = std::function<std::unique_ptr<Link>(const Role& role)>;

}  // namespace gyre::world
