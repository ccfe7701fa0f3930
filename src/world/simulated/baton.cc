#include "world/simulated/baton.h"

#include <algorithm>
#include <format>
#include <tuple>
#include <utility>

namespace gyre::world {
namespace {

using namespace std::chrono_literals;
using loop::Duration;
using Kind = loop::Timing::Kind;

// Agents that all spin would otherwise switch threads at every reading.
constexpr Duration kSlice = 100us;
// A loop that computes, and looks at a flag now and then, takes about as long as it really would.
constexpr Duration kTouchTime = 100ns;
constexpr Duration kPollingGrace = 1s;
constexpr std::size_t kMostUnawaitedJumps = 100'000;
constexpr Duration kWatchPeriod = 100ms;
// Added to the present, this still fits a Duration.
constexpr Duration kLongestSleep = std::chrono::years(80);

thread_local const Baton* baton_of_thread = nullptr;

}  // namespace

Baton::Baton(Runner& first, loop::VirtualClock& clock, RealEvents& real_events, loop::Chooser* chooser,
             Duration turn_limit)
    : first_(first),
      clock_(clock),
      real_events_(real_events),
      chooser_(chooser),
      turn_limit_(turn_limit),
      runners_{&first},
      holder_(&first) {}

Baton::~Baton() {
  const std::scoped_lock lock(mutex_);
  is_ending_ = true;
  ending_.notify_one();
}

// An agent's thread runs only while it holds the baton.
bool Baton::is_held_here() const { return baton_of_thread == this || std::this_thread::get_id() == first_thread_; }

void Baton::add(Runner& runner, Duration latency) {
  if (!watcher_.joinable()) watcher_ = std::jthread([this] { watch_turns(); });
  runner.number_ = ++last_number_;
  runner.state_ = State::Stalled;
  runner.due_ = arrival_for(runner, {.point = loop::ChoicePoint::AgentStart, .latency = latency});
  runner.sequence_ = next_sequence_++;
  runners_.push_back(&runner);
}

void Baton::run(Runner& runner, const std::function<void()>& body) {
  baton_of_thread = this;
  await_turn(runner);
  runner.state_ = State::Running;
  body();
  runner.state_ = State::Finished;
  std::erase(runners_, &runner);
  for (Runner* other : runners_) {
    if (other->state_ == State::Joining && other->awaited_ == &runner) other->due_ = clock_.now();
  }
  hand_to(choose_next());
}

void Baton::join(const Runner& runner) {
  if (runner.state_ != State::Finished) sleep(State::Joining, std::nullopt, &runner);
}

void Baton::give_way() {
  if (!is_shared()) return;
  ++chances_given_;
  if (is_awaited()) sleep(State::GaveWay, Duration::zero());
}

void Baton::offer_turn(loop::ChoicePoint point) {
  if (chooser_ == nullptr) {
    give_way();
  } else if (is_shared()) {
    offer_.emplace(point, !is_awaited());
    sleep(State::GaveWay, Duration::zero());
  } else if (holder_->timetable_.next_arrival()) {
    clock_.slip(chooser_->delay({point}));
  }
}

Duration Baton::arrival_for(const Runner& runner, const loop::Question& question) {
  if (chooser_ == nullptr) return clock_.now() + question.latency;
  const Duration time = clock_.now() + question.latency + chooser_->delay(question);
  chooser_->note({Kind::Arrival, nullptr, {.id = runner.number_}, time});
  return time;
}

bool Baton::is_awaited() const {
  const Duration now = clock_.now();
  return std::ranges::any_of(runners_, [&](const Runner* runner) {
    const Duration patience = runner->state_ == State::GaveWay ? kSlice : Duration::zero();
    return due_of(*runner).value_or(Duration::max()) <= now - patience;
  });
}

void Baton::stall(Duration duration) {
  if (duration > Duration::zero()) sleep(State::Stalled, duration);
}

void Baton::poll(loop::Wait wait) {
  holder_->expects_wake_ = wait.expects_wake;
  holder_->awaits_timeout_ = wait.awaits_timeout;
  sleep(State::Polling, wait.timeout);
}

void Baton::end_poll(Runner& runner, Duration latency) {
  if (runner.state_ != State::Polling) return;
  const Duration arrival = arrival_for(runner, {.point = loop::ChoicePoint::AgentWake, .latency = latency});
  runner.due_ = std::min(runner.due_.value_or(Duration::max()), arrival);
}

void Baton::supervise(Supervision supervision) {
  const std::scoped_lock lock(mutex_);
  holder_->supervision_ = std::move(supervision);
}

void Baton::break_in(std::function<void()> call) {
  const std::scoped_lock lock(mutex_);
  if (holder_->supervision_.break_in) holder_->supervision_.break_in(std::move(call));
}

void Baton::pause_before(loop::ChoicePoint point, bool may_be_polling) {
  if (is_shared()) {
    unawaited_jumps_ = 0;
    Duration not_spun{};
    clock_.spin(may_be_polling ? holder_->spun_ : not_spun, kPollingGrace, kTouchTime);
    offer_turn(point);
  }
  if (chooser_ != nullptr) chooser_->note({point == loop::ChoicePoint::Post ? Kind::Sent : Kind::Touch});
}

void Baton::interrupt(Runner& runner) {
  const bool was_interrupted = std::exchange(runner.is_interrupted_, true);
  if (chooser_ == nullptr || was_interrupted || runner.state_ == State::Finished) return;
  chooser_->note({Kind::Interrupt, nullptr, {.id = runner.number_}});
}

bool Baton::wait_for_notify(const void* address, std::optional<Duration> timeout) {
  sleep(State::AwaitsNotify, timeout, address);
  return holder_->awaited_ == nullptr;
}

std::size_t Baton::notify(const void* address, std::size_t most) {
  std::vector<Runner*> waiters;
  std::ranges::copy_if(runners_, std::back_inserter(waiters), [&](const Runner* runner) {
    return runner->state_ == State::AwaitsNotify && runner->awaited_ == address;
  });
  std::ranges::sort(waiters, {}, &Runner::sequence_);
  waiters.resize(std::min(waiters.size(), most));
  for (Runner* waiter : waiters) {
    waiter->awaited_ = nullptr;
    waiter->due_ = clock_.now();
  }
  return waiters.size();
}

void Baton::sleep(State state, std::optional<Duration> timeout, const void* awaited) {
  Runner& self = *holder_;
  self.state_ = state;
  if (state != State::GaveWay) self.spun_ = {};
  self.due_ = timeout ? std::optional(clock_.now() + std::min(*timeout, kLongestSleep)) : std::nullopt;
  self.sequence_ = next_sequence_++;
  self.awaited_ = awaited;
  if (Runner& next = choose_next(); &next != &self) {
    hand_to(next);
    await_turn(self);
  }
  self.state_ = State::Running;
}

void Baton::await_turn(Runner& runner) {
  std::unique_lock lock(mutex_);
  for (;;) {
    runner.called_.wait(lock, [&] { return holder_ == &runner || asked_ == &runner; });
    if (holder_ == &runner) return;
    answer_ = runner.supervision_.locate();
    asked_ = nullptr;
    answered_.notify_one();
  }
}

void Baton::hand_to(Runner& next) {
  const std::scoped_lock lock(mutex_);
  holder_ = &next;
  next.called_.notify_one();
}

std::optional<Duration> Baton::due_of(const Runner& runner) const {
  if (runner.state_ == State::Running) return std::nullopt;
  const Duration now = clock_.now();
  if (runner.is_interrupted_ && runner.state_ != State::Joining)
    return runner.due_ < now ? runner.due_.value_or(now) : now;
  if (runner.state_ != State::Polling) return runner.due_;
  if (runner.timetable_.was_woken() || (&runner == &first_ && real_events_.has_arrivals())) return now;
  const std::optional<Duration> arrival = runner.timetable_.next_arrival();
  if (!arrival || !runner.due_) return arrival ? arrival : runner.due_;
  return std::min(arrival, runner.due_);
}

std::optional<Duration> Baton::find_due() {
  ++chances_given_;
  const Duration now = clock_.now();
  std::optional<Duration> timeout;
  due_now_.clear();
  for (Runner* runner : runners_) {
    const std::optional<Duration> due = due_of(*runner);
    if (!due) continue;
    if (*due <= now) due_now_.emplace_back(*due, runner);
    timeout = std::min(timeout.value_or(Duration::max()), *due - now);
  }
  std::ranges::sort(due_now_, {}, [](const auto& due) { return std::tuple(due.first, due.second->sequence_); });
  return timeout;
}

Baton::Runner& Baton::choose_next() {
  const bool asks =
      chooser_ != nullptr && (is_shared() || holder_->state_ == State::Polling || holder_->state_ == State::Finished);
  if (asks) note_sleepers();
  for (std::optional<Duration> timeout = find_due(); due_now_.empty(); timeout = find_due()) pass_time(timeout);
  return asks ? ask_for_next() : *due_now_.front().second;
}

void Baton::note_sleepers() {
  const auto timetable_of = [](const Runner& runner) {
    return runner.state_ == State::Polling ? &runner.timetable_ : nullptr;
  };
  if (holder_->due_ && holder_->state_ != State::GaveWay && holder_->state_ != State::Finished) {
    chooser_->note({Kind::Alarm, timetable_of(*holder_), {.id = holder_->number_}, *holder_->due_});
  }
  for (const Runner* runner : runners_) {
    const State state = runner->state_;
    const bool was_called = (state == State::Joining && runner->due_) ||
                            (state != State::Joining && runner->is_interrupted_) ||
                            (state == State::AwaitsNotify && runner->awaited_ == nullptr) ||
                            (state == State::Polling && runner->timetable_.was_woken());
    const Kind kind = state == State::GaveWay || was_called ? Kind::Runnable : Kind::Asleep;
    chooser_->note({kind, timetable_of(*runner), {.id = runner->number_}});
  }
  chooser_->note({Kind::Wait});
}

Baton::Runner& Baton::ask_for_next() {
  const auto [point, keeps_turn] = offer_.value_or(std::pair(loop::ChoicePoint::BetweenTasks, false));
  offer_.reset();
  clock_.slip(chooser_->delay({point}));
  find_due();
  if (keeps_turn) std::ranges::stable_partition(due_now_, [&](const auto& due) { return due.second == holder_; });
  std::vector<loop::Id> agents;
  for (const auto& due : due_now_) agents.push_back(due.second->number_);
  const loop::Question question{.point = loop::ChoicePoint::NextAgent, .agents = agents};
  Runner& next = *due_now_[agents.size() > 1 ? chooser_->pick(question, agents.size()) : 0].second;
  chooser_->note({Kind::Turn, nullptr, {.id = next.number_}});
  return next;
}

void Baton::pass_time(std::optional<Duration> timeout) {
  const auto any_runner = [&](auto predicate) { return std::ranges::any_of(runners_, predicate); };
  const bool awaits_input = first_.state_ == State::Polling && real_events_.awaits_input();
  // Unreferenced timers could end a wait, but are usually housekeeping that would go on for ever.
  const bool is_awaited = any_runner([](const Runner* runner) {
    return runner->timetable_.next_arrival() ||
           (runner->due_ && (runner->state_ != State::Polling || runner->awaits_timeout_));
  });
  unawaited_jumps_ = is_awaited ? 0 : unawaited_jumps_ + 1;
  const bool is_deadlocked = !awaits_input && (!timeout || unawaited_jumps_ > kMostUnawaitedJumps) &&
                             any_runner([](const Runner* runner) { return runner->state_ == State::AwaitsNotify; });
  const bool expects_wake =
      any_runner([](const Runner* runner) { return runner->state_ == State::Polling && runner->expects_wake_; });
  if (is_deadlocked && !expects_wake) {
    give_up("deadlock: no agent is left to call Atomics.notify");
  } else if (timeout && !expects_wake) {
    try {
      clock_.stall(awaits_input ? real_events_.wait(timeout) : *timeout);
    } catch (const loop::OutOfTime& error) {
      give_up(error.what());
    }
  } else {
    real_events_.wait(std::nullopt);
  }
}

// Only its own thread can read an agent's stack.
std::string Baton::describe(Runner& runner) {
  std::string position;
  if (runner.supervision_.locate && &runner == holder_) {
    position = runner.supervision_.locate();
  } else if (runner.supervision_.locate) {
    std::unique_lock lock(mutex_);
    asked_ = &runner;
    runner.called_.notify_one();
    answered_.wait(lock, [&] { return asked_ == nullptr; });
    position = answer_;
  }
  std::string_view activity = "waits for its turn";
  if (runner.state_ == State::Running) activity = "runs";
  if (runner.state_ == State::Polling) activity = "waits for an event";
  if (runner.state_ == State::AwaitsNotify) activity = "is in Atomics.wait";
  return std::format("\n  {} {}{}{}", runner.name_, activity, position.empty() ? "" : " at ", position);
}

void Baton::give_up(std::string cause) {
  if (!std::exchange(has_given_up_, true)) {
    if (is_shared() || first_.state_ == State::AwaitsNotify) {
      for (Runner* runner : runners_) cause += describe(*runner);
    }
    first_.supervision_.stop(cause);
  }
  for (Runner* runner : runners_) interrupt(*runner);
}

// Periods are counted one by one, so that a suspended process does not seem to have been busy.
void Baton::watch_turns() {
  std::unique_lock lock(mutex_);
  Duration unyielding{};
  for (std::uint64_t seen = 0; !ending_.wait_for(lock, kWatchPeriod, [&] { return is_ending_; });) {
    const std::uint64_t chances = chances_given_;
    unyielding = std::exchange(seen, chances) == chances ? unyielding + kWatchPeriod : Duration::zero();
    if (unyielding < turn_limit_ || !holder_->supervision_.break_in) continue;
    unyielding = {};
    chances_at_break_in_ = chances;
    holder_->supervision_.break_in([this] { end_long_turn(); });
  }
}

// The first agent may compute for as long as it likes while it holds nobody up.
void Baton::end_long_turn() {
  {
    const std::scoped_lock lock(mutex_);
    if (chances_at_break_in_ != chances_given_) return;
  }
  if (is_held_by(first_) && std::ranges::none_of(runners_, [&](const Runner* other) { return !!due_of(*other); })) {
    return;
  }
  give_up(
      std::format("{} has not let the other agents run for {:g} s. On virtual time they take turns at task ends, "
                  "Atomics calls and clock readings; --turn-limit allows longer",
                  holder_->name_, std::chrono::duration<double>(turn_limit_).count()));
  give_way();
}

}  // namespace gyre::world
