#pragma once

#include <vector>

#include "engine/binding.h"

namespace gyre::host {

// All of those below, and the scheduler.
std::vector<engine::NativeModule> node_natives();

engine::NativeModule codec_natives();
engine::NativeModule commonjs_lexer_natives();
engine::NativeModule descriptor_natives();
engine::NativeModule digest_natives();
engine::NativeModule environment_natives();
engine::NativeModule file_natives();
engine::NativeModule process_natives();
engine::NativeModule system_natives();
engine::NativeModule watch_natives();

}  // namespace gyre::host
