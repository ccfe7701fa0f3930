#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace gyre::explore {

// A time that the schedule decides. Number zero is the start of the run.
using Variable = std::uint32_t;

// Some nanoseconds after a variable.
struct Instant {
  Variable variable = 0;
  std::int64_t offset = 0;

  [[nodiscard]] Instant plus(std::int64_t nanoseconds) const { return {variable, offset + nanoseconds}; }
};

// `later` is not before `earlier`.
struct Constraint {
  Instant earlier;
  Instant later;
};

inline constexpr std::int64_t kMillisecond = 1'000'000;

// The earliest times that meet all constraints, if any do. A variable that `is_whole` takes only whole milliseconds.
std::optional<std::vector<std::int64_t>> solve(std::span<const Constraint> constraints,
                                               const std::vector<bool>& is_whole);

// All that a set of constraints implies for the differences between the few variables that still matter.
// Source: Dill, Timing assumptions and verification of finite-state concurrent systems (difference bound matrices).
class Zone {
 public:
  static constexpr std::size_t kCapacity = 32;

  [[nodiscard]] bool is_full() const { return size_ == kCapacity; }
  void add(Variable variable, bool is_whole);
  void keep_only(std::span<const Variable> variables);
  void impose(Constraint constraint);
  [[nodiscard]] bool allows(Constraint constraint) const {
    return most_between(constraint.earlier, constraint.later) >= 0;
  }
  // The largest value of `to` minus `from`.
  [[nodiscard]] std::int64_t most_between(Instant from, Instant to) const;

 private:
  static constexpr std::int64_t kUnbounded = INT64_MAX / 4;

  [[nodiscard]] std::size_t slot_of(Variable variable) const;
  [[nodiscard]] std::int64_t tightened(std::size_t from, std::size_t to, std::int64_t bound) const;

  std::size_t size_ = 0;
  std::array<Variable, kCapacity> variables_{};
  std::array<bool, kCapacity> is_whole_{};
  // By `from`, then by `to`.
  std::array<std::array<std::int64_t, kCapacity>, kCapacity> most_{};
};

}  // namespace gyre::explore
