#pragma once

#include "engine/errors.h"
#include "world/refused.h"

namespace gyre::host {

// Turns what the world refuses into a JavaScript error. refusal.js mirrors the code.
template <typename Call>
auto unless_refused(Call call) {
  try {
    return call();
  } catch (const world::Refused& refusal) {
    throw engine::ScriptError{.message = refusal.what(), .code = "ERR_GYRE_SIMULATED"};
  }
}

}  // namespace gyre::host
