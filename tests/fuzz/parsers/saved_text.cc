// A page in any encoding, as a report shows it.

#include "cli/saved_text.h"

#include "fuzzer.h"

namespace gyre::fuzz {

void examine(FuzzedDataProvider& input) {
  const std::string start = input.PickValueInArray({"", "\xFF\xFE", "<meta charset=", "<META CHARSET='gbk'>"});
  const std::string bytes = start + input.ConsumeRemainingBytesAsString();
  expect(cli::to_utf8(bytes, true).size() <= 8 * bytes.size(), "the text grows with the file only");
  expect(cli::to_utf8("\xEF\xBB\xBF" + bytes, true) == bytes, "a byte order mark wins");
  expect(cli::to_utf8("//" + bytes, false) == "//" + bytes, "a script declares nothing");
}

}  // namespace gyre::fuzz
