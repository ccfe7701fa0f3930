#pragma once

#include <string>
#include <string_view>

namespace CLI {
class App;
}  // namespace CLI

namespace gyre::cli {

// What follows the options in a command's --help.
std::string help_footer(const CLI::App& app);

// Each ends the process with a usage error.
[[noreturn]] void reject(const CLI::App& app, const std::string& complaint);
// Names the options that may have been meant.
[[noreturn]] void reject_option(const CLI::App& app, const std::string& option);
// Returns unless `file` does not exist and looks like the name of a command.
void reject_if_meant_as_command(const std::string& file);

}  // namespace gyre::cli
