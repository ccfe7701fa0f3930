#pragma once

#include <string>

#include "explore/report.h"

namespace gyre::cli {

// The viewer with the outcomes of a search. It gets their steps by explaining each schedule in a child process.
std::string outcomes_page(const explore::Findings& findings, const explore::Invocation& invocation);

}  // namespace gyre::cli
