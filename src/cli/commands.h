#pragma once

#include <string>
#include <vector>

namespace gyre::cli {

// Each command gets what follows its name on the command line.
using Arguments = std::vector<std::string>;

[[noreturn]] void run(const Arguments& arguments);
[[noreturn]] void serve(const Arguments& arguments);

}  // namespace gyre::cli
