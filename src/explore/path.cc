#include "explore/path.h"

#include <algorithm>

namespace gyre::explore {
namespace {

// The fixed costs of turns and polls make bounds differ by this much without changing an order.
constexpr std::int32_t kToleranceInMicroseconds = 500;

}  // namespace

bool State::lies_within(const std::vector<std::int32_t>& other) const {
  return std::ranges::equal(bounds, other, [](std::int32_t own, std::int32_t outer) {
    return own <= outer || (own <= outer + kToleranceInMicroseconds && (own < 0 || outer > 0));
  });
}

std::optional<Route> Course::route_to(const Decision& decision, const Alternative& alternative) const {
  const auto first = [](const auto& items, std::size_t count) {
    return std::decay_t<decltype(items)>(items.begin(), items.begin() + static_cast<std::ptrdiff_t>(count));
  };
  std::vector<Constraint> all = first(constraints, decision.constraints);
  all.insert(all.end(), alternative.constraints.begin(), alternative.constraints.end());
  const auto times = solve(all, first(is_whole, decision.variables));
  if (!times) return std::nullopt;

  Route route{.agents = first(agents, decision.agents)};
  for (const Instant target : std::span(targets).first(decision.targets)) {
    route.targets.push_back((*times)[target.variable] + target.offset);
  }
  if (alternative.option) route.targets.push_back(*alternative.option);
  if (alternative.agent) route.agents.push_back(*alternative.agent);
  return route;
}

}  // namespace gyre::explore
