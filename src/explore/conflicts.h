#pragma once

#include <cstddef>
#include <span>

#include "explore/moment.h"

namespace gyre::explore {

// How many of a run's moments come before the point from which it no longer matters which agent runs when.
std::size_t moments_of_contention(std::span<const Moment> moments);

// Whether the program could tell when a frame came.
bool sees_frames(std::span<const Moment> moments);

}  // namespace gyre::explore
