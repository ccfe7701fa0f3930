#pragma once

#include <chrono>
#include <compare>
#include <cstdint>
#include <optional>
#include <vector>

#include "loop/chooser.h"

namespace gyre::explore {

using loop::ChoicePoint;
using loop::Duration;

inline constexpr Duration kDefaultSlack = std::chrono::milliseconds(100);
inline constexpr Duration kLargestSlack = std::chrono::hours(1);

constexpr bool moves_clock(ChoicePoint point) { return point <= ChoicePoint::Post; }
constexpr bool is_pick(ChoicePoint point) { return point >= ChoicePoint::StartUpLag; }

// Where in a run a question is asked. A step is any question but a clock reading. Those are counted apart, since how
// often a library reads the clock can depend on such things as whether it prints to a terminal.
struct Position {
  // How many steps came before.
  std::uint32_t step = 0;
  // For a clock reading, how many came since the last step.
  std::uint32_t reading = 0;

  friend bool operator==(const Position&, const Position&) = default;
};

// A departure from the default order.
struct Answer {
  Position position;
  ChoicePoint point{};
  // Of the steps up to here.
  std::uint8_t checksum = 0;
  // Nanoseconds, or the number of an option.
  std::int64_t value = 0;
  // Finds the same question in a run that has gone differently. It is not part of a token.
  std::uint64_t likeness = 0;

  friend bool operator==(const Answer&, const Answer&) = default;
};

// Enough about a run's steps to tell whether another run asks the same.
struct Fingerprint {
  std::uint32_t steps = 0;
  // After steps 1, 2, 4, 8 and so on, and after the last.
  std::vector<std::uint8_t> checksums;

  friend bool operator==(const Fingerprint&, const Fingerprint&) = default;
};

// All that a run depends on.
struct Schedule {
  // Fixes the start time, randomness, the pid, temporary names and ports.
  std::uint64_t seed = 0;
  Duration slack = kDefaultSlack;
  // In the order of the run.
  std::vector<Answer> answers;
  // If there is one, the answers are rolled from it and the seed instead.
  std::optional<std::uint64_t> roll;
  std::optional<Fingerprint> fingerprint;

  friend bool operator==(const Schedule&, const Schedule&) = default;
};

// Leads a run along a path that the exhaustive search has worked out. Past its end the order is the default.
struct Route {
  // For each step but the choice of an agent: an option, or the time at which the delay should end.
  std::vector<std::int64_t> targets;
  // Whose each turn is.
  std::vector<loop::Id> agents;
  // Each frame arrives as soon as it is requested, also past the end.
  bool hurries_frames = false;
};

// What a run is asked to do.
struct Plan {
  Schedule schedule;
  Route route;
  // The answers go to questions of the same likeness, wherever those come.
  bool is_loose = false;
  // Whether to keep what the exhaustive search needs.
  bool keeps_moments = false;
  // Whether to put the run into words.
  bool is_narrated = false;
};

}  // namespace gyre::explore
