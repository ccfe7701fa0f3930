#pragma once

#include <v8.h>

#include <array>
#include <cstddef>
#include <functional>
#include <span>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <utility>

#include "engine/agent.h"
#include "engine/convert.h"

namespace gyre::engine {

struct Native {
  std::string_view name;
  v8::FunctionCallback callback;
};

// JavaScript loads the module "a/b" as `a/b.native`, with the types in `a/b.native.d.ts`.
struct NativeModule {
  std::string_view name;
  std::span<const Native> functions;
};

namespace detail {

template <typename Parameter>
constexpr bool kIsService =
    std::is_lvalue_reference_v<Parameter> && !std::is_const_v<std::remove_reference_t<Parameter>>;

template <typename Parameter>
using Held = std::conditional_t<kIsService<Parameter>, Parameter, std::decay_t<Parameter>>;

template <typename Parameter>
Held<Parameter> take(const v8::FunctionCallbackInfo<v8::Value>& call, int& next_argument) {
  if constexpr (kIsService<Parameter>) {
    return Agent::of(call.GetIsolate()).service<std::remove_reference_t<Parameter>>();
  } else {
    return from_script<std::decay_t<Parameter>>(call.GetIsolate(), call[next_argument++]);
  }
}

template <auto Function, typename Result, typename... Parameters>
void invoke(const v8::FunctionCallbackInfo<v8::Value>& call) {
  try {
    [[maybe_unused]] int next_argument = 0;
    // Braces evaluate in order.
    std::tuple<Held<Parameters>...> arguments{take<Parameters>(call, next_argument)...};
    if constexpr (std::is_void_v<Result>) {
      std::apply(Function, std::move(arguments));
    } else if constexpr (std::is_same_v<Result, std::uint32_t>) {
      // V8's overload for unsigned numbers stalls on a store, and these are ids, returned once for every task.
      const std::uint32_t result = std::apply(Function, std::move(arguments));
      std::in_range<std::int32_t>(result) ? call.GetReturnValue().Set(static_cast<std::int32_t>(result))
                                          : call.GetReturnValue().Set(static_cast<double>(result));
    } else if constexpr (std::is_arithmetic_v<Result>) {
      call.GetReturnValue().Set(std::apply(Function, std::move(arguments)));
    } else {
      call.GetReturnValue().Set(to_script(call.GetIsolate(), std::apply(Function, std::move(arguments))));
    }
  } catch (...) {
    raise_caught(call.GetIsolate());
  }
}

template <auto Function, typename Result, typename... Parameters>
constexpr v8::FunctionCallback callback_for(Result (*)(Parameters...)) {
  return invoke<Function, Result, Parameters...>;
}

template <auto Function, typename Result, typename Service, typename... Parameters>
constexpr v8::FunctionCallback callback_for(Result (Service::*)(Parameters...)) {
  return invoke<Function, Result, Service&, Parameters...>;
}

template <auto Function, typename Result, typename Service, typename... Parameters>
constexpr v8::FunctionCallback callback_for(Result (Service::*)(Parameters...) const) {
  return invoke<Function, Result, Service&, Parameters...>;
}

}  // namespace detail

// Offers a function or method to JavaScript. Its signature is the whole declaration: a parameter of type T&, like a
// method's own object, is a service of the Agent, and each other one is an argument that Convert reads.
template <auto Function>
constexpr Native bind(std::string_view name) {
  return {name, detail::callback_for<Function>(Function)};
}

}  // namespace gyre::engine
