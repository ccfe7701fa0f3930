#pragma once

#include <cstddef>
#include <cstdint>

#include "explore/schedule.h"

namespace gyre::explore {

// A run with more than this is too large to search exhaustively.
inline constexpr std::size_t kMostMoments = 4000;

// One entry in the log from which the exhaustive search learns what else a run could have done.
struct Moment {
  enum class Type : std::uint8_t { Question, Timing, Output };

  Type type{};
  Duration now{};

  ChoicePoint point{};
  bool may_be_early = false;
  Duration latency{};
  std::uint32_t options = 0;
  std::int64_t answer = 0;

  loop::Timing timing{};
};

}  // namespace gyre::explore
