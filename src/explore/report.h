#pragma once

#include <string>
#include <vector>

#include "explore/search.h"

namespace gyre::explore {

// The parts of a command that runs the explored program again.
struct Invocation {
  std::string gyre;
  // The options that every command shares, FILE and ARGS.
  std::vector<std::string> arguments;

  // Ready for a shell. `command` is "run" or "explain".
  [[nodiscard]] std::string with_schedule(std::string_view command, const std::string& token) const;
};

// Such as "1 run" or "12 runs".
std::string counted(std::size_t count, std::string_view noun);

std::string text_report(const Findings& findings, const Invocation& invocation);
std::string json_report(const Findings& findings, const Invocation& invocation);

}  // namespace gyre::explore
