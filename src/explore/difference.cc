#include "explore/difference.h"

#include <algorithm>
#include <format>

#include "explore/text.h"

namespace gyre::explore {
namespace {

struct Difference {
  // Counted from 1.
  std::size_t place;
  std::string first;
  std::string second;
};

template <typename Items>
std::optional<Difference> compare(const Items& first, const Items& second, std::string_view quote) {
  const auto [in_first, in_second] = std::ranges::mismatch(first, second);
  if (in_first == first.end() && in_second == second.end()) return std::nullopt;
  const auto show = [&](auto item, auto end) {
    return item == end ? "nothing" : std::format("{0}{1}{0}", quote, printable(*item));
  };
  return Difference{static_cast<std::size_t>(in_first - first.begin()) + 1, show(in_first, first.end()),
                    show(in_second, second.end())};
}

}  // namespace

std::string first_difference(const Run& first, const Run& second) {
  if (const auto callback = compare(first.callbacks, second.callbacks, ""); callback && !first.callbacks.empty()) {
    return std::format("callback {} was {}, and then {}", callback->place, callback->first, callback->second);
  }
  if (const auto line = compare(split(first.output), split(second.output), "\"")) {
    return std::format("line {} of its output was {}, and then {}", line->place, line->first, line->second);
  }
  if (first.exit != second.exit) return std::format("it exited with {}, and then with {}", first.exit, second.exit);
  return first.fingerprint == second.fingerprint ? "" : "it started other timers or operations";
}

std::string departure(const Run& failing, const Run& passing) {
  if (failing.callbacks.empty()) return {};
  const auto callback = compare(failing.callbacks, passing.callbacks, "");
  const auto line = compare(split(failing.output), split(passing.output), "\"");
  // One that ends early has only come to its failure.
  if (callback && callback->place <= failing.callbacks.size()) {
    return std::format("callback {} is {}, where a passing run has {}", callback->place, callback->first,
                       callback->second);
  }
  if (line)
    return std::format("line {} of the output is {}, where a passing run has {}", line->place, line->first,
                       line->second);
  return "the same callbacks run in the same order, so they see other files, times or random numbers";
}

}  // namespace gyre::explore
