#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "explore/moment.h"
#include "explore/zone.h"

namespace gyre::explore {

// One way for a decision to go.
struct Alternative {
  // The same in every run that comes to this decision.
  std::uint64_t name = 0;
  // What the times must meet for it.
  std::vector<Constraint> constraints;
  // What the Route must say for it, if it is picked.
  std::optional<std::int64_t> option;
  std::optional<loop::Id> agent;
};

// Two runs with the same key have run the same callbacks and await the same events. If the bounds of one also lie
// within those of the other, it can do nothing that the other cannot.
struct State {
  std::uint64_t key = 0;
  // For each pair of the times that still matter, the most microseconds from one to the other.
  std::vector<std::int32_t> bounds;

  [[nodiscard]] bool lies_within(const std::vector<std::int32_t>& other) const;
};

// A place where a run compared two times, or picked an option.
struct Decision {
  std::uint64_t identity = 0;
  // The name of the alternative that the run took.
  std::uint64_t taken = 0;
  // The others, but for those that plainly cannot be met.
  std::vector<Alternative> others;
  // The others lead to the same outcomes.
  bool is_indifferent = false;
  std::optional<State> state;
  // How much of the Course comes before.
  std::size_t constraints = 0;
  std::size_t variables = 0;
  std::size_t targets = 0;
  std::size_t agents = 0;
};

// What it takes to repeat any first part of a run's decisions.
struct Course {
  std::vector<Constraint> constraints;
  std::vector<bool> is_whole;
  // For a picked option, the variable is zero.
  std::vector<Instant> targets;
  std::vector<loop::Id> agents;

  // The least delays that come to `decision` and then take `alternative`, if any do.
  [[nodiscard]] std::optional<Route> route_to(const Decision& decision, const Alternative& alternative) const;
};

// A run as a row of decisions. Delays are continuous, but all that make the same decisions give the same order.
struct Path {
  std::vector<Decision> decisions;
  Course course;
  // False if the run was too large, or depended on the clock in other ways.
  bool is_whole_story = true;
};

struct Tracing {
  Duration slack;
  bool prunes = true;
  // As in the run's Route.
  bool hurries_frames = false;
  // Only the decisions from this one on get a State.
  std::size_t first_new = 0;
};

Path trace_path(std::span<const Moment> moments, const Tracing& tracing);

}  // namespace gyre::explore
