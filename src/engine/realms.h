#pragma once

#include <v8.h>

#include <memory>
#include <optional>

#include "engine/binding.h"

namespace gyre::engine {

// Further global objects in an agent, for a host whose glue stays apart from the program. They share one microtask
// queue, which is not the glue's: so the program's checkpoints work inside the glue's own promise jobs.
class Realms {
 public:
  explicit Realms(Agent& agent);

  static NativeModule natives();

 private:
  v8::Local<v8::Object> create(Agent& agent, std::optional<v8::Local<v8::Object>> former);
  void enqueue_microtask(Agent& agent, v8::Local<v8::Function> callback);
  void run_microtasks(Agent& agent);

  std::unique_ptr<v8::MicrotaskQueue> microtasks_;
};

}  // namespace gyre::engine
