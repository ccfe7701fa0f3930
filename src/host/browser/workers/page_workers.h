#pragma once

#include <memory>
#include <string>

#include "host/browser/browser_host.h"
#include "host/common/threads/threads.h"
#include "loop/browser_loop.h"

namespace gyre::host {

// Leads other threads' messages to the loop, where a hang-up is one more task of its port.
PostOffice::Door door_to(loop::BrowserLoop& loop, loop::Reactor& reactor);

// A worker follows the same rules as `parent`, and has the same site and resources.
Threads::BodyMaker workers_of(const Page& parent, engine::Library& library, std::string site_root,
                              std::shared_ptr<MemoryResources> resources);

}  // namespace gyre::host
