#pragma once

#include <string>
#include <vector>

namespace gyre::cli {

// `gyre [run] [OPTIONS] FILE [ARGS...]`. `arguments` are those after the command's name.
[[noreturn]] void run(const std::vector<std::string>& arguments);

}  // namespace gyre::cli
