#pragma once

#include <string>
#include <vector>

#include "explore/moment.h"
#include "explore/schedule.h"

namespace gyre::explore {

inline constexpr int kLimitReached = 3;

// What came of a Plan.
struct Run {
  int exit = 0;
  // Why the program did not come to an end of its own, if it did not.
  std::string stopped;
  std::string output;
  std::string errors;
  // The answers that were given, as a list if it is known in full.
  Schedule schedule;
  // No value if the run was stopped.
  std::optional<Fingerprint> fingerprint;
  bool has_read_clock = false;
  bool has_drawn_randomness = false;
  Duration processor_time{};

  // If the Plan has asked for them.
  std::vector<Moment> moments;
  std::vector<Answer> readings;
  std::vector<std::string> needs;
  std::vector<std::string> callbacks;
};

}  // namespace gyre::explore
