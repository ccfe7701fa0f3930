#include "explore/shrink.h"

#include <algorithm>
#include <numeric>

namespace gyre::explore {
namespace {

constexpr std::int64_t kMillisecond = 1'000'000;
// Merging tries every pair.
constexpr std::size_t kMostToMerge = 6;

class Shrinker {
 public:
  Shrinker(std::vector<Answer> answers, Duration slack, const Attempt& attempt)
      : best_(std::move(answers)), slack_(slack.count()), attempt_(attempt) {}

  std::vector<Answer> shrink() && {
    for (bool has_shrunk = true; has_shrunk;) {
      remove_runs_of_answers();
      const std::size_t size = best_.size();
      if (merge_two()) continue;
      for (std::size_t index = 0; index < best_.size(); ++index) lower(index);
      remove_runs_of_answers();
      has_shrunk = best_.size() < size;
    }
    return std::move(best_);
  }

 private:
  bool improves(const std::vector<Answer>& answers) {
    std::optional<std::vector<Answer>> given = attempt_(answers);
    if (!given) return false;
    best_ = *std::move(given);
    return true;
  }

  [[nodiscard]] std::vector<Answer> without(std::size_t start, std::size_t count) const {
    std::vector<Answer> rest = best_;
    rest.erase(rest.begin() + std::ssize(std::span(rest).first(start)),
               rest.begin() + std::ssize(std::span(rest).first(std::min(start + count, rest.size()))));
    return rest;
  }

  // Source: Zeller and Hildebrandt, delta debugging.
  void remove_runs_of_answers() {
    for (std::size_t count = best_.size(); count > 0; count = count == 1 ? 0 : (count + 1) / 2) {
      for (std::size_t start = 0; start < best_.size();) {
        if (!improves(without(start, count))) start += count;
      }
    }
  }

  // Delays in a row add up, so one may be able to do the work of two.
  bool merge_two() {
    if (best_.size() > kMostToMerge) return false;
    for (std::size_t kept = 0; kept < best_.size(); ++kept) {
      for (std::size_t removed = 0; removed < best_.size(); ++removed) {
        if (kept == removed || is_pick(best_[kept].point) || is_pick(best_[removed].point)) continue;
        std::vector<Answer> merged = without(removed, 1);
        Answer& sum = merged[kept < removed ? kept : kept - 1];
        sum.value = std::min(sum.value + std::abs(best_[removed].value), slack_);
        if (improves(merged)) return true;
      }
    }
    return false;
  }

  void lower(std::size_t index) {
    const Answer original = best_[index];
    if (is_pick(original.point)) return;
    const std::int64_t unit = original.value < 0 ? -kMillisecond : kMillisecond;
    const auto works = [&](std::int64_t milliseconds) {
      std::vector<Answer> lowered = best_;
      const auto found = std::ranges::find(lowered, original.likeness, &Answer::likeness);
      if (found == lowered.end()) return false;
      found->value = milliseconds * unit;
      return improves(lowered);
    };
    std::int64_t enough = (std::abs(original.value) + kMillisecond - 1) / kMillisecond;
    if (enough * unit != original.value) works(enough);
    for (std::int64_t too_little = 0; enough - too_little > 1;) {
      const std::int64_t middle = std::midpoint(too_little, enough);
      (works(middle) ? enough : too_little) = middle;
    }
  }

  std::vector<Answer> best_;
  std::int64_t slack_;
  const Attempt& attempt_;
};

}  // namespace

std::vector<Answer> shrink(std::vector<Answer> answers, Duration slack, const Attempt& attempt) {
  return Shrinker(std::move(answers), slack, attempt).shrink();
}

}  // namespace gyre::explore
