#pragma once

#include <cstdint>

#include "explore/schedule.h"

namespace gyre::explore {

// The answers of a random schedule. Tokens hold only the seed and the roll, so none of this may change.
class Dice {
 public:
  Dice(std::uint64_t seed, std::uint64_t roll);

  void count_timer() { ++timers_; }
  // From `least` to `most`. `sort` is the same for all questions on one kind of operation.
  [[nodiscard]] Duration delay(ChoicePoint point, std::uint64_t sort, Position position, Duration least,
                               Duration most) const;
  [[nodiscard]] std::size_t pick(Position position, std::size_t options) const;

  // How many questions in a thousand get an answer other than zero.
  struct Style {
    unsigned arrivals;
    unsigned stalls;
    unsigned slips;
    unsigned picks;
    // Whether only some arrivals are late, and then by all the slack: those that are caused in some of the spells
    // between one timer and the next, or those of some sorts.
    enum class Victims : std::uint8_t { Any, EvenSpells, OddSpells, RandomSpells, Sorts } victims = Victims::Any;
  };

 private:
  [[nodiscard]] bool is_victim(std::uint64_t sort) const;
  [[nodiscard]] std::uint64_t bits_for(Position position, bool is_reading) const;

  std::uint64_t state_;
  Style style_;
  std::uint64_t timers_ = 0;
};

}  // namespace gyre::explore
