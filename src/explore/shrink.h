#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "explore/schedule.h"

namespace gyre::explore {

// Runs the program with these answers. If the outcome is the one that is wanted, returns the answers that were given.
using Attempt = std::function<std::optional<std::vector<Answer>>(const std::vector<Answer>& answers)>;

// As few of `answers` as give the outcome, each with its least delay in whole milliseconds.
std::vector<Answer> shrink(std::vector<Answer> answers, Duration slack, const Attempt& attempt);

}  // namespace gyre::explore
