#pragma once

#include <fcntl.h>

#include <algorithm>
#include <array>
#include <memory>
#include <optional>

#include "host/node/pool_natives.h"
#include "world/effects.h"
#include "world/file_pool.h"

// Offers a file operation to JavaScript so that a world can make its effects one at a time.
namespace gyre::host {

// An operation of several effects, and what makes its result fit for JavaScript.
template <typename T, typename Convert>
struct Staged {
  world::Effects<T> effects;
  Convert convert;
};

// What an operation does to the files that its arguments name.
struct Use {
  // For Opens, the second argument has the flags.
  enum Access : std::uint8_t { Reads, Writes, Opens };

  template <std::size_t Size>
  constexpr Use(const char (&text)[Size], Access how) : access(how) {  // NOLINT(*-avoid-c-arrays)
    std::ranges::copy(text, name.begin());
  }

  std::array<char, 12> name{};
  Access access;
};

namespace detail {

template <typename T>
T finished(T result) {
  return result;
}

template <typename T, typename Convert>
auto finished(Staged<T, Convert> staged) {
  return staged.convert(staged.effects.finish());
}

template <auto Operation, typename... Parameters>
auto run_to_end(Parameters... arguments) {
  return finished(std::invoke(Operation, std::forward<Parameters>(arguments)...));
}

// Paths, and a descriptor if that comes first.
template <typename Argument>
void list_file(std::vector<world::Subject>& files, const Argument& argument) {
  if constexpr (std::is_same_v<Argument, std::string>) files.push_back({.path = argument});
  if constexpr (std::is_same_v<Argument, world::Subject>) files.push_back(argument);
  if constexpr (std::is_same_v<Argument, int>) {
    if (files.empty()) files.push_back({.descriptor = argument});
  }
}

template <auto Operation, Use Usage, typename... Parameters>
loop::Id put_off(Scheduler& scheduler, world::FilePool& pool, Parameters... arguments) {
  world::FileWork work{.name = Usage.name.data(), .writes = Usage.access == Use::Writes};
  (list_file(work.files, arguments), ...);
  const auto held = std::make_shared<std::tuple<Parameters...>>(std::forward<Parameters>(arguments)...);
  if constexpr (Usage.access == Use::Opens) work.writes = (std::get<2>(*held) & (O_CREAT | O_TRUNC)) != 0;

  using Returned = decltype(std::apply(Operation, *held));
  using Result = decltype(finished(std::declval<Returned>()));
  const auto result = std::make_shared<std::optional<Result>>();
  if constexpr (std::is_same_v<Returned, Result>) {
    work.next_effect = [result] { return *result ? nullptr : Usage.name.data(); };
    work.make_next_effect = [result, held] { *result = std::apply(Operation, *held); };
  } else {
    const auto staged = std::make_shared<Returned>(std::apply(Operation, *held));
    work.next_effect = [result, staged] { return *result ? nullptr : staged->effects.next_effect(); };
    work.make_next_effect = [result, staged, held] {
      staged->effects.make_next_effect();
      if (staged->effects.is_done()) *result = finished(std::move(*staged));
    };
  }
  const loop::Id request = scheduler.await_result(result);
  pool.put_off(request, std::move(work));
  return request;
}

template <auto Operation, Use Usage, typename... Parameters>
loop::Id start_file_request(Scheduler& scheduler, Parameters... arguments) {
  if (world::FilePool* pool = scheduler.file_pool()) [[unlikely]] {
    return put_off<Operation, Usage, Parameters...>(scheduler, *pool, std::forward<Parameters>(arguments)...);
  }
  return scheduler.start_request([held = std::tuple<Parameters...>(std::forward<Parameters>(arguments)...)] {
    return finished(std::apply(Operation, held));
  });
}

template <auto Operation, Use Usage, typename Outcome, typename... Parameters>
constexpr auto requester_for(Outcome (*)(Parameters...)) {
  return &start_file_request<Operation, Usage, engine::detail::Held<Parameters>...>;
}

template <auto Operation, Use Usage, typename Outcome, typename... Parameters>
constexpr auto requester_for(Outcome (world::Files::*)(Parameters...)) {
  return &start_file_request<Operation, Usage, world::Files&, engine::detail::Held<Parameters>...>;
}

template <auto Operation, typename Outcome, typename... Parameters>
constexpr auto finisher_for(Outcome (*)(Parameters...)) {
  return &run_to_end<Operation, Parameters...>;
}

}  // namespace detail

// Like `bind_in_pool`. `Operation` may return a Staged.
template <auto Operation, Use Usage>
constexpr engine::Native bind_request(std::string_view name) {
  return engine::bind<detail::requester_for<Operation, Usage>(Operation)>(name);
}

// Like `engine::bind`, for an operation that returns a Staged.
template <auto Operation>
constexpr engine::Native bind_at_once(std::string_view name) {
  return engine::bind<detail::finisher_for<Operation>(Operation)>(name);
}

}  // namespace gyre::host
