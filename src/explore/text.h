#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace gyre::explore {

// A last piece needs no terminator.
std::vector<std::string_view> split(std::string_view text, char terminator = '\n');

// The line with no colours, with each duration such as "12.5ms" as "#", and with none in brackets at its end.
std::string without_durations(std::string_view line);

// As one word for a POSIX shell.
std::string shell_quoted(std::string_view word);

// With control characters spelled out, so that it cannot steer a terminal, and cut off if it is long.
std::string printable(std::string_view line);

}  // namespace gyre::explore
