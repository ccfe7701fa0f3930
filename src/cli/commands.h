#pragma once

#include <string>
#include <vector>

namespace gyre::cli {

// Each command gets what follows its name on the command line.
using Arguments = std::vector<std::string>;

[[noreturn]] void run(const Arguments& arguments);
[[noreturn]] void explain(const Arguments& arguments);
[[noreturn]] void compare(const Arguments& arguments);
[[noreturn]] void explore_orders(const Arguments& arguments);
[[noreturn]] void serve(const Arguments& arguments);
// Not for users: `--tab` starts gyre again as a renderer or as the network process.
[[noreturn]] void child_process(const std::string& type);

}  // namespace gyre::cli
