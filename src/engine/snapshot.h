#pragma once

#include <v8.h>

#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "engine/agent.h"
#include "engine/library.h"
#include "engine/platform.h"

namespace gyre::engine {

// Runs a typical program in a context that is then thrown away. The functions that it calls stay compiled.
using Rehearsal = std::function<void(std::string_view entry, Agent& agent)>;

// Runs each entry module in an isolate of its own. Returns the library's archive with their snapshots, and with a code
// cache for every module.
std::string build_snapshots(Library& library, std::span<const std::string_view> entries, const Rehearsal& rehearse);

struct HeapLimit {
  std::uint64_t physical_memory = 0;
  // No value leaves the limit to V8, which derives it from the physical memory.
  std::optional<std::size_t> bytes;
  // If it returns, the agent is halted. An allocation that cannot be met at all then goes to the new-handler.
  std::function<void()> on_reached;
};

// From now on, in this process, a RestoredIsolate is a fresh context in an isolate that another has left, if there is
// one. That costs less, and the code that was compiled stays.
void reuse_isolates();

// An isolate restored from an entry module's snapshot. It stays entered on this thread for as long as it lives.
class RestoredIsolate {
 public:
  RestoredIsolate(Library& library, std::string_view entry, HeapLimit heap_limit);
  RestoredIsolate(const RestoredIsolate&) = delete;
  RestoredIsolate& operator=(const RestoredIsolate&) = delete;
  ~RestoredIsolate();

  struct Shell;

  Agent& agent() { return *agent_; }
  EngineTasks& tasks() { return *tasks_; }

 private:
  void reach_heap_limit();
  void forget_run();

  HeapLimit heap_limit_;
  std::unique_ptr<Shell> shell_;
  v8::Isolate* isolate_ = nullptr;
  // An isolate that is reused may move to another thread.
  std::optional<v8::Locker> locker_;
  bool has_reached_heap_limit_ = false;
  std::shared_ptr<EngineTasks> tasks_;
  std::unique_ptr<Agent> agent_;
};

}  // namespace gyre::engine
