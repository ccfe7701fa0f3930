#pragma once

#include <v8.h>

#include <array>
#include <concepts>
#include <cstdint>
#include <limits>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <variant>
#include <vector>

#include "engine/errors.h"

namespace gyre::engine {

using Value = v8::Local<v8::Value>;

// The memory of a view or buffer, valid until JavaScript runs again.
using Bytes = std::span<char>;

// The same, kept valid for work on another thread.
struct HeldBytes {
  Bytes bytes;
  std::shared_ptr<v8::BackingStore> owner;
};

// Memory that becomes an ArrayBuffer without a copy.
struct OwnedBytes {
  std::unique_ptr<char[]> data;  // NOLINT(*-avoid-c-arrays)
  std::size_t size = 0;
};

// Convert<T>::from reads an argument and throws ScriptError if it has the wrong type. Convert<T>::to makes a result.
template <typename T>
struct Convert;

template <typename T>
T from_script(v8::Isolate* isolate, Value value) {
  return Convert<T>::from(isolate, value);
}

template <typename T>
Value to_script(v8::Isolate* isolate, T&& value) {
  return Convert<std::decay_t<T>>::to(isolate, std::forward<T>(value));
}

[[noreturn]] void throw_wrong_type(std::string_view expected);
v8::Local<v8::String> make_string(v8::Isolate* isolate, std::string_view utf8);
Value hold_until_collected(v8::Isolate* isolate, std::shared_ptr<void> object);

template <>
struct Convert<bool> {
  static bool from(v8::Isolate* isolate, Value value) {
    return value == v8::True(isolate) || (value != v8::False(isolate) && value->BooleanValue(isolate));
  }
  static Value to(v8::Isolate* isolate, bool value) { return v8::Boolean::New(isolate, value); }
};

template <typename T>
  requires std::is_arithmetic_v<T>
struct Convert<T> {
  static T from(v8::Isolate* /*isolate*/, Value value) {
    // V8's own type tests are calls into the library, and ids are read once for every task.
    using v8::internal::Internals;
    const v8::internal::Address tagged = v8::internal::ValueHelper::ValueAsAddress(*value);
    if (!Internals::HasHeapObjectTag(tagged)) [[likely]]
      return static_cast<T>(Internals::SmiValue(tagged));
    if (!value->IsNumber()) {
      if (!value->IsBigInt()) throw_wrong_type("a number");
      return static_cast<T>(value.As<v8::BigInt>()->Int64Value());
    }
    const double number = value.As<v8::Number>()->Value();
    if constexpr (std::is_integral_v<T>) {
      constexpr double kLargestSafeInteger = 9007199254740991.0;
      if (!(number >= -kLargestSafeInteger && number <= kLargestSafeInteger)) throw_wrong_type("a safe integer");
      return static_cast<T>(static_cast<std::int64_t>(number));
    } else {
      return number;
    }
  }
  static Value to(v8::Isolate* isolate, T value) { return v8::Number::New(isolate, static_cast<double>(value)); }
};

template <typename T>
  requires std::is_enum_v<T>
struct Convert<T> {
  static T from(v8::Isolate* isolate, Value value) { return static_cast<T>(from_script<int>(isolate, value)); }
  static Value to(v8::Isolate* isolate, T value) { return to_script(isolate, static_cast<int>(value)); }
};

template <>
struct Convert<std::string> {
  // A view gives its bytes as they are, since a file name need not be UTF-8.
  static std::string from(v8::Isolate* isolate, Value value);
  static Value to(v8::Isolate* isolate, const std::string& value) { return make_string(isolate, value); }
};

template <typename T>
  requires std::same_as<T, std::string_view> || std::same_as<T, const char*>
struct Convert<T> {
  static Value to(v8::Isolate* isolate, std::string_view value) { return make_string(isolate, value); }
};

template <>
struct Convert<Bytes> {
  static Bytes from(v8::Isolate* isolate, Value value);
};

template <>
struct Convert<HeldBytes> {
  static HeldBytes from(v8::Isolate* isolate, Value value);
};

template <>
struct Convert<OwnedBytes> {
  static Value to(v8::Isolate* isolate, OwnedBytes value);
};

template <typename T>
struct Convert<v8::Local<T>> {
  static v8::Local<T> from(v8::Isolate* /*isolate*/, Value value) {
    if constexpr (std::same_as<T, v8::String>) {
      if (!value->IsString()) throw_wrong_type("a string");
    } else if constexpr (std::same_as<T, v8::Object>) {
      if (!value->IsObject()) throw_wrong_type("an object");
    } else if constexpr (std::same_as<T, v8::Function>) {
      if (!value->IsFunction()) throw_wrong_type("a function");
    } else if constexpr (std::same_as<T, v8::Promise>) {
      if (!value->IsPromise()) throw_wrong_type("a promise");
    } else if constexpr (std::same_as<T, v8::ArrayBuffer>) {
      if (!value->IsArrayBuffer()) throw_wrong_type("an ArrayBuffer");
    } else {
      static_assert(std::same_as<T, v8::Value>);
    }
    return value.As<T>();
  }
  static Value to(v8::Isolate* isolate, v8::Local<T> value) {
    return value.IsEmpty() ? Value(v8::Undefined(isolate)) : Value(value);
  }
};

template <typename T>
struct Convert<std::optional<T>> {
  static std::optional<T> from(v8::Isolate* isolate, Value value) {
    if (value->IsNullOrUndefined()) return std::nullopt;
    return from_script<T>(isolate, value);
  }
  static Value to(v8::Isolate* isolate, std::optional<T> value) {
    return value ? to_script(isolate, std::move(*value)) : Value(v8::Undefined(isolate));
  }
};

template <typename T>
struct Convert<std::vector<T>> {
  static std::vector<T> from(v8::Isolate* isolate, Value value) {
    if (!value->IsArray()) throw_wrong_type("an array");
    const auto array = value.As<v8::Array>();
    std::vector<T> elements;
    for (std::uint32_t index = 0; index < array->Length(); ++index) {
      elements.push_back(from_script<T>(isolate, check(array->Get(isolate->GetCurrentContext(), index))));
    }
    return elements;
  }
  static Value to(v8::Isolate* isolate, std::vector<T> values) {
    v8::LocalVector<v8::Value> elements(isolate);
    elements.reserve(values.size());
    for (T& value : values) elements.push_back(to_script(isolate, std::move(value)));
    return v8::Array::New(isolate, elements.data(), elements.size());
  }
};

template <typename... T>
struct Convert<std::tuple<T...>> {
  static Value to(v8::Isolate* isolate, std::tuple<T...> values) {
    auto elements = std::apply(
        [&](T&... value) { return std::array<Value, sizeof...(T)>{to_script(isolate, std::move(value))...}; }, values);
    return v8::Array::New(isolate, elements.data(), elements.size());
  }
};

template <typename... T>
struct Convert<std::variant<T...>> {
  static Value to(v8::Isolate* isolate, std::variant<T...> value) {
    return std::visit([&](auto& held) { return to_script(isolate, std::move(held)); }, value);
  }
};

// A C++ object that JavaScript holds as an opaque value, deleted once that is collected or its Agent ends.
template <typename T>
struct Convert<std::unique_ptr<T>> {
  static Value to(v8::Isolate* isolate, std::unique_ptr<T> value) {
    return hold_until_collected(isolate, std::move(value));
  }
};

template <typename T>
  requires std::is_class_v<T>
struct Convert<T*> {
  static T* from(v8::Isolate* /*isolate*/, Value value) {
    if (!value->IsExternal()) throw_wrong_type("a native object");
    return static_cast<T*>(value.As<v8::External>()->Value(v8::kExternalPointerTypeTagDefault));
  }
};

}  // namespace gyre::engine
