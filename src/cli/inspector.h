#pragma once

#include "explore/conductor.h"

namespace gyre::cli {

// Looks at the stack of whichever agent is running.
explore::Inspector stack_inspector();

}  // namespace gyre::cli
