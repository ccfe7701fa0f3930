#pragma once

#include <v8.h>

namespace gyre::trace {

// Each probe first tests the global `__gyreLive`. V8 compiles a global that has never changed as a constant, so while
// it is false, optimized code has no probes at all. Each change makes a new property and throws that code away, so the
// gate closes only on a fold that has lasted.
class Gate {
 public:
  explicit Gate(v8::Isolate* isolate) : isolate_(isolate) {}

  // Of the context that is running.
  void close() {
    if (!context_.IsEmpty()) return;
    const v8::HandleScope handles(isolate_);
    context_.Reset(isolate_, isolate_->GetCurrentContext());
    replace(false);
  }

  void open() {
    if (context_.IsEmpty()) return;
    const v8::HandleScope handles(isolate_);
    replace(true);
    context_.Reset();
  }

 private:
  void replace(bool value) {
    const auto context = context_.Get(isolate_);
    const auto global = context->Global();
    const auto name = v8::String::NewFromUtf8Literal(isolate_, "__gyreLive");
    // The global of a `vm` context would pass this on to the program's object. One that is not extensible could not get
    // the property back.
    const auto spare = v8::String::NewFromUtf8Literal(isolate_, "__gyreSpare");
    if (global->HasNamedLookupInterceptor() || !global->CreateDataProperty(context, spare, name).FromMaybe(false))
      return;
    std::ignore = global->Delete(context, spare);
    if (!global->HasRealNamedProperty(context, name).FromMaybe(false) ||
        !global->Delete(context, name).FromMaybe(false))
      return;
    std::ignore = global->DefineOwnProperty(context, name, v8::Boolean::New(isolate_, value), v8::DontEnum);
  }

  v8::Isolate* isolate_;
  v8::Global<v8::Context> context_;
};

}  // namespace gyre::trace
