#pragma once

#include "world/links/link.h"

namespace gyre::world {

// It must return once its link is closed.
using AgentBody = std::function<void(World& world, Link& parent)>;

// Starts an agent of `world` in place of a process.
std::unique_ptr<Link> launch_agent(World& world, const std::string& name, AgentBody body);

}  // namespace gyre::world
