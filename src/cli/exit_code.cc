#include "cli/exit_code.h"

#include <cstdio>
#include <cstdlib>

namespace gyre::cli {

void exit_now(int code) { std::quick_exit(code); }

void report(std::string_view message) {
  std::fprintf(stderr, "gyre: %.*s\n", static_cast<int>(message.size()), message.data());
}

void fail(int code, std::string_view message) {
  report(message);
  exit_now(code);
}

}  // namespace gyre::cli
