#pragma once

#include <array>
#include <vector>

#include "engine/binding.h"
#include "host/browser/browser_host.h"
#include "host/node/node_host.h"

namespace gyre::host {

// One snapshot is built from each.
inline constexpr std::array kEntryModules{kNodeEntryModule, kBrowserEntryModule};

// A snapshot refers to natives by their place in this list, so building and running must use the same one.
std::vector<engine::NativeModule> all_natives();

}  // namespace gyre::host
