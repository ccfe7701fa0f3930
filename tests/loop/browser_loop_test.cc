#include "loop/browser_loop.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <functional>
#include <map>
#include <random>
#include <string>

#include "loop/virtual_reactor.h"

namespace gyre::loop {
namespace {

using namespace std::chrono_literals;
using testing::ElementsAre;

// A browser host whose pages are C++ lambdas, on virtual time.
class ScriptedPage final : public TaskRunner {
 public:
  using Callback = std::function<void()>;

  explicit ScriptedPage(Chooser* chooser = nullptr) : loop({clock, reactor, chooser}) {}

  std::vector<std::string> run(Callback script) {
    on(loop.post(TaskKind::Document), std::move(script));
    loop.run(*this);
    return log;
  }

  Id on(Id task, Callback callback) {
    callbacks_[task] = std::move(callback);
    return task;
  }

  Id say(Id task, const std::string& line) {
    return on(task, [this, line] { log.push_back(line); });
  }

  void request_frame() {
    say(BrowserLoop::kFrame, "frame");
    loop.request_frame(true);
  }

  [[nodiscard]] std::int64_t milliseconds() { return clock.now_in_milliseconds().count(); }

  bool run_tasks() override {
    for (Task task = loop.next_task(); task.kind != TaskKind::None; task = loop.next_task()) {
      // The callback may give its own id to another task.
      const Callback callback = callbacks_.at(task.id);
      callback();
    }
    return true;
  }

  VirtualClock clock;
  VirtualReactor reactor{clock};
  BrowserLoop loop;
  std::vector<std::string> log;

 private:
  std::map<Id, Callback> callbacks_;
};

TEST(BrowserLoop, RunsByPriorityAndThenByAge) {
  ScriptedPage page;
  const auto log = page.run([&] {
    page.say(page.loop.request_idle({}), "idle");
    page.say(page.loop.post(TaskKind::Posted, {}, Urgency::Background), "background");
    page.say(page.loop.start_timer({}, false), "timer");
    page.say(page.loop.post(TaskKind::Message), "message");
    page.say(page.loop.post(TaskKind::Continuation), "continuation");
    page.say(page.loop.post(TaskKind::Posted, {}, Urgency::UserBlocking), "blocking");
    page.say(page.loop.post(TaskKind::Input), "input");
  });
  EXPECT_THAT(log, ElementsAre("input", "blocking", "continuation", "timer", "message", "background", "idle"));
}

TEST(BrowserLoop, LetsOnlyThreeDelayedTasksPassAnImmediateOne) {
  ScriptedPage page;
  const auto log = page.run([&] {
    page.on(page.loop.start_timer(1ms, false), [&] { page.say(page.loop.post(TaskKind::Message), "message"); });
    for (const char* name : {"a", "b", "c", "d"}) page.say(page.loop.start_timer(1ms, false), name);
  });
  EXPECT_THAT(log, ElementsAre("a", "b", "c", "message", "d"));
}

TEST(BrowserLoop, ClampsFromTheSeventhNestedTimer) {
  ScriptedPage page;
  std::vector<std::int64_t> times;
  const std::function<void()> nest = [&] {
    page.on(page.loop.start_timer({}, false), [&] {
      times.push_back(page.milliseconds());
      if (times.size() < 8) nest();
    });
  };
  page.run(nest);
  EXPECT_THAT(times, ElementsAre(0, 0, 0, 0, 0, 0, 4, 8));
}

TEST(BrowserLoop, KeepsAnIntervalOnItsGridUntilTheEnd) {
  ScriptedPage page;
  std::vector<std::int64_t> times;
  page.loop.end_after(650ms);
  page.run([&] {
    page.on(page.loop.start_timer(100ms, true), [&] { times.push_back(page.milliseconds()); });
    page.on(page.loop.start_timer(150ms, false), [&] { page.clock.stall(300ms); });
  });
  EXPECT_THAT(times, ElementsAre(100, 450, 500, 600));
  EXPECT_EQ(page.milliseconds(), 650);
}

TEST(BrowserLoop, AnimatesAtSixtyFramesASecond) {
  ScriptedPage page;
  int frames = 0;
  page.on(BrowserLoop::kFrame, [&] {
    ++frames;
    page.loop.request_frame(true);
  });
  page.loop.end_after(1s);
  page.run([&] { page.loop.request_frame(true); });
  EXPECT_EQ(frames, 60);
}

TEST(BrowserLoop, QueuesAFrameInTheMiddleOfALongTask) {
  ScriptedPage page;
  const auto log = page.run([&] {
    page.request_frame();
    page.say(page.loop.start_timer({}, false), "before");
    page.clock.stall(30ms);
    page.say(page.loop.start_timer({}, false), "after");
  });
  EXPECT_THAT(log, ElementsAre("before", "frame", "after"));
}

class LateFrames final : public Chooser {
 public:
  Duration delay(const Question& question) override { return question.point == ChoicePoint::FrameArrival ? 80ms : 0ms; }
  std::size_t pick(const Question& /*question*/, std::size_t /*options*/) override { return 0; }
};

TEST(BrowserLoop, HoldsTasksAfterInputForAFrameButNotForLong) {
  const auto run = [](Chooser* chooser) {
    ScriptedPage page(chooser);
    return page.run([&] {
      page.on(page.loop.post(TaskKind::Input), [&] {
        page.on(page.loop.start_timer({}, false), [&] { page.log.push_back(std::to_string(page.milliseconds())); });
        page.request_frame();
      });
    });
  };
  LateFrames late;
  EXPECT_THAT(run(nullptr), ElementsAre("frame", "4"));
  EXPECT_THAT(run(&late), ElementsAre("50", "frame"));
}

TEST(BrowserLoop, EndsAnIdlePeriodAtTheNextTimer) {
  ScriptedPage page;
  std::vector<std::int64_t> deadlines;
  const std::function<void()> idle = [&] {
    page.on(page.loop.request_idle({}), [&] {
      deadlines.push_back(page.loop.idle_deadline().value_or(-1ms) / 1ms);
      if (deadlines.size() < 3) idle();
    });
  };
  page.run([&] {
    page.say(page.loop.start_timer(20ms, false), "timer");
    idle();
  });
  EXPECT_THAT(deadlines, ElementsAre(20, 70, 120));
}

TEST(BrowserLoop, DoesNotWaitForWhatAQuietPageCannotNotice) {
  ScriptedPage page;
  const auto log = page.run([&] {
    page.say(page.loop.expect_at_latest(TaskKind::Input, 1h), "input");
    page.say(BrowserLoop::kFrame, "paint");
    page.loop.request_frame(false);
    page.say(page.loop.start_timer(1ms, false), "timer");
  });
  EXPECT_THAT(log, ElementsAre("timer", "paint", "input"));
  EXPECT_EQ(page.milliseconds(), 1);
}

TEST(BrowserLoop, QueuesAPortsBacklogAfterItsFirstMessage) {
  ScriptedPage page;
  const auto log = page.run([&] {
    const Id port = page.say(page.loop.add_message(kNoId), "port");
    page.loop.add_message(port);
    page.loop.add_message(port);
    page.say(page.loop.start_timer({}, false), "timer");
  });
  EXPECT_THAT(log, ElementsAre("port", "timer", "port", "port"));
}

// Whatever is cancelled or moved, the rest runs once each: at once by priority and age, and then by deadline and age.
TEST(BrowserLoop, AgreesWithSortingUnderRandomChanges) {
  struct Posted {
    std::chrono::milliseconds delay;
    Urgency urgency;
    int number;
    Id task;
  };
  for (unsigned seed = 0; seed < 200; ++seed) {
    std::mt19937 random(seed);
    ScriptedPage page;
    std::vector<Posted> posted;
    const auto log = page.run([&] {
      for (int number = 0; number < 100; ++number) {
        const auto urgency = static_cast<Urgency>(random() % 3);
        const auto delay = 10ms * (random() % 4);
        posted.push_back({delay, urgency, number, page.loop.post(TaskKind::Posted, delay, urgency)});
        page.say(posted.back().task, std::to_string(number));
        const auto chosen = posted.begin() + static_cast<std::ptrdiff_t>(random() % posted.size());
        if (random() % 4 == 0) {
          page.loop.cancel(chosen->task);
          posted.erase(chosen);
        } else {
          chosen->urgency = static_cast<Urgency>(random() % 3);
          page.loop.set_urgency(chosen->task, chosen->urgency);
        }
      }
    });
    std::ranges::sort(posted, {}, [](const Posted& it) { return std::tuple(it.delay, it.urgency, it.number); });
    std::vector<std::string> expected(posted.size());
    std::ranges::transform(posted, expected.begin(), [](const Posted& it) { return std::to_string(it.number); });
    ASSERT_EQ(log, expected) << "seed " << seed;
  }
}

}  // namespace
}  // namespace gyre::loop
