#include "explore/text.h"

#include <algorithm>
#include <array>
#include <cctype>
#include <format>

namespace gyre::explore {
namespace {

constexpr std::size_t kLongestLine = 200;

bool is_word_letter(char letter) { return std::isalnum(static_cast<unsigned char>(letter)) != 0; }

std::string without_colours(std::string_view line) {
  std::string plain;
  for (std::size_t start = line.find("\x1b["); start != std::string_view::npos; start = line.find("\x1b[")) {
    const std::size_t end = line.find_first_not_of("0123456789;", start + 2);
    const bool is_colour = end != std::string_view::npos && line[end] == 'm';
    plain += line.substr(0, is_colour ? start : start + 2);
    line.remove_prefix(is_colour ? end + 1 : start + 2);
  }
  return plain += line;
}

std::size_t size_of_unit(std::string_view text) {
  for (const std::string_view unit :
       std::array{"ms", " ms", "s", "µs", " µs", "ns", " ns", " milliseconds", " seconds"}) {
    if (text.starts_with(unit) && (text.size() == unit.size() || !is_word_letter(text[unit.size()])))
      return unit.size();
  }
  return 0;
}

}  // namespace

std::vector<std::string_view> split(std::string_view text, char terminator) {
  std::vector<std::string_view> pieces;
  while (!text.empty()) {
    pieces.push_back(text.substr(0, text.find(terminator)));
    text.remove_prefix(std::min(pieces.back().size() + 1, text.size()));
  }
  return pieces;
}

std::string without_durations(std::string_view line) {
  const std::string plain = without_colours(line);
  std::string masked;
  for (std::string_view rest = plain; !rest.empty();) {
    const std::string_view number = rest.substr(0, rest.find_first_not_of("0123456789."));
    const std::size_t unit = number.empty() ? 0 : size_of_unit(rest.substr(number.size()));
    const bool is_labelled = masked.ends_with("duration_ms ") || masked.ends_with("duration_ms: ");
    const std::size_t size = std::max<std::size_t>(number.size(), 1) + unit;
    masked += !number.empty() && (unit > 0 || is_labelled) ? "#" : rest.substr(0, size);
    rest.remove_prefix(size);
  }
  if (masked.ends_with(" (#)")) masked.resize(masked.size() - 4);
  return masked;
}

std::string shell_quoted(std::string_view word) {
  const auto is_plain = [](char letter) {
    return is_word_letter(letter) || std::string_view("_-./:,+@%").find(letter) != std::string_view::npos;
  };
  if (!word.empty() && std::ranges::all_of(word, is_plain)) return std::string(word);
  std::string quoted = "'";
  for (const char letter : word) quoted += letter == '\'' ? "'\\''" : std::string(1, letter);
  return quoted + "'";
}

std::string printable(std::string_view line) {
  std::string shown;
  for (const unsigned char letter : without_colours(line)) {
    const bool continues_character = (letter & 0xC0U) == 0x80U;
    if (shown.size() >= kLongestLine && !continues_character) return shown + "...";
    shown += std::iscntrl(letter) != 0 && letter != '\t' ? std::format("\\x{:02x}", letter)
                                                         : std::string(1, static_cast<char>(letter));
  }
  return shown;
}

}  // namespace gyre::explore
