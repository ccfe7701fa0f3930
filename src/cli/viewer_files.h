#pragma once

#include <string_view>

namespace gyre::cli {

// What viewer/build/bundle.ts wrote: a page that lacks only its data, and the program that serves the playground.
std::string_view viewer_page();
std::string_view playground_server();

}  // namespace gyre::cli
