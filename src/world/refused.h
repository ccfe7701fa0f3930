#pragma once

#include <stdexcept>

namespace gyre::world {

// The world does not allow what the program asked for. The message tells the user why, and what to do.
struct Refused : std::runtime_error {
  using std::runtime_error::runtime_error;
};

}  // namespace gyre::world
