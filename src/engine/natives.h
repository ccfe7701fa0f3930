#pragma once

#include "engine/binding.h"

namespace gyre::engine {

NativeModule value_natives();
NativeModule script_natives();
NativeModule promise_natives();
NativeModule structured_clone_natives();

}  // namespace gyre::engine
