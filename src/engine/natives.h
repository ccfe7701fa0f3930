#pragma once

#include "engine/binding.h"

namespace gyre::engine {

NativeModule value_natives();
NativeModule context_natives();
NativeModule heap_natives();
NativeModule script_natives();
NativeModule serializer_natives();
NativeModule probe_natives();
NativeModule promise_natives();
NativeModule structured_clone_natives();

}  // namespace gyre::engine
