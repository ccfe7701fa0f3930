#pragma once

#include <deque>
#include <memory>
#include <optional>
#include <unordered_map>

#include "explore/path.h"

namespace gyre::explore {

// The exhaustive search. Each run leaves a branch for every other way that one of its decisions could have gone.
// Branches are taken oldest first, so orders that need few delays come early.
class OrderTree {
 public:
  OrderTree(std::vector<Moment> default_run, Duration slack, bool prunes);

  // No value if no branch is left for now.
  std::optional<Route> take_branch();
  // Learns from the run of each branch, in the order that they were taken.
  void learn(std::span<const Moment> moments);

  // Whether runs of branches are still to be learned from.
  [[nodiscard]] bool awaits_runs() const { return !taken_.empty(); }
  // False once an order may have been missed.
  [[nodiscard]] bool is_thorough() const { return is_thorough_; }
  [[nodiscard]] std::size_t branches_left() const { return branches_.size(); }

 private:
  // The decisions that a branch is meant to make, as their identities and the names of their alternatives.
  using Steps = std::vector<std::pair<std::uint64_t, std::uint64_t>>;

  struct Branch {
    // Null for a run that is to be the root.
    std::shared_ptr<const Course> course;
    Decision decision;
    Alternative alternative;
    // The goal is the first `depth` of `steps`, and then `last`.
    std::shared_ptr<const Steps> steps;
    std::size_t depth = 0;
    Steps::value_type last;
    int setbacks = 0;
    // Of a branch that is tried again: where the last try left the goal.
    std::optional<std::size_t> strayed_at;
    bool hurries_frames = false;
  };

  void start_from_default_run();
  bool has_arrived(const Branch& branch, Path& path);
  void grow(Path path, std::size_t first_new);
  [[nodiscard]] bool is_known(const State& state) const;
  void give_up();

  std::vector<Moment> default_run_;
  Tracing tracing_;
  std::deque<Branch> branches_;
  std::deque<Branch> taken_;
  std::unordered_multimap<std::uint64_t, std::vector<std::int32_t>> states_;
  std::size_t bounds_held_ = 0;
  std::size_t runs_ = 0;
  bool is_thorough_ = true;
  bool has_given_up_ = false;
};

}  // namespace gyre::explore
