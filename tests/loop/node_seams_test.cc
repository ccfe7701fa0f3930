// Each choice point, turned the other way by a Chooser; and what an Observer is told.

#include <gmock/gmock.h>

#include "scripted_node.h"

namespace gyre::loop {
namespace {

using namespace std::chrono_literals;
using Log = ScriptedNode::Log;

// Answers zero, but for one asking at one point.
class OneDeparture final : public Chooser {
 public:
  OneDeparture(ChoicePoint point, int asking) : point_(point), asking_(asking) {}
  Duration delay(const Question& question) override { return departs_at(question.point) ? 5ms : 0ms; }
  std::size_t pick(const Question& question, std::size_t /*options*/) override {
    return departs_at(question.point) ? 1 : 0;
  }

 private:
  bool departs_at(ChoicePoint point) { return point == point_ && --asking_ == 0; }

  ChoicePoint point_;
  int asking_;
};

void expect_race(ChoicePoint point, int asking, const std::function<void(ScriptedNode&)>& program, const Log& usual,
                 const Log& other) {
  const auto run = [&](Chooser* chooser) {
    ScriptedNode node(NodeVersion::Current, chooser);
    return node.run([&] { program(node); });
  };
  OneDeparture never(point, 0);
  OneDeparture once(point, asking);
  EXPECT_EQ(run(nullptr), usual);
  EXPECT_EQ(run(&never), usual);
  EXPECT_EQ(run(&once), other);
}

void timeout_versus_immediate(ScriptedNode& node) {
  node.timeout(1, node.say("timer"));
  node.immediate(node.say("immediate"));
}

void two_sockets(ScriptedNode& node) {
  for (const char* name : {"first", "second"}) {
    const Id socket = node.loop.handles().open();
    node.on({TaskKind::Ready, socket}, [&node, socket, name] {
      node.log.emplace_back(name);
      node.loop.handles().close(socket);
    });
    node.reactor.make_ready_after(socket, 1ms);
  }
}

TEST(ChoicePoint, StartUpLag) {
  expect_race(ChoicePoint::StartUpLag, 1, timeout_versus_immediate, {"timer", "immediate"}, {"immediate", "timer"});
}

TEST(ChoicePoint, BetweenTasks) {
  const auto program = [](ScriptedNode& node) { node.immediate([&] { timeout_versus_immediate(node); }); };
  expect_race(ChoicePoint::BetweenTasks, 1, program, {"immediate", "timer"}, {"timer", "immediate"});
}

TEST(ChoicePoint, TimerStart) {
  const auto program = [](ScriptedNode& node) {
    node.timeout(21, node.say("21"));
    node.timeout(20, node.say("20"));
  };
  expect_race(ChoicePoint::TimerStart, 2, program, {"20", "21"}, {"21", "20"});
}

TEST(ChoicePoint, RequestFinishAgainstAnImmediate) {
  const auto program = [](ScriptedNode& node) {
    node.request(node.say("request"));
    node.immediate(node.say("immediate"));
  };
  expect_race(ChoicePoint::RequestFinish, 1, program, {"request", "immediate"}, {"immediate", "request"});
}

TEST(ChoicePoint, RequestFinishAgainstAnotherRequest) {
  const auto program = [](ScriptedNode& node) {
    for (const char* name : {"first", "second"}) node.request(node.say(name));
  };
  expect_race(ChoicePoint::RequestFinish, 1, program, {"first", "second"}, {"second", "first"});
}

TEST(ChoicePoint, HandleReady) {
  expect_race(ChoicePoint::HandleReady, 1, two_sockets, {"first", "second"}, {"second", "first"});
}

TEST(ChoicePoint, ReadyOrder) {
  expect_race(ChoicePoint::ReadyOrder, 1, two_sockets, {"first", "second"}, {"second", "first"});
}

TEST(ChoicePoint, InternalDrain) {
  const auto program = [](ScriptedNode& node) {
    node.immediate(node.say("immediate"));
    node.tick([] { throw ScriptedNode::HandledError{}; });
    node.tick(node.say("tick"));
  };
  expect_race(ChoicePoint::InternalDrain, 1, program, {"tick", "immediate"}, {"immediate", "tick"});
}

class MockObserver : public Observer {
 public:
  MOCK_METHOD(void, phase_entered, (Phase), (override));
  MOCK_METHOD(void, timer_queued, (Id, Duration), (override));
  MOCK_METHOD(void, task_queued, (Task), (override));
  MOCK_METHOD(void, task_cancelled, (Task), (override));
  MOCK_METHOD(void, task_finished, (Task, bool), (override));
};

TEST(Observer, IsToldOfEachStepInOrder) {
  testing::NiceMock<MockObserver> observer;
  EXPECT_CALL(observer, phase_entered).Times(testing::AnyNumber());
  EXPECT_CALL(observer, task_finished).Times(testing::AnyNumber());
  const Task timer{TaskKind::Timer, 0};
  const Task immediate{TaskKind::Immediate, 0};
  const testing::InSequence in_order;
  EXPECT_CALL(observer, timer_queued(timer.id, Duration(7ms)));
  EXPECT_CALL(observer, task_queued(immediate));
  EXPECT_CALL(observer, task_cancelled(timer));
  EXPECT_CALL(observer, phase_entered(Phase::Check));
  EXPECT_CALL(observer, task_finished(immediate, true));
  EXPECT_CALL(observer, phase_entered(Phase::Exit));

  ScriptedNode node(NodeVersion::Current, nullptr, &observer);
  node.run([&] {
    const Id started = node.timeout(7, [] {});
    node.immediate([] { throw ScriptedNode::HandledError{}; });
    node.loop.timers().cancel(started);
  });
}

}  // namespace
}  // namespace gyre::loop
