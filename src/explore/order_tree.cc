#include "explore/order_tree.h"

#include <algorithm>
#include <utility>

#include "explore/conflicts.h"

namespace gyre::explore {
namespace {

// Past these the program is not small, and random schedules are the better use of time.
constexpr std::size_t kMostBranchesLeft = 4000;
constexpr std::size_t kMostRuns = 20'000;
constexpr std::size_t kMostBoundsHeld = 4'000'000;
constexpr int kMostSetbacks = 3;

}  // namespace

// A frame that only paints would multiply a page's orders for nothing. So until a run can tell when its frames come,
// the search is of runs in which they come at once.
OrderTree::OrderTree(std::vector<Moment> default_run, Duration slack, bool prunes)
    : default_run_(std::move(default_run)), tracing_{slack, prunes} {
  const auto awaits_frame = [](const Moment& moment) { return moment.point == ChoicePoint::FrameArrival; };
  tracing_.hurries_frames = prunes && std::ranges::any_of(default_run_, awaits_frame) && !sees_frames(default_run_);
  if (tracing_.hurries_frames) {
    branches_.emplace_back();
  } else {
    start_from_default_run();
  }
}

void OrderTree::start_from_default_run() {
  tracing_.hurries_frames = false;
  tracing_.first_new = 0;
  branches_.clear();
  states_.clear();
  grow(trace_path(default_run_, tracing_), 0);
}

std::optional<Route> OrderTree::take_branch() {
  while (!branches_.empty()) {
    Branch branch = std::move(branches_.front());
    branches_.pop_front();
    if (auto route = branch.course ? branch.course->route_to(branch.decision, branch.alternative) : Route()) {
      route->hurries_frames = branch.hurries_frames = tracing_.hurries_frames;
      taken_.push_back(std::move(branch));
      return route;
    }
    // Another run has made these decisions, so there is a way that was not found.
    if (branch.strayed_at.value_or(branch.depth) < branch.depth) is_thorough_ = false;
  }
  return std::nullopt;
}

void OrderTree::learn(std::span<const Moment> moments) {
  const Branch branch = std::move(taken_.front());
  taken_.pop_front();
  if (has_given_up_ || branch.hurries_frames != tracing_.hurries_frames) return;
  if (branch.hurries_frames && sees_frames(moments)) {
    start_from_default_run();
    return;
  }

  ++runs_;
  tracing_.first_new = branch.course ? branch.depth + 1 : 0;
  Path path = trace_path(moments, tracing_);
  if (!branch.course || has_arrived(branch, path)) grow(std::move(path), tracing_.first_new);
}

// How long a callback takes can depend on when it runs, as in a busy-wait, and then a route misses. The run that
// strayed has shown the true durations, so the next try starts from it.
bool OrderTree::has_arrived(const Branch& branch, Path& path) {
  for (std::size_t depth = 0; depth <= branch.depth; ++depth) {
    const auto [identity, name] = depth < branch.depth ? (*branch.steps)[depth] : branch.last;
    if (depth == path.decisions.size() || path.decisions[depth].identity != identity) {
      is_thorough_ = false;
      return false;
    }
    Decision& decision = path.decisions[depth];
    if (decision.taken == name) continue;

    const auto wanted = std::ranges::find(decision.others, name, &Alternative::name);
    Branch again = branch;
    again.setbacks += branch.strayed_at && depth <= *branch.strayed_at ? 1 : 0;
    if (wanted == decision.others.end() || again.setbacks == kMostSetbacks) {
      is_thorough_ &= wanted == decision.others.end() && depth == branch.depth;
      return false;
    }
    again.course = std::make_shared<Course>(std::move(path.course));
    again.alternative = *wanted;
    again.decision = std::move(decision);
    again.strayed_at = depth;
    branches_.push_back(std::move(again));
    return false;
  }
  return true;
}

void OrderTree::grow(Path path, std::size_t first_new) {
  is_thorough_ &= path.is_whole_story;
  const auto course = std::make_shared<const Course>(std::move(path.course));
  const auto steps = std::make_shared<Steps>();
  for (const Decision& decision : path.decisions) steps->emplace_back(decision.identity, decision.taken);

  std::vector<State> new_states;
  for (std::size_t depth = first_new; depth < path.decisions.size(); ++depth) {
    Decision& decision = path.decisions[depth];
    if (decision.is_indifferent) decision.others.clear();
    if (std::optional<State> state = std::exchange(decision.state, std::nullopt); state && tracing_.prunes) {
      if (is_known(*state)) break;
      if (!decision.others.empty()) new_states.push_back(*std::move(state));
    }
    for (Alternative& other : std::exchange(decision.others, {})) {
      const std::uint64_t name = other.name;
      branches_.push_back({course, decision, std::move(other), steps, depth, {decision.identity, name}});
    }
  }
  for (State& state : new_states) {
    bounds_held_ += state.bounds.size();
    states_.emplace(state.key, std::move(state.bounds));
  }
  if (branches_.size() > kMostBranchesLeft || runs_ > kMostRuns || bounds_held_ > kMostBoundsHeld) give_up();
}

bool OrderTree::is_known(const State& state) const {
  const auto [first, last] = states_.equal_range(state.key);
  return std::any_of(first, last, [&](const auto& known) { return state.lies_within(known.second); });
}

void OrderTree::give_up() {
  has_given_up_ = true;
  is_thorough_ = false;
  branches_ = {};
  states_ = {};
}

}  // namespace gyre::explore
