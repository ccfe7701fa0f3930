#pragma once

#include <cstddef>
#include <deque>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "explore/run.h"

namespace gyre::explore {

// The runs that printed the same lines and ended in the same way.
struct Outcome {
  std::uint64_t key = 0;
  std::size_t count = 0;
  std::size_t first_run = 0;
  // The run that its token replays.
  Run example;
  std::string token;
  // Where the example first differs from a run that passes, if it fails.
  std::string departure;

  [[nodiscard]] bool fails() const { return example.exit != 0; }
};

class Outcomes {
 public:
  // The default run's lines tell printed durations from numbers that merely look like them.
  explicit Outcomes(std::string default_output);
  Outcomes(const Outcomes&) = delete;
  Outcomes& operator=(const Outcomes&) = delete;
  ~Outcomes() = default;

  [[nodiscard]] std::uint64_t key_of(const Run& run) const;
  // Runs must come in the order of their numbers. `roll` is that of the run's plan.
  void add(std::size_t number, Run run, std::optional<std::uint64_t> roll);

  // In the order that they were found.
  std::deque<Outcome>& all() { return all_; }
  [[nodiscard]] std::size_t bytes_held() const { return bytes_held_; }

 private:
  [[nodiscard]] std::uint64_t key_of(std::string_view line, std::size_t place) const;

  std::string default_output_;
  std::vector<std::string_view> default_lines_;
  std::unordered_set<std::string_view> is_default_line_;
  std::unordered_map<std::string, std::string_view> default_line_by_mask_;
  std::deque<Outcome> all_;
  std::unordered_map<std::uint64_t, Outcome*> by_key_;
  std::size_t bytes_held_ = 0;
};

}  // namespace gyre::explore
