#pragma once

#include <string>

#include "explore/run.h"

namespace gyre::explore {

// Between two runs of one schedule. Empty if there is none.
std::string first_difference(const Run& first, const Run& second);

// Where a narrated run that fails first does something else than one that passes.
std::string departure(const Run& failing, const Run& passing);

}  // namespace gyre::explore
