#include "explore/dice.h"

#include <array>

#include "explore/hash.h"

namespace gyre::explore {
namespace {

using namespace std::chrono_literals;

constexpr unsigned kAlways = 1000;

using Victims = Dice::Style::Victims;

// Real races often need several delays at once, so the first styles make many. The last suit a race that any other
// delay nearby would hide. Spells let what a timer starts overtake what was started before it.
constexpr std::array<Dice::Style, 19> kStyles{{
    {1000, 0, 0, 0, Victims::EvenSpells},
    {400, 1000, 0, 200},
    {700, 0, 0, 200},
    {1000, 0, 0, 0, Victims::OddSpells},
    {500, 50, 50, 500},
    {300, 300, 300, 300},
    {0, 500, 100, 300},
    {1000, 0, 0, 200, Victims::Sorts},
    {500, 0, 0, 200, Victims::RandomSpells},
    {1000, 300, 0, 100},
    {200, 20, 0, 100},
    {500, 500, 500, 500},
    {100, 50, 50, 50},
    {700, 0, 0, 0, Victims::Sorts},
    {0, 0, 200, 500},
    {30, 10, 10, 20},
    {400, 0, 0, 800},
    {100, 0, 0, 0, Victims::RandomSpells},
    {5, 2, 2, 5},
}};

// Takes a number below `bound` out of `bits`.
std::uint64_t take(std::uint64_t& bits, std::uint64_t bound) {
  bits = mix(bits, 0);
  return bits % bound;
}

}  // namespace

Dice::Dice(std::uint64_t seed, std::uint64_t roll)
    : state_(mix(mix(0, seed), roll)), style_(kStyles[roll % kStyles.size()]) {}

std::uint64_t Dice::bits_for(Position position, bool is_reading) const {
  return mix(mix(state_, position.step), is_reading ? position.reading + 1 : 0);
}

Duration Dice::delay(ChoicePoint point, std::uint64_t sort, Position position, Duration least, Duration most) const {
  std::uint64_t bits = bits_for(position, point == ChoicePoint::ClockReading);
  const unsigned when_moving_clock = point == ChoicePoint::BetweenTasks ? style_.stalls : style_.slips;
  if (take(bits, kAlways) >= (moves_clock(point) ? when_moving_clock : style_.arrivals)) return {};
  if (style_.victims != Victims::Any) return is_victim(sort) ? most : Duration::zero();

  const std::uint64_t shape = take(bits, 10);
  if (shape == 0) return least < Duration::zero() ? least : std::min<Duration>(most, 1ms);
  if (shape == 1) return std::min<Duration>(most, (1 + take(bits, 40)) * 50us);
  if (shape <= 3 || most < 1ms) return most;
  return (1 + take(bits, most / 1ms)) * 1ms;
}

bool Dice::is_victim(std::uint64_t sort) const {
  if (style_.victims == Victims::Sorts) return mix(~state_, sort) % 3 == 0;
  if (style_.victims == Victims::RandomSpells) return mix(~state_, timers_) % 2 == 0;
  return (timers_ % 2 == 0) == (style_.victims == Victims::EvenSpells);
}

std::size_t Dice::pick(Position position, std::size_t options) const {
  std::uint64_t bits = bits_for(position, false);
  return take(bits, kAlways) < style_.picks ? 1 + take(bits, options - 1) : 0;
}

}  // namespace gyre::explore
