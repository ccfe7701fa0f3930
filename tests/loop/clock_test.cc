#include "loop/clock.h"

#include <gtest/gtest.h>

namespace gyre::loop {
namespace {

using namespace std::chrono_literals;

TEST(VirtualClock, ChargesAMicrosecondForEachOfManyReadings) {
  VirtualClock clock;
  for (int i = 0; i < 100'000; ++i) clock.read();
  EXPECT_EQ(clock.now(), 100ms);
}

TEST(VirtualClock, EndsALongBusyWaitInFewReadingsAndBarelyLate) {
  VirtualClock clock;
  int readings = 0;
  while (clock.read() < 1h) ++readings;
  EXPECT_LT(readings, 1'500'000);
  EXPECT_LT(clock.now(), 1h + 50ms);
}

TEST(VirtualClock, ForgetsASpinWhenTheNextTaskStarts) {
  VirtualClock clock;
  while (clock.read() < 1min) {
  }
  clock.task_started();
  const Duration before = clock.now();
  EXPECT_EQ(clock.read() - before, 1us);
}

TEST(VirtualClock, ChargesMoreOnlyAfterAMillionIdleTurns) {
  VirtualClock clock;
  int turns = 0;
  for (; turns < 1'000'000; ++turns) clock.turn_ended(true);
  EXPECT_EQ(clock.now(), 1s);
  for (; clock.now() < 1h; ++turns) clock.turn_ended(true);
  EXPECT_LT(turns, 2'500'000);
  const Duration before = clock.now();
  clock.turn_ended(false);
  EXPECT_EQ(clock.now() - before, 1us);
}

TEST(RealClock, GivesTheSameMillisecondByEitherWay) {
  RealClock clock;
  for (int i = 0; i < 200'000; ++i) {
    // The cycle counter is read without a fence, so it may be taken a moment early.
    const auto before = std::chrono::floor<std::chrono::milliseconds>(clock.now() - 1us);
    const auto millisecond = clock.now_in_milliseconds();
    ASSERT_LE(before, millisecond);
    ASSERT_LE(millisecond, clock.now());
  }
}

}  // namespace
}  // namespace gyre::loop
