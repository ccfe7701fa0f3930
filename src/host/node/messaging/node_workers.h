#pragma once

#include <memory>

#include "host/common/threads/threads.h"
#include "host/node/node_host.h"
#include "loop/node_loop.h"

namespace gyre::host {

// Leads other threads' messages to the loop's ports.
PostOffice::Door door_to(loop::NodeLoop& loop, loop::Reactor& reactor);

// A worker follows the same rules as `parent`. Its settings are its variables, or nothing to share `environment`.
Threads::BodyMaker workers_of(const NodeProgram& parent, engine::Agent& agent,
                              std::shared_ptr<Environment> environment);

}  // namespace gyre::host
