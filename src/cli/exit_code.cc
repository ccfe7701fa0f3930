#include "cli/exit_code.h"

#include <cstdio>
#include <cstdlib>

namespace gyre::cli {

void exit_now(int code) { std::quick_exit(code); }

void fail(int code, std::string_view message) {
  std::fprintf(stderr, "gyre: %.*s\n", static_cast<int>(message.size()), message.data());
  exit_now(code);
}

}  // namespace gyre::cli
