#pragma once

#include <v8.h>

#include <cstdint>
#include <unordered_map>
#include <vector>

#include "engine/binding.h"

namespace gyre::engine {

// An agent's ES modules. JavaScript cannot hold a v8::Module, so it names each by an id. None is ever unloaded.
class Modules {
 public:
  using Id = std::uint32_t;

  explicit Modules(Agent& agent);

  Id add(v8::Local<v8::Module> module);
  [[nodiscard]] v8::Local<v8::Module> get(Id id) const { return records_.at(id).module.Get(isolate_); }
  [[nodiscard]] Id id_of(v8::Local<v8::Module> module) const;
  void link(Id id, std::vector<Id> dependencies) { records_.at(id).dependencies = std::move(dependencies); }
  [[nodiscard]] const std::vector<Id>& dependencies(Id id) const { return records_.at(id).dependencies; }
  void set_source_object(Id id, v8::Local<v8::Object> source) { records_.at(id).source.Reset(isolate_, source); }
  [[nodiscard]] v8::Local<v8::Object> source_object(Id id) const { return records_.at(id).source.Get(isolate_); }

  static NativeModule natives();

 private:
  struct Record {
    v8::Global<v8::Module> module;
    std::vector<Id> dependencies;
    v8::Global<v8::Object> source;
  };

  v8::Isolate* isolate_;
  std::vector<Record> records_;
  std::unordered_multimap<int, Id> ids_by_hash_;
};

}  // namespace gyre::engine
