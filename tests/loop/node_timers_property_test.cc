// Random timer programs, run on NodeLoop and on a naive model of the rules, must log the same.

#include <gtest/gtest.h>

#include <algorithm>
#include <list>
#include <random>
#include <set>

#include "scripted_node.h"

namespace gyre::loop {
namespace {

// What a program can do. Timers are named by the order of their creation.
class Timers {
 public:
  virtual ~Timers() = default;
  virtual void start(int name, int delay, bool repeats) = 0;
  virtual void cancel(int name) = 0;
  virtual void refresh(int name) = 0;
  virtual void block(int milliseconds) = 0;
  virtual Millis now() = 0;
};

class RandomProgram {
 public:
  using Log = std::vector<std::pair<int, Millis>>;

  RandomProgram(unsigned seed, Timers& timers) : random_(seed), timers_(timers) {}

  void run_script() {
    for (int i = 0; i < 12; ++i) act();
  }

  void run_callback(int name) {
    log_.emplace_back(name, timers_.now());
    if (!repeating_.contains(name)) {
      pending_.erase(name);
    } else if (below(3) == 0) {
      cancel(name);
    }
    for (int actions = below(4); actions > 0 && started_ < kMostTimers; --actions) act();
  }

  [[nodiscard]] const Log& log() const { return log_; }

 private:
  static constexpr int kMostTimers = 80;

  int below(std::size_t limit) { return static_cast<int>(random_() % limit); }

  void cancel(int name) {
    pending_.erase(name);
    timers_.cancel(name);
  }

  void act() {
    const int action = below(10);
    if (action == 0) {
      timers_.block(below(12));
    } else if (action <= 3 && !pending_.empty()) {
      const int name = *std::next(pending_.begin(), below(pending_.size()));
      action == 1 ? timers_.refresh(name) : cancel(name);
    } else {
      const bool repeats = below(6) == 0;
      if (repeats) repeating_.insert(started_);
      pending_.insert(started_);
      timers_.start(started_++, 2 + below(8), repeats);
    }
  }

  std::mt19937 random_;
  Timers& timers_;
  int started_ = 0;
  std::set<int> pending_;
  std::set<int> repeating_;
  Log log_;
};

class OnTheLoop final : public Timers {
 public:
  RandomProgram::Log run(unsigned seed, NodeVersion version) {
    ScriptedNode node(version);
    RandomProgram program(seed, *this);
    node_ = &node;
    program_ = &program;
    node.run([&] { program.run_script(); });
    return program.log();
  }

 private:
  void start(int name, int delay, bool repeats) override {
    const auto callback = [this, name] { program_->run_callback(name); };
    started_[name] = {repeats ? node_->interval(delay, callback) : node_->timeout(delay, callback), delay};
  }
  void cancel(int name) override { node_->loop.timers().cancel(started_[name].first); }
  void refresh(int name) override { node_->loop.timers().refresh(started_[name].first, started_[name].second); }
  void block(int milliseconds) override { node_->block(milliseconds); }
  Millis now() override { return node_->clock.now_in_milliseconds().count(); }

  ScriptedNode* node_ = nullptr;
  RandomProgram* program_ = nullptr;
  std::map<int, std::pair<Id, int>> started_;
};

// The rules as docs/node.md states them, with no heap, no ids and no links.
class Model final : public Timers {
 public:
  RandomProgram::Log run(unsigned seed, NodeVersion version) {
    node10_ = version == NodeVersion::Node10;
    RandomProgram program(seed, *this);
    program.run_script();
    while (!lists_.empty()) {
      now_ = std::max(now_, node10_ ? earliest().expiry : wake_at_);
      const Millis phase_time = last_reading_ = now_;
      while (!lists_.empty() && earliest().expiry <= (node10_ ? last_reading_ : phase_time)) {
        run_list(earliest().delay, node10_ ? read() : phase_time, program);
      }
      if (!lists_.empty()) woken_for_ = earliest().expiry;
      wake_at_ = std::max(woken_for_, last_reading_ + 1);
    }
    return program.log();
  }

 private:
  struct Timer {
    int delay = 0;
    bool repeats = false;
    Millis start = 0;
  };

  struct List {
    int delay = 0;
    Millis expiry = 0;
    int age = 0;
    std::list<int> names;
  };

  List& earliest() {
    return std::ranges::min_element(lists_, {},
                                    [](const auto& entry) { return std::pair(entry.second.expiry, entry.second.age); })
        ->second;
  }

  void run_list(int delay, Millis time, RandomProgram& program) {
    const int age = lists_[delay].age;
    const auto exists = [&] { return lists_.contains(delay) && lists_[delay].age == age; };
    while (exists() && !lists_[delay].names.empty()) {
      List& list = lists_[delay];
      const int name = list.names.front();
      if (const Millis due = timers_[name].start + delay; due > time) {
        list.expiry = std::max(due, (node10_ ? read() : time) + 1);
        list.age = ++ages_;
        return;
      }
      list.names.pop_front();
      const Millis began = timers_[name].repeats ? read() : 0;
      program.run_callback(name);
      if (timers_[name].repeats) enqueue(name, node10_ ? std::max(began, read() - delay + 1) : began);
    }
    if (exists()) lists_.erase(delay);
  }

  void enqueue(int name, Millis start) {
    const int delay = timers_[name].delay;
    timers_[name].start = start;
    if (!lists_.contains(delay)) {
      lists_[delay] = {delay, start + delay, ++ages_, {}};
      if (start + delay < woken_for_) wake_at_ = woken_for_ = start + delay;
    }
    lists_[delay].names.remove(name);
    lists_[delay].names.push_back(name);
  }

  Millis read() { return last_reading_ = now_; }

  void start(int name, int delay, bool repeats) override {
    timers_[name] = {delay, repeats};
    enqueue(name, read());
  }

  void cancel(int name) override {
    timers_[name].repeats = false;
    const auto list = lists_.find(timers_[name].delay);
    if (list == lists_.end()) return;
    list->second.names.remove(name);
    if (list->second.names.empty()) lists_.erase(list);
  }

  void refresh(int name) override { enqueue(name, read()); }
  void block(int milliseconds) override { now_ += milliseconds; }
  Millis now() override { return now_; }

  bool node10_ = false;
  Millis now_ = 0;
  Millis last_reading_ = 0;
  Millis wake_at_ = 0;
  Millis woken_for_ = std::numeric_limits<Millis>::max();
  int ages_ = 0;
  std::map<int, Timer> timers_;
  std::map<int, List> lists_;
};

class TimersAgainstModel : public testing::TestWithParam<NodeVersion> {};

TEST_P(TimersAgainstModel, FireInTheSameOrderAtTheSameTimes) {
  std::size_t callbacks = 0;
  for (unsigned seed = 1; seed <= 3000; ++seed) {
    const RandomProgram::Log expected = Model().run(seed, GetParam());
    ASSERT_EQ(OnTheLoop().run(seed, GetParam()), expected) << "seed " << seed;
    callbacks += expected.size();
  }
  EXPECT_GT(callbacks, 30'000U);
}

INSTANTIATE_TEST_SUITE_P(Versions, TimersAgainstModel, testing::Values(NodeVersion::Current, NodeVersion::Node10));

TEST(TimerLists, KeepsTheEarliestListOnTopThroughRandomChanges) {
  std::mt19937 random(1);  // NOLINT(bugprone-random-generator-seed): a failure must repeat.
  TimerLists lists;
  std::map<Id, std::pair<Millis, int>> model;
  std::map<double, Id> by_delay;
  for (int step = 0; step < 50'000; ++step) {
    // Delays that are a multiple of the cache's size apart compete for its entries.
    const auto delay = static_cast<double>(1 + (random() % 50) + (2048 * (random() % 4)));
    const auto expiry = static_cast<Millis>(random() % 100);
    const Id list = lists.find_list(delay);
    ASSERT_EQ(list, by_delay.contains(delay) ? by_delay[delay] : kNoId);
    if (list == kNoId) {
      by_delay[delay] = lists.add_list(delay, true, expiry);
      model[by_delay[delay]] = {expiry, step};
    } else if (random() % 2 == 0) {
      lists.postpone_list(list, expiry);
      model[list] = {expiry, step};
    } else {
      lists.remove_list(list);
      model.erase(list);
      by_delay.erase(delay);
    }
    ASSERT_EQ(lists.empty(), model.empty());
    if (model.empty()) continue;
    ASSERT_EQ(lists.earliest_list(),
              std::ranges::min_element(model, {}, [](const auto& entry) { return entry.second; })->first);
  }
}

}  // namespace
}  // namespace gyre::loop
