#pragma once

#include <string_view>

namespace gyre::cli {

inline constexpr int kFailure = 1;
inline constexpr int kUsageError = 2;
inline constexpr int kLimitReached = 3;

// Ends the process at once. Output is never buffered, so nothing is lost.
[[noreturn]] void exit_now(int code);
// Writes "gyre: MESSAGE" to standard error. It allocates nothing.
void report(std::string_view message);
// Both.
[[noreturn]] void fail(int code, std::string_view message);

}  // namespace gyre::cli
