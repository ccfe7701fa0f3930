#pragma once

#include <string_view>

#include "world/links/link.h"

namespace gyre::world {

// A child's command line is `gyre --process-type=TYPE SUBJECTS...`.
inline constexpr std::string_view kProcessTypeOption = "--process-type=";

// Runs this program again, as a child. Only the main thread may call this. Throws std::system_error.
std::unique_ptr<Link> launch_process(const Role& role);

// The child's end, or null if `launch_process` did not start this process. From now on it cannot outlive its parent.
std::unique_ptr<Link> link_to_parent_process();

}  // namespace gyre::world
