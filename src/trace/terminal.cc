#include "trace/terminal.h"

#include <unicode/uchar.h>
#include <unicode/utf8.h>

#include <algorithm>

namespace gyre::trace::terminal {
namespace {

// Calls `visit` with each character, which is negative for bytes that are none, and its text.
template <typename Visit>
void for_each_character(std::string_view text, Visit visit) {
  for (std::size_t next = 0; next < text.size();) {
    const std::size_t start = next;
    UChar32 character = 0;
    U8_NEXT(text.data(), next, text.size(), character);  // NOLINT: ICU's macro.
    visit(character, text.substr(start, next - start));
  }
}

std::size_t columns_of(UChar32 character) {
  if (character < 0x300) return 1;
  if ((U_GET_GC_MASK(character) & (U_GC_MN_MASK | U_GC_CF_MASK)) != 0) return 0;
  const int width = u_getIntPropertyValue(character, UCHAR_EAST_ASIAN_WIDTH);
  return width == U_EA_WIDE || width == U_EA_FULLWIDTH ? 2 : 1;
}

}  // namespace

std::string paint(std::string_view text, Colour colour, bool has_colour) {
  if (!has_colour || colour == Colour::Plain || text.empty()) return std::string(text);
  return "\x1b[" + std::to_string(static_cast<int>(colour)) + "m" + std::string(text) + "\x1b[0m";
}

std::string printable(std::string_view text) {
  std::string result;
  for_each_character(text, [&](UChar32 character, std::string_view bytes) {
    if (character == '\t') {
      result += "  ";
    } else if (character >= ' ' && (character < 0x7f || character >= 0xa0)) {
      result += bytes;
    } else {
      constexpr std::string_view kDigits = "0123456789abcdef";
      for (const unsigned char byte : bytes) result += {'\\', 'x', kDigits[byte / 16], kDigits[byte % 16]};
    }
  });
  return result;
}

std::string one_line(std::string text) {
  for (std::size_t start = 0; (start = text.find_first_of("\r\n", start)) != std::string::npos;) {
    const std::size_t end = text.find_first_not_of("\r\n\t ", start);
    text.replace(start, end - start, end == std::string::npos ? "" : "; ");
  }
  return text;
}

std::size_t width_of(std::string_view text) {
  std::size_t width = 0;
  for_each_character(text, [&](UChar32 character, std::string_view) { width += columns_of(character); });
  return width;
}

std::string pad(std::string_view text, std::size_t width) {
  return std::string(text) + std::string(width - std::min(width, width_of(text)), ' ');
}

std::string cut(std::string_view text, std::size_t width) {
  if (width_of(text) <= width) return std::string(text);
  std::string result;
  std::size_t used = 0;
  for_each_character(text, [&](UChar32 character, std::string_view bytes) {
    used += columns_of(character);
    if (used < width) result += bytes;
  });
  return result + "…";
}

std::vector<std::string> wrap(std::string_view text, std::size_t width) {
  std::vector<std::string> lines(1);
  while (!text.empty()) {
    const std::string_view word = text.substr(0, text.find(' '));
    text.remove_prefix(std::min(word.size() + 1, text.size()));
    if (!lines.back().empty() && width_of(lines.back()) + 1 + width_of(word) > width) lines.emplace_back();
    if (!lines.back().empty()) lines.back() += ' ';
    lines.back() += word;
  }
  return lines;
}

}  // namespace gyre::trace::terminal
