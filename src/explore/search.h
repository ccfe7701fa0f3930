#pragma once

#include <cstddef>
#include <deque>
#include <functional>
#include <optional>
#include <string>

#include "explore/outcomes.h"
#include "explore/pool.h"

namespace gyre::explore {

// Why a search has ended.
enum class End : std::uint8_t { Exhausted, Runs, Time, Interrupted, TooMuchOutput };

struct Findings {
  std::size_t runs = 0;
  End end = End::Runs;
  std::deque<Outcome> outcomes;
  // Where two runs of one schedule first differed, if they did.
  std::string unrepeatable;

  [[nodiscard]] bool is_exhausted() const { return end == End::Exhausted && unrepeatable.empty(); }
};

struct Progress {
  std::size_t runs = 0;
  std::size_t outcomes = 0;
  std::size_t failing_outcomes = 0;
  bool is_shrinking = false;
};

struct SearchSettings {
  // Its seed and slack.
  Schedule base;
  std::size_t runs = SIZE_MAX;
  std::optional<Duration> time;
  // The processor time that one run may take. With no value, it follows from that of the default run.
  std::optional<Duration> run_limit;
  // This search counts the runs whose number leaves `shard` when divided by `shards`.
  std::size_t shard = 0;
  std::size_t shards = 1;
  bool prunes = true;
  // Called often. Returns false to end the search.
  std::function<bool(const Progress&)> goes_on;
  // Sees the default run before any other starts.
  std::function<void(const Run&)> check_first;
};

Findings search(Pool& pool, const SearchSettings& settings);

}  // namespace gyre::explore
