#pragma once

#include "engine/binding.h"

namespace gyre::host {

engine::NativeModule atomics_natives();
engine::NativeModule byte_natives();
engine::NativeModule random_natives();
engine::NativeModule time_natives();
engine::NativeModule unicode_natives();
engine::NativeModule url_natives();

}  // namespace gyre::host
