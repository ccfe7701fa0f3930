#pragma once

#include <v8.h>

#include "engine/convert.h"

namespace gyre::engine {

// JavaScript passes an origin as [name, line offset, column offset, referrer].
// The referrer comes back when the code calls import().
struct Origin {
  Value name;
  int line_offset;
  int column_offset;
  Value referrer;

  [[nodiscard]] v8::ScriptOrigin for_v8(v8::Isolate* isolate, bool is_module) const {
    const auto options = v8::PrimitiveArray::New(isolate, 1);
    options->Set(isolate, 0, referrer.As<v8::Primitive>());
    return {name, line_offset, column_offset, true, -1, {}, false, false, is_module, options};
  }

  static Value referrer_in(v8::Isolate* isolate, v8::Local<v8::Data> host_defined_options) {
    const auto options = host_defined_options.As<v8::PrimitiveArray>();
    return options->Length() == 1 ? Value(options->Get(isolate, 0)) : Value();
  }
};

template <>
struct Convert<Origin> {
  static Origin from(v8::Isolate* isolate, Value value) {
    const auto parts = from_script<std::vector<Value>>(isolate, value);
    if (parts.size() != 4 || parts[3]->IsObject()) throw_wrong_type("an origin");
    return {parts[0], from_script<int>(isolate, parts[1]), from_script<int>(isolate, parts[2]), parts[3]};
  }
};

}  // namespace gyre::engine
