#pragma once

#include <v8.h>

#include <string>
#include <unordered_map>
#include <vector>

#include "trace/lane.h"

namespace gyre::trace {

// Describes values without running any of the program's code, and without keeping them alive.
class Heap {
 public:
  struct Seen {
    std::string json;
    Index object = kNone;
  };

  Heap(Recording& recording, v8::Isolate* isolate) : recording_(recording), isolate_(isolate) {}

  // An object that is new is described in the next `take_changes`.
  Seen see(v8::Local<v8::Value> value);
  // The objects that are new, and those that the roots lead to and that have changed, as a list in JSON.
  std::string take_changes(const std::vector<Index>& roots);
  // One short line, as for an error.
  std::string summarize(v8::Local<v8::Value> value);
  // Empty if the property is missing, or if reading it would run code.
  v8::Local<v8::Value> data_property(v8::Local<v8::Object> object, v8::Local<v8::Name> key);
  Index identify(v8::Local<v8::Object> object);

 private:
  struct Known {
    v8::Global<v8::Object> object;
    // Of its latest description. Zero before the first.
    std::size_t hash = 0;
    std::uint64_t last_visit = 0;
    bool is_huge = false;
    // Nothing is shown of it that could change.
    bool is_fixed = false;
  };
  struct Description;

  std::string describe(Index id, Known& known, bool in_full, std::vector<Index>& children);
  void describe_contents(v8::Local<v8::Object> object, Known& known, Description& description);
  void describe_collection(v8::Local<v8::Object> collection, std::size_t size, Description& description);
  void describe_properties(v8::Local<v8::Object> object, Known& known, Description& description);
  void add_entry(Description& description, const std::string& key, v8::Local<v8::Value> value);
  std::string text_of(v8::Local<v8::Value> primitive);

  Recording& recording_;
  v8::Isolate* isolate_;
  std::unordered_multimap<int, Index> by_identity_hash_;
  std::unordered_map<Index, Known> known_;
  std::vector<Index> unseen_;
  std::uint64_t visit_ = 0;
  // How many more properties may be read. Each step earns a few, so a long trace looks at the heap less often.
  std::int64_t credit_ = 400'000;
};

}  // namespace gyre::trace
