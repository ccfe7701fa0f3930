#pragma once

#include "trace/waiting.h"

namespace gyre::trace {

// Given the jobs that have run so far, what delay would let another go before this one, which is about to start. No
// value means that none would, so where that is unsure it names one.
std::optional<Note> find_rival(const Trace& trace, const Waiting& waiting, Index job);

}  // namespace gyre::trace
