#pragma once

#include <string_view>

namespace gyre::cli {

// The library's archive with its snapshots and code caches, as tools/build_image.cc wrote it.
std::string_view embedded_image();

}  // namespace gyre::cli
