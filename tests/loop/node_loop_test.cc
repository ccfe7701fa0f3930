#include <gmock/gmock.h>

#include "scripted_node.h"

namespace gyre::loop {
namespace {

using namespace std::chrono_literals;
using testing::ElementsAre;
using testing::IsEmpty;

TEST(NodeLoop, RunsThePhasesOfATurnInOrder) {
  ScriptedNode node;
  const auto log = node.run([&] {
    node.timeout(1, [&] {
      const Id socket = node.loop.handles().open();
      const Id closed = node.loop.handles().open();
      node.loop.handles().set_referenced(socket, false);
      node.on({TaskKind::Deferred, socket}, node.say("pending"));
      node.on({TaskKind::Close, closed}, node.say("close"));
      node.timeout(1, node.say("timer"));
      node.loop.handles().close(closed);
      node.immediate(node.say("check"));
      node.loop.ports().add_messages(node.port(node.say("message")), 1);
      node.request(node.say("request"));
      node.loop.handles().defer(socket);
      node.block(5);
    });
  });
  EXPECT_THAT(log, ElementsAre("pending", "request", "message", "check", "close", "timer"));
}

ScriptedNode::Log drains_of_timers_and_immediates(NodeVersion version) {
  ScriptedNode node(version);
  return node.run([&] {
    for (const char* name : {"a", "b"}) node.timeout(1, node.say_and_tick(name));
    for (const char* name : {"c", "d"}) node.immediate(node.say_and_tick(name));
  });
}

TEST(NodeLoop, DrainsAfterEachCallback) {
  EXPECT_THAT(drains_of_timers_and_immediates(NodeVersion::Current),
              ElementsAre("a", "a tick", "b", "b tick", "c", "c tick", "d", "d tick"));
}

TEST(NodeLoop, Node10DrainsAfterEachListAndBatch) {
  EXPECT_THAT(drains_of_timers_and_immediates(NodeVersion::Node10),
              ElementsAre("a", "b", "a tick", "b tick", "c", "d", "c tick", "d tick"));
}

ScriptedNode::Log overdue_unreferenced_timer(NodeVersion version) {
  ScriptedNode node(version);
  return node.run([&] {
    node.immediate([&] {
      node.loop.timers().set_referenced(node.timeout(1, node.say("timer")), false);
      node.block(5);
    });
  });
}

TEST(NodeLoop, OnlyCurrentNodeEndsItsLastTurnWithTimers) {
  EXPECT_THAT(overdue_unreferenced_timer(NodeVersion::Current), ElementsAre("timer"));
  EXPECT_THAT(overdue_unreferenced_timer(NodeVersion::Node10), IsEmpty());
}

TEST(NodeLoop, UnreferencedWorkDoesNotStartTheLoop) {
  ScriptedNode node;
  const auto log = node.run([&] {
    node.loop.timers().set_referenced(node.timeout(1, node.say("timer")), false);
    node.loop.immediates().set_referenced(node.immediate(node.say("immediate")), false);
    node.loop.ports().add_messages(node.port(node.say("message")), 1);
    node.block(5);
  });
  EXPECT_THAT(log, IsEmpty());
}

TEST(NodeLoop, AThrowSkipsItsDrain) {
  ScriptedNode node;
  const auto log = node.run([&] {
    node.timeout(1, [&] {
      node.tick(node.say("tick of thrower"));
      throw ScriptedNode::HandledError{};
    });
    node.timeout(1, node.say("next timer"));
  });
  EXPECT_THAT(log, ElementsAre("next timer", "tick of thrower"));
}

TEST(NodeLoop, ClosesLastClosedFirstAndDefersLaterClosings) {
  ScriptedNode node;
  const auto log = node.run([&] {
    Handles& handles = node.loop.handles();
    const Id first = handles.open();
    const Id second = handles.open();
    const Id late = handles.open();
    node.on({TaskKind::Close, first}, node.say("first"));
    node.on({TaskKind::Close, late}, node.say("late"));
    node.on({TaskKind::Close, second}, [&, late] {
      node.log.emplace_back("second");
      node.loop.handles().close(late);
      node.immediate(node.say("immediate"));
    });
    handles.close(first);
    handles.close(second);
    handles.close(first);
  });
  EXPECT_THAT(log, ElementsAre("second", "first", "immediate", "late"));
}

TEST(NodeLoop, RepeatsThePendingPhaseAtMostEightTimesAfterPoll) {
  ScriptedNode node;
  int runs = 0;
  node.run([&] {
    const Id handle = node.loop.handles().open();
    node.on({TaskKind::Deferred, handle}, [&, handle] {
      ++runs;
      node.loop.handles().defer(handle);
    });
    node.loop.handles().defer(handle);
    node.immediate([&, handle] { node.loop.handles().close(handle); });
  });
  EXPECT_EQ(runs, 1 + 8);
}

TEST(NodeLoop, APortThatFeedsItselfGivesWayAfterAThousandMessages) {
  ScriptedNode node;
  int received = 0;
  Id port = 0;
  node.run([&] {
    port = node.port([&] {
      ++received;
      node.loop.ports().add_messages(port, 1);
    });
    node.loop.ports().add_messages(port, 1);
    node.immediate([] {});
  });
  EXPECT_EQ(received, 1000);
}

TEST(NodeLoop, ServesALaterPortInTheSamePassAndAnEarlierOneInTheNext) {
  ScriptedNode node;
  Id later = 0;
  const auto log = node.run([&] {
    const Id earlier = node.port(node.say("earlier"));
    const Id middle = node.port([&, earlier] {
      node.loop.ports().add_messages(earlier, 1);
      node.loop.ports().add_messages(later, 1);
    });
    later = node.port(node.say("later"));
    node.loop.ports().add_messages(middle, 1);
    node.immediate([&] { node.immediate(node.say("second turn")); });
    node.immediate(node.say("first turn"));
  });
  EXPECT_THAT(log, ElementsAre("later", "first turn", "earlier", "second turn"));
}

TEST(NodeLoop, BeforeExitRepeatsOnlyAfterLoopWork) {
  ScriptedNode node;
  node.on({TaskKind::Exit}, node.say("exit"));
  node.on({TaskKind::BeforeExit}, [&] {
    node.log.emplace_back("beforeExit");
    if (node.log.size() == 1) node.immediate(node.say("immediate"));
    node.tick([] {});
  });
  EXPECT_THAT(node.run([] {}), ElementsAre("beforeExit", "immediate", "beforeExit", "exit"));
}

TEST(NodeLoop, StopsAtOnce) {
  ScriptedNode node;
  node.on({TaskKind::Exit}, node.say("exit"));
  const auto log = node.run([&] {
    node.immediate([&] {
      node.tick(node.say("tick"));
      node.loop.stop();
    });
    node.immediate(node.say("second"));
  });
  EXPECT_THAT(log, IsEmpty());
}

TEST(NodeLoop, SkipsWaitingButNotPastARequest) {
  ScriptedNode node;
  const auto log = node.run([&] {
    node.timeout(3'600'000, node.say("an hour"));
    node.request(node.say("a minute"), 1min);
  });
  EXPECT_THAT(log, ElementsAre("a minute", "an hour"));
  EXPECT_EQ(std::chrono::floor<std::chrono::milliseconds>(node.clock.now()), 1h);
}

TEST(NodeLoop, ReportsAClockThatRunsOut) {
  ScriptedNode node;
  EXPECT_THROW(node.run([&] { node.interval(2'000'000'000, [] {}); }), OutOfTime);
}

TEST(NodeLoop, ReusesTheIdsOfCancelledImmediates) {
  ScriptedNode node;
  Id largest = 0;
  const auto log = node.run([&] {
    node.immediate(node.say("kept"));
    for (int i = 0; i < 10'000; ++i) {
      const Id immediate = node.immediate(node.say("cancelled"));
      node.loop.immediates().cancel(immediate);
      largest = std::max(largest, immediate);
    }
  });
  EXPECT_THAT(log, ElementsAre("kept"));
  EXPECT_LT(largest, 10U);
}

}  // namespace
}  // namespace gyre::loop
