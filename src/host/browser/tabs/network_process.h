#pragma once

#include "world/links/link.h"

namespace gyre::host {

// Loads what the tabs ask for, from their sites or from servers, until the link is closed.
void run_network_process(world::World& world, world::Link& browser);

}  // namespace gyre::host
