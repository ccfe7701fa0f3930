#pragma once

#include <v8.h>

#include <cstdint>
#include <string>

namespace gyre::engine {

// Thrown by a native to raise a JavaScript error.
struct ScriptError {
  enum class Type : std::uint8_t { Error, TypeError, RangeError };

  Type type = Type::Error;
  std::string message;
  std::string code;

  void raise(v8::Isolate* isolate) const;
};

// Unwinds a native when V8 already holds an exception.
struct PendingException {};

// Hands the exception that a native has just caught to JavaScript, since none may pass through V8's frames.
void raise_caught(v8::Isolate* isolate);

template <typename T>
v8::Local<T> check(v8::MaybeLocal<T> maybe) {
  v8::Local<T> value;
  if (!maybe.ToLocal(&value)) throw PendingException{};
  return value;
}

template <typename T>
T check(v8::Maybe<T> maybe) {
  if (maybe.IsNothing()) throw PendingException{};
  return maybe.FromJust();
}

}  // namespace gyre::engine
