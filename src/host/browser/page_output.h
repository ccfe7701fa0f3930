#pragma once

#include "engine/binding.h"

namespace gyre::host {

engine::NativeModule page_output_natives();

}  // namespace gyre::host
