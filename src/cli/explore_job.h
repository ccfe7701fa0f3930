#pragma once

#include <functional>

#include "cli/program_options.h"
#include "explore/board.h"

namespace gyre::cli {

// Sets up one of a search's processes. The result runs the plan that is on the board.
std::function<void()> start_job(const ProgramOptions& options, explore::Board& board);

}  // namespace gyre::cli
