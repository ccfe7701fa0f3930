// A schedule token is refused, or else means the same after it is written again.

#include "explore/token.h"

#include "explore/hash.h"
#include "fuzzer.h"

namespace gyre::fuzz {
namespace {

// Random text would never get past the check digits.
std::string with_check_digits(const std::string& bytes) {
  constexpr std::string_view kDigits = "0123456789abcdefghjkmnpqrstvwxyz";
  std::string token = "g1";
  for (const unsigned char byte : bytes) token += kDigits[byte % kDigits.size()];
  const std::uint64_t hash = explore::mix_text(0, token);
  return token + kDigits[hash % kDigits.size()] + kDigits[hash / kDigits.size() % kDigits.size()];
}

std::optional<explore::Schedule> try_to_read(const std::string& token) {
  try {
    return explore::read_token(token);
  } catch (const explore::MalformedToken&) {
    return std::nullopt;
  }
}

}  // namespace

void examine(FuzzedDataProvider& input) {
  expect(try_to_read(with_check_digits({'\0'})).has_value(), "the fuzzer's check digits are right");
  const bool is_raw = input.ConsumeIntegralInRange(0, 7) == 7;
  const std::string bytes = input.ConsumeRemainingBytesAsString();
  const std::optional<explore::Schedule> schedule = try_to_read(is_raw ? bytes : with_check_digits(bytes));
  if (!schedule) return;
  expect(explore::read_token(explore::write_token(*schedule)) == *schedule, "a schedule survives its token");
  expect(schedule->slack.count() >= 0 && schedule->slack <= explore::kLargestSlack, "the slack is in range");
  expect(std::ranges::is_sorted(schedule->answers, {}, [](const auto& answer) { return answer.position.step; }),
         "the answers are in order");
}

}  // namespace gyre::fuzz
