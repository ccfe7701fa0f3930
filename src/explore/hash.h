#pragma once

#include <cstdint>
#include <string_view>

namespace gyre::explore {

// Stored tokens depend on these functions, so they must never change.

// Source: Steele, Lea and Flood, SplitMix64.
constexpr std::uint64_t mix(std::uint64_t state, std::uint64_t value) {
  std::uint64_t bits = (state * 0xD1342543DE82EF95) + value + 0x9E3779B97F4A7C15;
  bits = (bits ^ (bits >> 30U)) * 0xBF58476D1CE4E5B9;
  bits = (bits ^ (bits >> 27U)) * 0x94D049BB133111EB;
  return bits ^ (bits >> 31U);
}

constexpr std::uint64_t mix_text(std::uint64_t state, std::string_view text) {
  for (const char letter : text) state = mix(state, static_cast<unsigned char>(letter));
  return state;
}

}  // namespace gyre::explore
