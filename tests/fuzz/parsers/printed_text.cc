// What explain and explore make of a program's output, which may hold any bytes.

#include <algorithm>

#include "explore/text.h"
#include "fuzzer.h"
#include "trace/terminal.h"

namespace gyre::fuzz {
namespace {

bool steers_terminal(std::string_view text) {
  return std::ranges::any_of(text, [](unsigned char byte) { return (byte < ' ' && byte != '\t') || byte == 0x7f; });
}

}  // namespace

void examine(FuzzedDataProvider& input) {
  namespace terminal = trace::terminal;
  const std::size_t width = input.ConsumeIntegralInRange(1, 100);
  const std::string text = input.ConsumeRemainingBytesAsString();

  const std::string shown = terminal::printable(text);
  expect(!steers_terminal(shown) && !steers_terminal(explore::printable(text)), "no control character is left");
  expect(terminal::printable(shown) == shown, "printable text stays as it is");
  expect(terminal::width_of(terminal::pad(terminal::cut(shown, width), width)) == width, "a cell has its width");
  for (const std::string& line : terminal::wrap(shown, width)) {
    expect(terminal::width_of(line) <= width || line.find(' ') == std::string::npos, "only one word can overflow");
  }

  std::string joined;
  for (const std::string_view line : explore::split(text)) {
    (joined += line) += '\n';
    expect(explore::without_durations(line).size() <= line.size(), "masking adds nothing");
  }
  expect(joined == text || joined == text + '\n', "the lines make up the text");
}

}  // namespace gyre::fuzz
