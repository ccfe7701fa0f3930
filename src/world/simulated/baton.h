#pragma once

#include <condition_variable>
#include <cstdint>
#include <mutex>
#include <optional>
#include <string>
#include <thread>
#include <vector>

#include "loop/chooser.h"
#include "loop/virtual_reactor.h"
#include "world/agents.h"
#include "world/simulated/real_events.h"

namespace gyre::world {

// Lets one agent run at a time, so that a run is a function of its schedule. The baton goes to whichever has been due
// longest, and the clock jumps when none is. Only the holder's thread may call, and every call acts for the holder.
class Baton final : public Turns {
 public:
  // An agent, as the baton knows it.
  class Runner {
   public:
    Runner(std::string name, loop::VirtualReactor& timetable) : name_(std::move(name)), timetable_(timetable) {}

   private:
    friend class Baton;
    enum class State : std::uint8_t { Running, GaveWay, Stalled, Polling, AwaitsNotify, Joining, Finished };

    std::string name_;
    loop::Id number_ = 0;
    loop::VirtualReactor& timetable_;
    State state_ = State::Running;
    std::optional<loop::Duration> due_;
    std::uint64_t sequence_ = 0;
    // The address or the runner that it waits for.
    const void* awaited_ = nullptr;
    bool expects_wake_ = false;
    bool awaits_timeout_ = true;
    // On shared memory, since it last waited.
    loop::Duration spun_{};
    bool is_interrupted_ = false;
    Supervision supervision_;
    std::condition_variable called_;
  };

  // `first` holds the baton. A turn that takes longer than `turn_limit` in real time ends the run.
  Baton(Runner& first, loop::VirtualClock& clock, RealEvents& real_events, loop::Chooser* chooser,
        loop::Duration turn_limit);
  ~Baton() override;

  // Whether the calling thread holds the baton. Any thread may ask.
  [[nodiscard]] bool is_held_here() const;
  [[nodiscard]] bool is_held_by(const Runner& runner) const { return holder_ == &runner; }
  [[nodiscard]] bool is_shared() const { return runners_.size() > 1; }

  // Its first turn is due after `latency`.
  void add(Runner& runner, loop::Duration latency);
  // The whole life of an added runner's thread.
  void run(Runner& runner, const std::function<void()>& body);
  void join(const Runner& runner);
  void interrupt(Runner& runner);

  void give_way();
  // The same, but a Chooser may first stall every agent, and may then pass the baton to any that is due.
  void offer_turn(loop::ChoicePoint point);
  void stall(loop::Duration duration);
  // Until the timeout, or until something is due on the holder's timetable or has woken it.
  void poll(loop::Wait wait);
  // Ends that runner's poll, if it is in one, after `latency`.
  void end_poll(Runner& runner, loop::Duration latency);

  void supervise(Supervision supervision) override;
  void break_in(std::function<void()> call) override;
  void touch_shared_memory(bool may_be_polling) override {
    pause_before(loop::ChoicePoint::SharedMemory, may_be_polling);
  }
  void post_message() override { pause_before(loop::ChoicePoint::Post, false); }
  bool wait_for_notify(const void* address, std::optional<loop::Duration> timeout) override;
  std::size_t notify(const void* address, std::size_t most) override;

 private:
  using State = Runner::State;

  void sleep(State state, std::optional<loop::Duration> timeout, const void* awaited = nullptr);
  void await_turn(Runner& runner);
  void hand_to(Runner& next);
  [[nodiscard]] std::optional<loop::Duration> due_of(const Runner& runner) const;
  loop::Duration arrival_for(const Runner& runner, const loop::Question& question);
  void pause_before(loop::ChoicePoint point, bool may_be_polling);
  [[nodiscard]] bool is_awaited() const;
  // Returns the time until the next runner is due, if none is now.
  std::optional<loop::Duration> find_due();
  Runner& choose_next();
  void note_sleepers();
  Runner& ask_for_next();
  void pass_time(std::optional<loop::Duration> timeout);
  std::string describe(Runner& runner);
  void give_up(std::string cause);
  void watch_turns();
  void end_long_turn();

  Runner& first_;
  loop::VirtualClock& clock_;
  RealEvents& real_events_;
  loop::Chooser* chooser_;
  loop::Duration turn_limit_;
  std::thread::id first_thread_ = std::this_thread::get_id();
  std::vector<Runner*> runners_;
  std::vector<std::pair<loop::Duration, Runner*>> due_now_;
  std::uint64_t next_sequence_ = 0;
  loop::Id last_number_ = 0;
  std::size_t unawaited_jumps_ = 0;
  bool has_given_up_ = false;
  // While the holder offers its turn: what it asks, and whether it keeps the turn by default.
  std::optional<std::pair<loop::ChoicePoint, bool>> offer_;

  // Guards what follows, and each runner's supervision.
  std::mutex mutex_;
  Runner* holder_;
  // A sleeping runner that is asked where it is, and its answer.
  Runner* asked_ = nullptr;
  std::string answer_;
  std::condition_variable answered_;
  std::atomic<std::uint64_t> chances_given_ = 0;
  std::uint64_t chances_at_break_in_ = 0;
  bool is_ending_ = false;
  std::condition_variable ending_;
  std::jthread watcher_;
};

}  // namespace gyre::world
