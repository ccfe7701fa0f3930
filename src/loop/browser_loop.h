#pragma once

#include <cstdint>
#include <functional>
#include <list>
#include <optional>
#include <vector>

#include "loop/frame_clock.h"
#include "loop/seams.h"
#include "loop/task_queues.h"
#include "loop/task_runner.h"
#include "loop/timer_lists.h"

namespace gyre::loop {

// The priorities of scheduler.postTask.
enum class Urgency : std::uint8_t { UserBlocking, UserVisible, Background };

// The event loop of a page and its frames, in Chromium's order. Its host performs the microtask checkpoints, since
// only the host sees the stack empty.
//
// Tasks of all kinds share one range of ids. An id is free again once its task is cancelled or has run for the last
// time.
class BrowserLoop {
 public:
  static constexpr Id kFrame = 0;

  explicit BrowserLoop(Seams seams);
  BrowserLoop(const BrowserLoop&) = delete;
  BrowserLoop& operator=(const BrowserLoop&) = delete;
  ~BrowserLoop() = default;

  // Returns when nothing is left that could run.
  void run(TaskRunner& runner);
  // After `run`, for an agent that others may give more to do.
  void wait_until_woken() { seams_.reactor.wait({}, arrived_); }
  // Ends `run` with no further task.
  void stop() { end_ = start_; }
  // Ends `run` at this program time, whatever is still waiting.
  void end_after(Duration duration) { end_ = start_ + duration; }
  [[nodiscard]] bool has_reached_its_end() const { return end_ && seams_.clock.now() >= *end_; }
  // Ends the running task, and gives the next one, or None if that means waiting.
  Task next_task();

  Id post(TaskKind kind, Duration delay = {}, Urgency urgency = Urgency::UserVisible);
  // For what another thread or process posts: once there, it counts as posted to run at once.
  Id expect(TaskKind kind, Duration latency);
  // The same, but it comes early if the page has nothing else left to do.
  Id expect_at_latest(TaskKind kind, Duration latency);
  Id start_timer(Duration delay, bool repeats);
  // A port has one id for as long as it has messages, and that task runs once for each. The first takes kNoId.
  Id add_message(Id port);
  // A timeout of zero is none.
  Id request_idle(Duration timeout);
  // A Ready task that runs whenever the Reactor is woken with its id. It does not keep the page alive.
  Id open_source();
  // A Message task that runs once for each message from another thread, until it is cancelled.
  Id open_mail_port();
  void add_mail(Id port, std::size_t count);
  // `collect` makes those calls. It is called often.
  void collect_mail_with(std::function<void()> collect) { collect_mail_ = std::move(collect); }
  void set_urgency(Id task, Urgency urgency);
  void cancel(Id task);

  // If it has no callbacks to run, it comes early when the page has nothing else left to do.
  void request_frame(bool has_callbacks);

  // Program time counts from here.
  [[nodiscard]] Duration start() const { return start_; }
  [[nodiscard]] Duration frame_time() const { return frames_.beat(); }
  // Of the running idle callback. No value if it runs because of its timeout.
  [[nodiscard]] std::optional<Duration> idle_deadline() const;
  // Whether anything but the running task is waiting for its turn or its time.
  [[nodiscard]] bool has_work();

 private:
  struct Record {
    TaskKind kind = TaskKind::None;
    TaskQueues::Place place;
    // How often it is in the queues.
    std::uint32_t places = 0;
    // Of a port: messages that have no place yet.
    std::uint32_t backlog = 0;
    bool takes_mail = false;
    int nesting = 0;
    Duration due{};
    std::optional<Duration> interval;
    std::optional<std::list<Id>::iterator> idle_request;
  };

  Id add(TaskKind kind, Urgency urgency = Urgency::UserVisible);
  void release(Id task);
  Id await(TaskKind kind, Duration latency, bool may_be_early);
  void await_frame();
  void line_up(Id task);
  void enqueue(Id task);
  void move(Id task, Priority priority);
  void schedule(Id task, Duration due);
  void unschedule(Id task);
  void forget_idle_request(Id task);

  // Returns the time.
  Duration admit_arrivals();
  void admit_frame(Duration now);
  void admit_in_mid_task();
  void note_starvation_time() const;
  void admit_earliest_delayed();
  std::optional<Id> take_idle_callback(Duration now);
  void begin(Id task, Duration now);
  void repeat(Id timer, Duration now);
  void finish_running_task();

  bool wait_for_work();
  bool hurry();
  [[nodiscard]] std::optional<Duration> next_event() const;
  // Delays that a Chooser has injected do not count.
  [[nodiscard]] std::optional<Duration> end_time() const;

  Seams seams_;
  Duration start_;
  std::optional<Duration> end_;
  TaskRunner* runner_ = nullptr;
  std::function<void()> collect_mail_ = [] {};

  // Hands out the ids, and holds each delayed task in a list of its own, by nanoseconds.
  TimerLists delayed_;
  std::size_t delayed_that_keep_alive_ = 0;
  std::vector<Record> records_;
  TaskQueues queues_;
  std::uint64_t next_order_ = 0;
  std::vector<Task> arrived_;

  FrameClock frames_;
  bool frame_has_callbacks_ = false;

  std::list<Id> idle_requests_;
  Duration idle_period_end_{};
  // Later requests wait for the next idle period.
  std::uint64_t idle_period_order_ = 0;

  // Kept only for a Chooser: the arrivals that may come at any moment, and whether a task has been posted since the
  // last moment at which each was offered to it.
  std::vector<std::pair<Id, bool>> awaited_;

  Task running_;
  // Without injected delays.
  Duration running_since_{};
  bool running_is_cancelled_ = false;
  bool running_in_idle_period_ = false;
  int timer_nesting_ = 0;
};

}  // namespace gyre::loop
