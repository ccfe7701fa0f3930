#include "explore/zone.h"

#include <algorithm>

namespace gyre::explore {
namespace {

std::int64_t floor_to_millisecond(std::int64_t time) {
  return time - (((time % kMillisecond) + kMillisecond) % kMillisecond);
}

}  // namespace

// Bellman and Ford's relaxation, with rounding. Times only grow, so the first solution is the least. Each pass settles
// one more link of the longest chain of constraints, and rounding can send a chain round once more.
std::optional<std::vector<std::int64_t>> solve(std::span<const Constraint> constraints,
                                               const std::vector<bool>& is_whole) {
  std::vector<std::int64_t> times(is_whole.size());
  for (std::size_t pass = 0; pass <= 2 * times.size() && times[0] == 0; ++pass) {
    bool has_moved = false;
    for (const auto& [earlier, later] : constraints) {
      const std::int64_t least = times[earlier.variable] + earlier.offset - later.offset;
      if (times[later.variable] >= least) continue;
      times[later.variable] = is_whole[later.variable] ? -floor_to_millisecond(-least) : least;
      has_moved = true;
    }
    if (!has_moved) return times;
  }
  return std::nullopt;
}

void Zone::add(Variable variable, bool is_whole) {
  for (std::size_t other = 0; other < size_; ++other) most_[other][size_] = most_[size_][other] = kUnbounded;
  most_[size_][size_] = 0;
  is_whole_[size_] = is_whole;
  variables_[size_++] = variable;
}

void Zone::keep_only(std::span<const Variable> variables) {
  for (std::size_t slot = size_; slot-- > 0;) {
    if (std::ranges::find(variables, variables_[slot]) != variables.end()) continue;
    --size_;
    variables_[slot] = variables_[size_];
    is_whole_[slot] = is_whole_[size_];
    most_[slot] = most_[size_];
    for (std::size_t from = 0; from < size_; ++from) most_[from][slot] = most_[from][size_];
  }
}

void Zone::impose(Constraint constraint) {
  const std::size_t start = slot_of(constraint.later.variable);
  const std::size_t end = slot_of(constraint.earlier.variable);
  const std::int64_t bound = tightened(start, end, constraint.later.offset - constraint.earlier.offset);
  if (bound >= most_[start][end]) return;
  for (std::size_t from = 0; from < size_; ++from) {
    if (most_[from][start] == kUnbounded) continue;
    for (std::size_t to = 0; to < size_; ++to) {
      if (most_[end][to] == kUnbounded) continue;
      most_[from][to] = std::min(most_[from][to], tightened(from, to, most_[from][start] + bound + most_[end][to]));
    }
  }
}

std::int64_t Zone::most_between(Instant from, Instant to) const {
  return most_[slot_of(from.variable)][slot_of(to.variable)] + to.offset - from.offset;
}

std::size_t Zone::slot_of(Variable variable) const {
  return std::ranges::find(std::span(variables_).first(size_), variable) - std::span(variables_).first(size_).begin();
}

std::int64_t Zone::tightened(std::size_t from, std::size_t to, std::int64_t bound) const {
  return is_whole_[from] && is_whole_[to] ? floor_to_millisecond(bound) : bound;
}

}  // namespace gyre::explore
