#pragma once

#include <deque>
#include <map>
#include <optional>

#include "explore/order_tree.h"
#include "explore/run.h"

namespace gyre::explore {

// Says what each run of a search is to do. The plan for a number is the same however many runs are under way at once,
// and in every shard.
class Planner {
 public:
  // No more than this many numbers are under way at once.
  static constexpr std::size_t kLookAhead = 64;

  // `first` is the default run, which is number 1.
  Planner(const Run& first, bool prunes);

  // The plan for the next number. No value if it depends on a run that is under way, or if the search is exhausted.
  std::optional<Plan> next();
  [[nodiscard]] std::size_t last_number() const { return last_number_; }
  // Takes the run of each plan that keeps its moments.
  void learn(std::size_t number, Run& run);
  [[nodiscard]] bool is_exhausted() const { return is_exhausted_; }

 private:
  bool learn_from_oldest();
  Plan random_plan();

  Schedule base_;
  OrderTree tree_;
  // A clock reading can be anything, so each that the default run made is only tried at its latest.
  std::deque<Answer> readings_;
  // The runs of branches that the tree has not learned from yet.
  std::map<std::size_t, std::optional<Run>> lessons_;
  bool draws_randomness_;
  std::size_t last_number_ = 1;
  std::uint64_t rolls_ = 0;
  bool is_exhausted_ = false;
};

}  // namespace gyre::explore
