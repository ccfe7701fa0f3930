#include "explore/outcomes.h"

#include "explore/hash.h"
#include "explore/text.h"
#include "explore/token.h"

namespace gyre::explore {
namespace {

std::uint64_t hash_of(std::string_view text) { return std::hash<std::string_view>()(text); }

// A long list of answers makes a longer token than the roll that they came from.
std::string shortest_token(const Run& run, std::optional<std::uint64_t> roll) {
  constexpr std::size_t kLongestList = 6;
  if (!roll || (!run.schedule.roll && run.schedule.answers.size() <= kLongestList)) return write_token(run.schedule);
  return write_token({run.schedule.seed, run.schedule.slack, {}, roll, run.fingerprint});
}

std::size_t size_of(const Schedule& schedule) { return schedule.roll ? SIZE_MAX : schedule.answers.size(); }

}  // namespace

Outcomes::Outcomes(std::string default_output)
    : default_output_(std::move(default_output)),
      default_lines_(split(default_output_)),
      is_default_line_(default_lines_.begin(), default_lines_.end()) {
  for (const std::string_view line : default_lines_) default_line_by_mask_.emplace(without_durations(line), line);
}

// How much a run prints before it is stopped is a matter of real time, and so is the line where that happens.
std::uint64_t Outcomes::key_of(const Run& run) const {
  constexpr std::size_t kKindOfCause = 24;
  if (run.exit == kLimitReached && !run.stopped.empty()) return hash_of(run.stopped.substr(0, kKindOfCause));
  std::uint64_t key = mix(run.exit, hash_of(run.stopped));
  std::size_t place = 0;
  for (const std::string_view line : split(run.output)) {
    key = mix(key, run.has_read_clock ? key_of(line, place++) : hash_of(line));
  }
  return key;
}

// A line that differs from one of the default run's only in its durations counts as that one.
std::uint64_t Outcomes::key_of(std::string_view line, std::size_t place) const {
  if (is_default_line_.contains(line)) return hash_of(line);
  const std::string mask = without_durations(line);
  if (place < default_lines_.size() && without_durations(default_lines_[place]) == mask) {
    return hash_of(default_lines_[place]);
  }
  const auto alike = default_line_by_mask_.find(mask);
  return hash_of(alike != default_line_by_mask_.end() ? alike->second : mask);
}

void Outcomes::add(std::size_t number, Run run, std::optional<std::uint64_t> roll) {
  const std::uint64_t key = key_of(run);
  Outcome*& outcome = by_key_[key];
  if (outcome == nullptr) {
    outcome = &all_.emplace_back(Outcome{.key = key, .first_run = number});
    bytes_held_ += run.output.size() + run.errors.size() + (run.schedule.answers.size() * sizeof(Answer));
  }
  if (outcome->count++ > 0 && size_of(run.schedule) >= size_of(outcome->example.schedule)) return;
  outcome->token = shortest_token(run, roll);
  outcome->example = std::move(run);
}

}  // namespace gyre::explore
