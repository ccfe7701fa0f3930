#include "explore/token.h"

#include <bit>
#include <limits>

#include "explore/hash.h"

namespace gyre::explore {
namespace {

constexpr std::string_view kVersion = "g1";
// Each digit holds four bits of a number, lowest first. The second half of the alphabet means that more follow.
constexpr std::string_view kDigits = "0123456789abcdefghjkmnpqrstvwxyz";
constexpr unsigned kMore = 16;
constexpr std::size_t kCheckDigits = 2;
constexpr std::int64_t kMillisecond = 1'000'000;

enum Flag : std::uint8_t { kHasSeed = 1, kHasSlack = 2, kHasRoll = 4, kHasFingerprint = 8 };

std::string check_digits(std::string_view body) {
  const std::uint64_t hash = mix_text(0, body);
  return {kDigits[hash % kDigits.size()], kDigits[hash / kDigits.size() % kDigits.size()]};
}

std::size_t checksums_for(std::uint32_t steps) { return std::bit_width(steps) + 1; }

class Writer {
 public:
  void number(std::uint64_t value) {
    for (; value >= kMore; value /= kMore) text_ += kDigits[kMore + (value % kMore)];
    text_ += kDigits[value];
  }

  // The low bits say whether it counts nanoseconds or milliseconds, and whether it is negative.
  void duration(std::int64_t nanoseconds) {
    const std::uint64_t size = std::abs(nanoseconds);
    const std::uint64_t sign = nanoseconds < 0 ? 2 : 0;
    number(size % kMillisecond == 0 ? (size / kMillisecond * 4) + sign : (size * 4) + sign + 1);
  }

  std::string finish() { return text_ + check_digits(text_); }

 private:
  std::string text_{kVersion};
};

class Reader {
 public:
  explicit Reader(std::string_view digits) : digits_(digits) {}

  [[nodiscard]] bool is_done() const { return digits_.empty(); }

  std::uint64_t number(std::uint64_t largest = std::numeric_limits<std::uint64_t>::max()) {
    std::uint64_t value = 0;
    for (unsigned shift = 0; shift < 64 && !is_done(); shift += 4) {
      const std::uint64_t digit = kDigits.find(digits_.front());
      digits_.remove_prefix(1);
      value |= digit % kMore << shift;
      if (digit < kMore && value <= largest) return value;
    }
    throw MalformedToken("it holds a number that is out of range or incomplete");
  }

  std::int64_t duration(Duration largest) {
    const std::uint64_t bits = number();
    const std::int64_t unit = bits % 2 == 0 ? kMillisecond : 1;
    const auto count = static_cast<std::int64_t>(bits / 4);
    if (count > largest.count() / unit) throw MalformedToken("it holds a delay that is out of range");
    return (bits & 2U) != 0 ? -count * unit : count * unit;
  }

 private:
  std::string_view digits_;
};

std::string_view body_of(std::string_view token) {
  if (!token.starts_with(kVersion)) {
    const bool is_newer = token.size() > 1 && token[0] == 'g' && token[1] > '1' && token[1] <= '9';
    throw MalformedToken(is_newer ? "it was made by a newer release of gyre" : "a token begins with g1");
  }
  if (token.find_first_not_of(kDigits) != std::string_view::npos) {
    throw MalformedToken("it holds a character that no token has");
  }
  const std::size_t size = token.size() - kCheckDigits;
  if (size <= kVersion.size() || token.substr(size) != check_digits(token.substr(0, size))) {
    throw MalformedToken("it is cut short or mistyped");
  }
  return token.substr(kVersion.size(), size - kVersion.size());
}

Answer read_answer(Reader& reader, std::uint32_t last_step) {
  constexpr std::uint32_t kLargest = std::numeric_limits<std::uint32_t>::max();
  Answer answer;
  answer.position.step = last_step + reader.number(kLargest - last_step);
  answer.point = static_cast<ChoicePoint>(reader.number(static_cast<int>(ChoicePoint::FileEffect)));
  if (answer.point == ChoicePoint::ClockReading) answer.position.reading = reader.number(kLargest);
  answer.checksum = reader.number(UINT8_MAX);
  answer.value =
      is_pick(answer.point) ? static_cast<std::int64_t>(reader.number(kLargest)) : reader.duration(kLargestSlack);
  return answer;
}

}  // namespace

std::string write_token(const Schedule& schedule) {
  Writer writer;
  const bool has_slack = schedule.slack != kDefaultSlack;
  writer.number((schedule.seed != 0 ? kHasSeed : 0) + (has_slack ? kHasSlack : 0) + (schedule.roll ? kHasRoll : 0) +
                (schedule.fingerprint ? kHasFingerprint : 0));
  if (schedule.seed != 0) writer.number(schedule.seed);
  if (has_slack) writer.duration(schedule.slack.count());
  if (schedule.roll) writer.number(*schedule.roll);
  if (schedule.fingerprint) {
    writer.number(schedule.fingerprint->steps);
    for (const std::uint8_t checksum : schedule.fingerprint->checksums) writer.number(checksum);
  }
  std::uint32_t last_step = 0;
  for (const Answer& answer : schedule.answers) {
    writer.number(answer.position.step - last_step);
    last_step = answer.position.step;
    writer.number(static_cast<int>(answer.point));
    if (answer.point == ChoicePoint::ClockReading) writer.number(answer.position.reading);
    writer.number(answer.checksum);
    is_pick(answer.point) ? writer.number(answer.value) : writer.duration(answer.value);
  }
  return writer.finish();
}

Schedule read_token(std::string_view token) {
  Reader reader(body_of(token));
  Schedule schedule;
  const std::uint64_t flags = reader.number((2 * kHasFingerprint) - 1);
  if ((flags & kHasSeed) != 0) schedule.seed = reader.number();
  if ((flags & kHasSlack) != 0) schedule.slack = Duration(reader.duration(kLargestSlack));
  if (schedule.slack < Duration::zero()) throw MalformedToken("its slack is negative");
  if ((flags & kHasRoll) != 0) schedule.roll = reader.number();
  if ((flags & kHasFingerprint) != 0) {
    Fingerprint& fingerprint = schedule.fingerprint.emplace();
    fingerprint.steps = reader.number(std::numeric_limits<std::uint32_t>::max());
    fingerprint.checksums.resize(checksums_for(fingerprint.steps));
    for (std::uint8_t& checksum : fingerprint.checksums) checksum = reader.number(UINT8_MAX);
  }
  while (!reader.is_done()) {
    if (schedule.roll) throw MalformedToken("it goes on past its end");
    schedule.answers.push_back(
        read_answer(reader, schedule.answers.empty() ? 0 : schedule.answers.back().position.step));
  }
  return schedule;
}

}  // namespace gyre::explore
