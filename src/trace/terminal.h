#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

// Text for a terminal, where a program's output must not be able to give commands.
namespace gyre::trace::terminal {

enum class Colour : std::uint8_t {
  Plain = 0,
  Bold = 1,
  Dim = 2,
  Red = 31,
  Green = 32,
  Yellow = 33,
  Blue = 34,
  Magenta = 35,
  Cyan = 36
};

std::string paint(std::string_view text, Colour colour, bool has_colour);
// Control characters and broken UTF-8 become escapes.
std::string printable(std::string_view text);
// Joins the lines with semicolons.
std::string one_line(std::string text);
// These count the columns that printable text takes.
std::size_t width_of(std::string_view text);
std::string pad(std::string_view text, std::size_t width);
std::string cut(std::string_view text, std::size_t width);
// At spaces, so a line is longer if a word is.
std::vector<std::string> wrap(std::string_view text, std::size_t width);

}  // namespace gyre::trace::terminal
