#pragma once

#include <vector>

#include "engine/binding.h"

namespace gyre::host {

inline std::vector<engine::NativeModule> net_natives() { return {}; }

}  // namespace gyre::host
