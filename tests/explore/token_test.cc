#include "explore/token.h"

#include <gtest/gtest.h>

#include <random>

#include "explore/hash.h"

namespace gyre::explore {
namespace {

constexpr std::string_view kDigits = "0123456789abcdefghjkmnpqrstvwxyz";

Schedule random_schedule(std::mt19937_64& random) {
  const auto any_size = [&] { return random() >> (random() % 64); };
  const auto any_delay = [&] {
    return static_cast<std::int64_t>(random() % 2 == 0 ? random() % 100 * 1'000'000 : random() % 100'000'000);
  };
  Schedule schedule{.seed = any_size(), .slack = random() % 2 == 0 ? kDefaultSlack : Duration(any_delay())};
  if (random() % 3 == 0) {
    schedule.roll = any_size();
    schedule.fingerprint = {5, {1, 2, 3, static_cast<std::uint8_t>(random())}};
    return schedule;
  }
  for (std::uint32_t step = 0; random() % 4 != 0;) {
    step += random() % 1000;
    const auto point = static_cast<ChoicePoint>(random() % (static_cast<int>(ChoicePoint::FileEffect) + 1));
    const auto reading = static_cast<std::uint32_t>(point == ChoicePoint::ClockReading ? random() % 16 : 0);
    const std::int64_t value = is_pick(point) ? static_cast<std::int64_t>(random() % 9) : any_delay() - 5'000'000;
    schedule.answers.push_back({{step, reading}, point, static_cast<std::uint8_t>(random()), value});
  }
  return schedule;
}

TEST(Token, ReadsBackAsWritten) {
  std::mt19937_64 random(1);  // NOLINT(bugprone-random-generator-seed): a failure must repeat.
  for (int round = 0; round < 5000; ++round) {
    const Schedule schedule = random_schedule(random);
    ASSERT_EQ(read_token(write_token(schedule)), schedule);
  }
}

// The check digits are made to fit, so that the damage reaches the reader.
TEST(Token, DamageIsRefusedOrGivesASoundSchedule) {
  std::mt19937_64 random(2);  // NOLINT(bugprone-random-generator-seed): a failure must repeat.
  int accepted = 0;
  for (int round = 0; round < 30'000; ++round) {
    std::string token = write_token(random_schedule(random));
    token.resize(token.size() - 2);
    const char letter = random() % 20 == 0 ? static_cast<char>(random()) : kDigits[random() % kDigits.size()];
    token.replace(random() % (token.size() + 1), random() % 3, random() % 20 / 6 * (1 + (random() % 8)), letter);
    const std::uint64_t hash = mix_text(0, token);
    token += {kDigits[hash % 32], kDigits[hash / 32 % 32]};
    try {
      const Schedule schedule = read_token(token);
      ASSERT_EQ(read_token(write_token(schedule)), schedule);
      ASSERT_LE(schedule.slack, kLargestSlack);
      ++accepted;
    } catch (const MalformedToken&) {
      continue;
    }
  }
  EXPECT_GT(accepted, 1000);
  EXPECT_LT(accepted, 29'000);
}

}  // namespace
}  // namespace gyre::explore
