#pragma once

#include <vector>

#include "engine/binding.h"

namespace gyre::host {

engine::NativeModule child_natives();
engine::NativeModule http_parser_natives();
engine::NativeModule name_natives();
engine::NativeModule socket_natives();
engine::NativeModule terminal_natives();
engine::NativeModule tls_context_natives();
engine::NativeModule tls_session_natives();

inline std::vector<engine::NativeModule> net_natives() {
  return {child_natives(),    http_parser_natives(), name_natives(),       socket_natives(),
          terminal_natives(), tls_context_natives(), tls_session_natives()};
}

}  // namespace gyre::host
