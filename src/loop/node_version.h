#pragma once

#include <cstdint>

namespace gyre::loop {

// Whose rules a NodeLoop follows: Node 26 on libuv 1.52, or Node 10.22 on libuv 1.39.
enum class NodeVersion : std::uint8_t { Current, Node10 };

}  // namespace gyre::loop
