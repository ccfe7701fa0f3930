#include "explore/search.h"

#include <algorithm>
#include <format>
#include <map>
#include <utility>

#include "explore/difference.h"
#include "explore/planner.h"
#include "explore/shrink.h"
#include "explore/token.h"

namespace gyre::explore {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

constexpr Duration kFirstRunLimit = 10s;
constexpr Duration kLeastRunLimit = 1s;
constexpr int kRunLimitInFirstRuns = 10;
constexpr std::size_t kMostBytesHeld = std::size_t{256} << 20U;
constexpr std::size_t kMostFailuresShrunk = 5;
constexpr std::size_t kMostAttempts = 400;
constexpr std::size_t kLongestList = 40;
// In processor time, so that a busy machine gives the same token.
constexpr Duration kLongestShrinking = 15s;
// A run that is stopped takes its whole limit, and then a new process.
constexpr Duration kCostOfStoppedRun = 3s;

class Search {
 public:
  Search(Pool& pool, const SearchSettings& settings)
      : pool_(pool), settings_(settings), run_limit_(settings.run_limit.value_or(kFirstRunLimit)) {}

  Findings run() && {
    std::optional<Run> first = run_alone({.schedule = settings_.base, .keeps_moments = true, .is_narrated = true});
    if (!first) return std::move(findings_);
    settings_.check_first(*first);
    run_limit_ = settings_.run_limit.value_or(std::max(kLeastRunLimit, first->processor_time * kRunLimitInFirstRuns));
    Outcomes outcomes(first->output);
    Planner planner(*first, settings_.prunes);
    if (is_own(1)) count(outcomes, 1, *first, std::nullopt);
    if (first->stopped.empty()) repeat(*first);
    run_plans(planner, outcomes);
    pool_.abandon_runs();
    explain_failures(outcomes, *first);
    findings_.outcomes = std::move(outcomes.all());
    return std::move(findings_);
  }

 private:
  struct UnderWay {
    std::optional<std::uint64_t> roll;
    bool teaches = false;
    std::optional<Run> run;
  };

  [[nodiscard]] bool is_own(std::size_t number) const { return number % settings_.shards == settings_.shard; }

  bool goes_on() {
    if (!settings_.goes_on(progress_)) findings_.end = End::Interrupted;
    return findings_.end != End::Interrupted;
  }

  std::optional<Run> run_alone(const Plan& plan) {
    pool_.start(0, plan, run_limit_);
    while (goes_on()) {
      if (auto ended = pool_.collect()) return std::move(ended->second);
    }
    pool_.abandon_runs();
    return std::nullopt;
  }

  // Returns the narrated run.
  std::optional<Run> repeat(const Run& run) {
    std::optional<Run> again = run_alone({.schedule = run.schedule, .is_narrated = true});
    if (again && findings_.unrepeatable.empty() && run.stopped.empty()) {
      findings_.unrepeatable = first_difference(run, *again);
    }
    return again;
  }

  void count(Outcomes& outcomes, std::size_t number, Run run, std::optional<std::uint64_t> roll) {
    run.moments = {};
    const bool fails = run.exit != 0;
    outcomes.add(number, std::move(run), roll);
    progress_.runs = ++findings_.runs;
    if (std::exchange(progress_.outcomes, outcomes.all().size()) < outcomes.all().size() && fails) {
      ++progress_.failing_outcomes;
    }
  }

  // Every shard makes the runs of the exhaustive search, since each plan of it follows from those before.
  void start_plans(Planner& planner) {
    while (pool_.has_room() && under_way_.size() < Planner::kLookAhead && planner.last_number() < settings_.runs) {
      const std::optional<Plan> plan = planner.next();
      if (!plan) return;
      if (!plan->keeps_moments && !is_own(planner.last_number())) continue;
      under_way_[planner.last_number()] = {plan->schedule.roll, plan->keeps_moments};
      pool_.start(planner.last_number(), *plan, run_limit_);
    }
  }

  void run_plans(Planner& planner, Outcomes& outcomes) {
    while (goes_on()) {
      start_plans(planner);
      if (under_way_.empty()) {
        if (!planner.is_exhausted()) planner.next();
        findings_.end = planner.is_exhausted() ? End::Exhausted : End::Runs;
        return;
      }
      if (settings_.time && Clock::now() - start_ >= *settings_.time) findings_.end = End::Time;
      if (outcomes.bytes_held() > kMostBytesHeld) findings_.end = End::TooMuchOutput;
      if (findings_.end != End::Runs) break;
      if (auto ended = pool_.collect()) {
        auto& [number, run] = *ended;
        if (under_way_[number].teaches) planner.learn(number, run);
        under_way_[number].run = std::move(run);
      }
      while (!under_way_.empty() && under_way_.begin()->second.run) count_oldest(outcomes);
    }
    while (!under_way_.empty()) count_oldest(outcomes);
  }

  void count_oldest(Outcomes& outcomes) {
    auto oldest = under_way_.extract(under_way_.begin());
    auto& [roll, teaches, run] = oldest.mapped();
    if (run && is_own(oldest.key())) count(outcomes, oldest.key(), *std::move(run), roll);
  }

  void explain_failures(Outcomes& outcomes, const Run& first) {
    progress_.is_shrinking = true;
    std::optional<Run> passing;
    if (first.exit == 0) passing = first;
    if (const auto found = std::ranges::find(outcomes.all(), false, &Outcome::fails);
        !passing && found != outcomes.all().end()) {
      passing = repeat(found->example);
    }
    std::size_t shrunk = 0;
    for (Outcome& outcome : outcomes.all()) {
      if (!outcome.fails() || shrunk++ >= kMostFailuresShrunk || !goes_on()) continue;
      if (outcome.first_run > 1) shrink_example(outcome, outcomes);
      if (passing) outcome.departure = departure(outcome.example, *passing);
    }
  }

  void shrink_example(Outcome& outcome, const Outcomes& outcomes) {
    Run& example = outcome.example;
    const Run found = example;
    Duration spent{};
    std::size_t attempts = 0;
    const Attempt attempt = [&](const std::vector<Answer>& answers) -> std::optional<std::vector<Answer>> {
      if (++attempts > kMostAttempts || spent > kLongestShrinking || !goes_on()) return std::nullopt;
      std::optional<Run> run =
          run_alone({.schedule = {example.schedule.seed, example.schedule.slack, answers}, .is_loose = true});
      if (run) spent += run->exit == kLimitReached && !run->stopped.empty() ? kCostOfStoppedRun : run->processor_time;
      if (!run || outcomes.key_of(*run) != outcome.key) return std::nullopt;
      example = *std::move(run);
      return example.schedule.answers;
    };
    if (example.schedule.roll) return;
    shrink(example.schedule.answers, example.schedule.slack, attempt);
    // A roll cannot be shrunk, so a list that is still long leaves the outcome as it was found.
    if (example.schedule.answers.size() > kLongestList) {
      example = found;
      return;
    }
    outcome.token = write_token(example.schedule);
    if (std::optional<Run> told = repeat(example); told && outcomes.key_of(*told) == outcome.key) {
      example = *std::move(told);
    }
  }

  Pool& pool_;
  const SearchSettings& settings_;
  Clock::time_point start_ = Clock::now();
  Duration run_limit_;
  Findings findings_;
  Progress progress_;
  // By number. A run is counted only after all before it.
  std::map<std::size_t, UnderWay> under_way_;
};

}  // namespace

Findings search(Pool& pool, const SearchSettings& settings) { return Search(pool, settings).run(); }

}  // namespace gyre::explore
