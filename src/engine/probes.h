#pragma once

#include <v8.h>

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "engine/agent.h"
#include "loop/clock.h"

namespace gyre::engine {

// Hears what one agent's JavaScript does, and cannot change it. rewrite/probe_writer.js inserts the calls, and explains
// frames and readers. Offsets are in UTF-16 units of the source as written.
class Probes {
 public:
  struct Binding {
    std::string name;
    std::string kind;
    // Before this offset it is not initialized.
    int ready_at = 0;
    bool is_in_reader = false;
    bool is_reassigned = false;
  };

  struct Scope {
    // A SourceKind of rewrite/parse.js, "function" or "block".
    std::string kind;
    std::string name;
    std::optional<int> parent;
    bool uses_eval = false;
    bool uses_for_await = false;
    bool can_suspend = false;
    std::vector<Binding> bindings;
  };

  struct Probe {
    int start = 0;
    int end = 0;
    int scope = 0;
    // Of a loop: the innermost scope that outlives an iteration.
    std::optional<int> outer_scope;
    // The variables whose values it passes.
    std::vector<int> value_scopes;
    std::vector<std::string> value_names;
  };

  // What the program passes to a probe.
  struct Report {
    int probe = 0;
    Value reader;
    std::span<const Value> values;
  };

  Probes() = default;
  Probes(const Probes&) = delete;
  Probes& operator=(const Probes&) = delete;
  virtual ~Probes() = default;

  virtual void attach(Agent& agent, loop::Clock& clock) = 0;
  virtual void detach() = 0;
  // Nonzero while a call should report its entry.
  virtual std::int32_t& recording_flag() = 0;

  // Returns whether to rewrite it. If so, its scopes and probes follow, and then the start and end of each insertion.
  virtual bool begin_script(const std::string& name, v8::Local<v8::String> source, bool is_eval) = 0;
  virtual int add_scope(Scope scope) = 0;
  virtual int add_probe(Probe probe) = 0;
  virtual void end_script(std::vector<int> insertions) = 0;

  // Those that return a number give the frame's from now on. `receiver` and `result` are empty if they are not known.
  virtual int enter(const Report& report, Value receiver) = 0;
  virtual void reach(int frame, const Report& report) = 0;
  virtual void update(int frame, const Report& report) = 0;
  virtual int iterate(int frame, const Report& report) = 0;
  virtual int unfold(int frame, double iterations) = 0;
  virtual void caught(int frame, Value error) = 0;
  virtual void suspend(int probe, int frame, Value operand, bool is_await) = 0;
  virtual void set_result(int frame, Value result) = 0;
  virtual void leave(int frame, Value result) = 0;

  virtual std::uint32_t tick_queued() = 0;
  virtual void tick_started(std::uint32_t job) = 0;
  // Does the queueing too.
  virtual void enqueue_microtask(v8::MicrotaskQueue& queue, v8::Local<v8::Function> callback) = 0;
  virtual void rejection(const v8::PromiseRejectMessage& message) = 0;
  virtual void error_reported(Value error, std::optional<std::string> script, int line, int column) = 0;
  virtual std::uint32_t listener_added(const std::string& type) = 0;
  virtual void listener_removed(std::uint32_t job) = 0;
  // Empty once no event is being dispatched.
  virtual void dispatching(const std::string& type) = 0;
};

}  // namespace gyre::engine
