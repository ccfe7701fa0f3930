#pragma once

#include <stdexcept>
#include <string>
#include <string_view>

#include "explore/schedule.h"

namespace gyre::explore {

struct MalformedToken : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// docs/explore.md gives the format.
std::string write_token(const Schedule& schedule);
Schedule read_token(std::string_view token);

}  // namespace gyre::explore
