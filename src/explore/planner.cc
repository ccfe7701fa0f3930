#include "explore/planner.h"

#include <utility>

namespace gyre::explore {
namespace {

// Random schedules meet most races in a few runs, so they have the larger share at first, and if the tree is
// incomplete.
bool is_for_tree(std::size_t number, bool can_exhaust) {
  constexpr std::size_t kOpening = 16;
  return number <= kOpening || !can_exhaust ? number % 4 == 1 : number % 8 != 0;
}

}  // namespace

Planner::Planner(const Run& first, bool prunes)
    : base_(first.schedule),
      tree_(first.moments, base_.slack, prunes),
      readings_(first.readings.begin(), first.readings.end()),
      draws_randomness_(first.has_drawn_randomness) {}

// The tree learns from a run only when it must, and not when the run happens to end.
std::optional<Plan> Planner::next() {
  while (!lessons_.empty() && lessons_.begin()->first + kLookAhead <= last_number_) {
    if (!learn_from_oldest()) return std::nullopt;
  }
  const bool may_have_branches = tree_.branches_left() > 0 || tree_.awaits_runs();
  if (may_have_branches && !is_for_tree(last_number_ + 1, tree_.is_thorough())) return random_plan();

  std::optional<Route> route;
  while (!(route = tree_.take_branch()) && tree_.awaits_runs()) {
    if (!learn_from_oldest()) return std::nullopt;
  }
  if (route) {
    lessons_[++last_number_] = std::nullopt;
    return Plan{.schedule = base_, .route = *std::move(route), .keeps_moments = true};
  }
  if (!tree_.is_thorough() || draws_randomness_) return random_plan();
  is_exhausted_ = readings_.empty();
  if (is_exhausted_) return std::nullopt;

  Plan plan{.schedule = base_, .is_loose = true};
  plan.schedule.answers = {readings_.front()};
  readings_.pop_front();
  ++last_number_;
  return plan;
}

// Another seed also changes the pid, temporary names and ports, which would only multiply the outcomes of a program
// that has no use for randomness.
Plan Planner::random_plan() {
  Plan plan{.schedule = base_};
  plan.schedule.roll = rolls_++;
  if (draws_randomness_) plan.schedule.seed += rolls_;
  ++last_number_;
  return plan;
}

void Planner::learn(std::size_t number, Run& run) {
  lessons_[number] = Run{.has_drawn_randomness = run.has_drawn_randomness, .moments = std::exchange(run.moments, {})};
}

bool Planner::learn_from_oldest() {
  const std::optional<Run>& run = lessons_.begin()->second;
  if (!run) return false;
  draws_randomness_ |= run->has_drawn_randomness;
  tree_.learn(run->moments);
  lessons_.erase(lessons_.begin());
  return true;
}

}  // namespace gyre::explore
