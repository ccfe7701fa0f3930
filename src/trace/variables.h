#pragma once

#include <limits>
#include <memory>
#include <unordered_map>

#include "engine/probes.h"
#include "trace/heap.h"
#include "trace/scripts.h"

namespace gyre::trace {

// Follows the scopes of one agent and their bindings, and tells each change once.
class Variables {
 public:
  // One scope of the source, as one call or iteration has made it.
  struct Instance {
    Index id = 0;
    int scope = 0;
    std::shared_ptr<Instance> parent;
    // Both are weak. A global object holds the `var`s and functions of its scripts.
    v8::Global<v8::Function> reader;
    v8::Global<v8::Object> global;
    // How far its code has run, which tells the bindings that are initialized.
    int reached = 0;
    bool is_announced = false;
    std::vector<Heap::Seen> values;
  };
  using Chain = std::shared_ptr<Instance>;

  Variables(Recording& recording, v8::Isolate* isolate, Scripts& scripts, Heap& heap);

  // The chain of a new call. `caller` is that of the frame below it, if there is one.
  Chain enter(const engine::Probes::Report& report, engine::Value receiver, const Chain& caller);
  // Moves the chain to a probe in the same call.
  void reach(Chain& chain, const engine::Probes::Report& report);
  // Its call has ended, though closures may keep it.
  void leave(const Chain& chain);
  // All that has changed, in the chain or in the objects that it and `receiver` lead to, as Step::details.
  std::string take_changes(const Chain& chain, Index receiver);

 private:
  Chain create(int scope, Chain parent, engine::Value reader);
  Chain find_closure(engine::Value reader, int scope);
  [[nodiscard]] Chain top_of(int scope) const;
  Chain descend(const Chain& from, int scope, engine::Value reader);
  engine::Value read(engine::Value reader, int index);
  [[nodiscard]] bool has_reader(int scope) const;
  void refresh(Instance& instance);
  void set(Instance& instance, int index, Heap::Seen value);
  void take_values(const Chain& chain, const engine::Probes::Report& report);
  std::string announce(const Instance& instance);

  Recording& recording_;
  v8::Isolate* isolate_;
  Scripts& scripts_;
  Heap& heap_;
  // A reader holds its index in `with_reader_` under this.
  v8::Global<v8::Private> key_;
  std::vector<Chain> with_reader_;
  // The latest instance of each program's own scope, and the latest script of each global object.
  std::unordered_map<const Scripts::Script*, Chain> tops_;
  std::unordered_map<Index, Chain> globals_;
  std::vector<Chain> created_;
  std::string sets_;
};

// The `context` of a frame, or the `kind` of a scope.
std::string_view context_kind(const Scripts::Scope& scope);

}  // namespace gyre::trace
