#pragma once

#include <v8.h>

#include <cstdint>
#include <functional>
#include <memory>
#include <vector>

#include "engine/agent.h"

namespace gyre::engine {

// A value on its way, which any isolate can read. Objects that only the host can copy stand in it as numbers.
struct Serialized {
  std::shared_ptr<std::uint8_t> bytes;
  std::size_t size = 0;
  std::vector<std::shared_ptr<v8::BackingStore>> transferred;
  std::vector<std::shared_ptr<v8::BackingStore>> shared;
  std::vector<std::shared_ptr<v8::CompiledWasmModule>> wasm_modules;
};

using HostObjects = std::vector<v8::Local<v8::Object>>;

struct CloneHost {
  // The private symbol that marks its objects.
  Value brand;
  // Throws a DataCloneError.
  v8::Local<v8::Function> refuse;
};

// Source: HTML, StructuredSerializeWithTransfer. Nothing is detached until `take_objects` has returned.
Serialized serialize(Agent& agent, Value value, const std::vector<v8::Local<v8::ArrayBuffer>>& transfers,
                     CloneHost host, const std::function<void(const HostObjects&)>& take_objects);

// `objects` stand for those that `take_objects` was given.
Value deserialize(Agent& agent, const Serialized& serialized, const HostObjects& objects);

}  // namespace gyre::engine
