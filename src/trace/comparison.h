#pragma once

#include <string>
#include <vector>

#include "trace/writers.h"

namespace gyre::trace {

// What `compare` needs of one run, as text that can cross from the process that made it.
std::string summarize(const Trace& trace);

// The outputs side by side, and where each host first differs from the first one, and why.
std::string compare(const std::vector<std::string>& summaries, TextStyle style);

}  // namespace gyre::trace
