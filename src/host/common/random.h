#pragma once

#include "engine/convert.h"

namespace gyre::host {

// From the schedule's seed, if there is one. False if the system gives no random bytes.
bool fill_randomly(const engine::HeldBytes& into);

}  // namespace gyre::host
