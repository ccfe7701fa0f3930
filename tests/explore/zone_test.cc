#include "explore/zone.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <random>

namespace gyre::explore {
namespace {

constexpr std::int64_t kStep = kMillisecond / 2;
constexpr std::int64_t kSteps = 8;

using Times = std::vector<std::int64_t>;

std::vector<Times> all_solutions(const std::vector<Constraint>& constraints, const std::vector<bool>& is_whole) {
  std::vector<Times> solutions;
  for (std::int64_t code = 0; code < kSteps * kSteps * kSteps; ++code) {
    const Times times{0, code % kSteps * kStep, code / kSteps % kSteps * kStep, code / kSteps / kSteps * kStep};
    const auto at = [&](Instant instant) { return times[instant.variable] + instant.offset; };
    bool fits =
        std::ranges::all_of(constraints, [&](const Constraint& rule) { return at(rule.earlier) <= at(rule.later); });
    for (std::size_t index = 0; index < times.size(); ++index)
      fits &= !is_whole[index] || times[index] % kMillisecond == 0;
    if (fits) solutions.push_back(times);
  }
  return solutions;
}

TEST(Zone, AgreesWithTryingEveryTime) {
  std::mt19937 random(1);  // NOLINT(bugprone-random-generator-seed): a failure must repeat.
  for (int round = 0; round < 1000; ++round) {
    const std::vector<bool> is_whole{true, random() % 2 == 0, random() % 2 == 0, false};
    std::vector<Constraint> constraints;
    for (Variable variable = 1; variable < 4; ++variable) {
      constraints.push_back({{0}, {variable}});
      constraints.push_back({{variable}, {0, (kSteps - 1) * kStep}});
    }
    for (int count = 0; count < 4; ++count) {
      const auto offset = (static_cast<std::int64_t>(random() % 7) - 3) * kStep;
      constraints.push_back({{static_cast<Variable>(random() % 4), offset}, {static_cast<Variable>(random() % 4)}});
    }
    const std::vector<Times> solutions = all_solutions(constraints, is_whole);
    const std::optional<Times> least = solve(constraints, is_whole);
    ASSERT_EQ(least.has_value(), !solutions.empty());
    if (!least) continue;
    EXPECT_EQ(*least, solutions.front());

    Zone zone;
    for (Variable variable = 0; variable < 4; ++variable) zone.add(variable, is_whole[variable]);
    for (const Constraint& constraint : constraints) zone.impose(constraint);
    zone.keep_only(std::array<Variable, 2>{1, 3});
    for (const Times& times : solutions) EXPECT_LE(times[3] - times[1], zone.most_between({1}, {3}));
  }
}

}  // namespace
}  // namespace gyre::explore
