#pragma once

#include <v8.h>

#include <optional>

#include "engine/agent.h"

namespace gyre::engine {

// JavaScript names a context by its global object. None means the Agent's own.
using ContextName = std::optional<v8::Local<v8::Object>>;

v8::Local<v8::Context> find_context(Agent& agent, ContextName global);

}  // namespace gyre::engine
