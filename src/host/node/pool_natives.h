#pragma once

#include <string_view>
#include <tuple>
#include <utility>

#include "engine/binding.h"
#include "host/node/scheduling/scheduler.h"

namespace gyre::host {
namespace detail {

template <auto Operation, typename... Parameters>
loop::Id start_in_pool(Scheduler& scheduler, Parameters... arguments) {
  return scheduler.start_request([held = std::tuple<Parameters...>(std::forward<Parameters>(arguments)...)] {
    return std::apply(Operation, held);
  });
}

template <auto Operation, typename Outcome, typename... Parameters>
constexpr auto starter_for(Outcome (*)(Parameters...)) {
  return &start_in_pool<Operation, engine::detail::Held<Parameters>...>;
}

template <auto Operation, typename Outcome, typename Service, typename... Parameters>
constexpr auto starter_for(Outcome (Service::*)(Parameters...)) {
  return &start_in_pool<Operation, Service&, engine::detail::Held<Parameters>...>;
}

}  // namespace detail

// Like `engine::bind`, but the native returns the id of a request, whose result is what `Operation` returns.
// Its arguments must stay valid on another thread: HeldBytes, not Bytes.
template <auto Operation>
constexpr engine::Native bind_in_pool(std::string_view name) {
  return engine::bind<detail::starter_for<Operation>(Operation)>(name);
}

}  // namespace gyre::host
