#pragma once

#include <cstdint>

#include "explore/schedule.h"

namespace gyre::explore {

// The answers of a random schedule. Tokens hold only the seed and the roll, so none of this may change.
class Dice {
 public:
  Dice(std::uint64_t seed, std::uint64_t roll);

  void count_timer() { ++timers_; }
  // From `least` to `most`.
  [[nodiscard]] Duration delay(ChoicePoint point, Position position, Duration least, Duration most) const;
  [[nodiscard]] std::size_t pick(Position position, std::size_t options) const;

  // How many questions in a thousand get an answer other than zero.
  struct Style {
    unsigned arrivals;
    unsigned stalls;
    unsigned slips;
    unsigned picks;
    // Whether arrivals are late only in some of the spells between one timer and the next, and then by all the slack.
    enum class Spells : std::uint8_t { None, Even, Odd, Random } spells = Spells::None;
  };

 private:
  [[nodiscard]] bool is_in_slow_spell() const;
  [[nodiscard]] std::uint64_t bits_for(Position position, bool is_reading) const;

  std::uint64_t state_;
  Style style_;
  std::uint64_t timers_ = 0;
};

}  // namespace gyre::explore
