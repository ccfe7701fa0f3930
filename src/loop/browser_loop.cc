#include "loop/browser_loop.h"

#include <algorithm>
#include <utility>

namespace gyre::loop {
namespace {

using namespace std::chrono_literals;

// Source: Chromium, dom_timer.cc.
constexpr int kFirstClampedNesting = 7;
constexpr Duration kClampedDelay = 4ms;

// Source: Chromium, idle_helper.h.
constexpr Duration kShortestIdlePeriod = 1ms;
constexpr Duration kLongestIdlePeriod = 50ms;

// A task that has run for less is too short for a frame to come in the middle of it.
constexpr Duration kBusyTask = 1ms;

// For a Chooser, it names the times at which a frame starves, and at which it no longer holds other tasks back.
constexpr Task kFrameLimit{TaskKind::Frame, kNoId};

Priority priority_of(TaskKind kind, Urgency urgency) {
  if (kind == TaskKind::Input) return Priority::Input;
  const bool resumes = kind == TaskKind::Continuation;
  if (urgency == Urgency::UserBlocking) return resumes ? Priority::BlockingContinuation : Priority::Blocking;
  if (urgency == Urgency::Background) return resumes ? Priority::BackgroundContinuation : Priority::Background;
  return resumes ? Priority::NormalContinuation : Priority::Normal;
}

std::string_view subject_of(TaskKind kind) {
  if (kind == TaskKind::Network) return "response to the request";
  if (kind == TaskKind::Input) return "user's input";
  return kind == TaskKind::Message ? "message sent" : "";
}

Duration clamp_nested(Duration delay, int nesting) {
  return nesting >= kFirstClampedNesting ? std::max(delay, kClampedDelay) : delay;
}

std::optional<Duration> earlier(std::optional<Duration> first, std::optional<Duration> second) {
  if (first && second) return std::min(*first, *second);
  return first ? first : second;
}

}  // namespace

BrowserLoop::BrowserLoop(Seams seams) : seams_(seams), start_(seams.clock.now()), frames_(start_) {
  add(TaskKind::Frame);
  note_starvation_time();
}

void BrowserLoop::run(TaskRunner& runner) {
  runner_ = &runner;
  do {
    while (end_ != start_ && !runner.run_tasks()) continue;
  } while (wait_for_work());
}

// https://html.spec.whatwg.org/multipage/webappapis.html#event-loop-processing-model, step 2.
Task BrowserLoop::next_task() {
  finish_running_task();
  const Duration now = admit_arrivals();
  if (end_ && now >= end_time()) return {};

  const bool is_held = frames_.holds_tasks_until(now).has_value();
  std::optional<Id> task = queues_.take(is_held ? Priority::Input : Priority::Background);
  running_in_idle_period_ = !task;
  if (task) {
    --records_[*task].places;
  } else if (!is_held) {
    task = take_idle_callback(now);
  }
  if (task) begin(*task, now);
  return running_;
}

Id BrowserLoop::post(TaskKind kind, Duration delay, Urgency urgency) {
  const Id task = add(kind, urgency);
  records_[task].place.was_delayed = delay > Duration::zero();
  if (delay > Duration::zero()) {
    seams_.let_clock_slip(ChoicePoint::TimerStart);
    schedule(task, seams_.clock.now() + delay);
    seams_.note(Timing::Kind::Deadline, this, {kind, task}, records_[task].due);
  } else {
    line_up(task);
  }
  seams_.tell(&Observer::delay_set, task, delay, delay);
  return task;
}

// A user acts no sooner than was asked for. Anything else may come as soon as it has been caused.
Id BrowserLoop::expect(TaskKind kind, Duration latency) { return await(kind, latency, kind != TaskKind::Input); }

Id BrowserLoop::await(TaskKind kind, Duration latency, bool may_be_early) {
  const Id task = add(kind);
  const Duration delay = seams_.chosen_delay({ChoicePoint::Arrival, subject_of(kind), latency, may_be_early});
  schedule(task, seams_.clock.now() + latency + delay);
  seams_.note(Timing::Kind::Arrival, this, {kind, task}, records_[task].due);
  if (seams_.chooser != nullptr && may_be_early) awaited_.emplace_back(task, true);
  return task;
}

Id BrowserLoop::expect_at_latest(TaskKind kind, Duration latency) {
  const Id task = await(kind, latency, false);
  delayed_.timer(task).referenced = false;
  --delayed_that_keep_alive_;
  return task;
}

// https://html.spec.whatwg.org/multipage/timers-and-user-prompts.html#timer-initialisation-steps
// DEVIATION(chromium): a timer's microtasks inherit its nesting level.
Id BrowserLoop::start_timer(Duration delay, bool repeats) {
  const int nesting = std::min(timer_nesting_ + 1, kFirstClampedNesting);
  const Duration asked = std::exchange(delay, clamp_nested(delay, nesting));
  const Id timer = post(TaskKind::Timer, delay);
  if (delay != asked) seams_.tell(&Observer::delay_set, timer, asked, delay);
  records_[timer].nesting = nesting;
  if (repeats) records_[timer].interval = delay;
  return timer;
}

// Source: Chromium, mojo's connector.cc. The first message holds a place, and the rest join once it has been handled.
Id BrowserLoop::add_message(Id port) {
  if (port == kNoId) return post(TaskKind::Message);
  ++records_[port].backlog;
  seams_.tell(&Observer::task_expected, Task{TaskKind::Message, port});
  return port;
}

Id BrowserLoop::request_idle(Duration timeout) {
  const Id task = add(TaskKind::Idle);
  seams_.note(Timing::Kind::Untold, this);
  records_[task].place = {.order = next_order_++, .was_delayed = true};
  records_[task].idle_request = idle_requests_.insert(idle_requests_.end(), task);
  seams_.tell(&Observer::task_queued, Task{TaskKind::Idle, task});
  if (timeout > Duration::zero()) schedule(task, seams_.clock.now() + timeout);
  return task;
}

Id BrowserLoop::open_source() { return add(TaskKind::Ready); }

Id BrowserLoop::open_mail_port() {
  const Id port = add(TaskKind::Message);
  records_[port].takes_mail = true;
  return port;
}

void BrowserLoop::add_mail(Id port, std::size_t count) {
  for (; count > 0; --count) enqueue(port);
}

void BrowserLoop::set_urgency(Id task, Urgency urgency) { move(task, priority_of(records_[task].kind, urgency)); }

void BrowserLoop::cancel(Id task) {
  seams_.tell(&Observer::task_cancelled, Task{records_[task].kind, task});
  seams_.note(Timing::Kind::Drop, this, {records_[task].kind, task});
  running_is_cancelled_ |= running_.kind != TaskKind::None && running_.id == task;
  release(task);
}

void BrowserLoop::request_frame(bool has_callbacks) {
  seams_.tell(&Observer::task_expected, Task{TaskKind::Frame, kFrame});
  if (!frames_.is_pending()) await_frame();
  if (has_callbacks && !std::exchange(frame_has_callbacks_, true)) seams_.note(Timing::Kind::Demand, &frames_);
}

void BrowserLoop::await_frame() {
  const Duration now = seams_.clock.now();
  frames_.request(now, seams_.chosen_delay({ChoicePoint::FrameArrival, {}, frames_.latency(now), true}));
  seams_.note(Timing::Kind::Arrival, &frames_, {TaskKind::Frame, kFrame}, frames_.arrival().value_or(now));
  if (seams_.chooser != nullptr) awaited_.emplace_back(kFrame, true);
  idle_period_end_ = {};
}

std::optional<Duration> BrowserLoop::idle_deadline() const {
  return running_in_idle_period_ ? std::optional(records_[running_.id].due) : std::nullopt;
}

bool BrowserLoop::has_work() {
  return queues_.has_task(Priority::Background) || delayed_that_keep_alive_ > 0 || frame_has_callbacks_ ||
         !idle_requests_.empty() || runner_->has_background_work() || runner_->awaits_agents();
}

Id BrowserLoop::add(TaskKind kind, Urgency urgency) {
  const Id task = delayed_.add_timer({});
  if (task >= records_.size()) records_.resize(task + 1);
  records_[task] = {.kind = kind, .place{.priority = priority_of(kind, urgency)}};
  seams_.tell(&Observer::task_prioritized, Task{kind, task}, records_[task].place.priority);
  return task;
}

void BrowserLoop::release(Id task) {
  if (!awaited_.empty()) std::erase_if(awaited_, [&](const auto& awaited) { return awaited.first == task; });
  queues_.remove(task);
  unschedule(task);
  forget_idle_request(task);
  delayed_.remove_timer(task);
}

// Other threads queue mail and the frame, so those may have taken their places while the running task was busy.
void BrowserLoop::line_up(Id task) {
  collect_mail_();
  if (frames_.is_pending() && records_[kFrame].places == 0) {
    const Duration now = seams_.clock.now();
    if (now - seams_.injected() - running_since_ >= kBusyTask && frames_.has_had_a_beat(now)) admit_frame(now);
  }
  if (!awaited_.empty()) admit_in_mid_task();
  enqueue(task);
}

// Ahead of a task's first post, an arrival is no different from one just before that task.
void BrowserLoop::admit_in_mid_task() {
  std::vector<Id> offered;
  for (auto& [task, is_new_place] : awaited_) {
    if (std::exchange(is_new_place, true) && (task != kFrame || frame_has_callbacks_)) offered.push_back(task);
  }
  while (const std::size_t option = seams_.pick(ChoicePoint::MidTask, offered.size() + 1)) {
    const Id task = offered[option - 1];
    std::erase(offered, task);
    seams_.note(Timing::Kind::Drop, task == kFrame ? static_cast<void*>(&frames_) : this, {records_[task].kind, task});
    unschedule(task);
    enqueue(task);
  }
}

void BrowserLoop::enqueue(Id task) {
  if (!awaited_.empty()) std::erase_if(awaited_, [&](const auto& awaited) { return awaited.first == task; });
  Record& record = records_[task];
  record.place.order = next_order_++;
  ++record.places;
  queues_.add(task, record.place);
  seams_.note(Timing::Kind::Queued, this, {record.kind, task});
  seams_.tell(&Observer::task_queued, Task{record.kind, task});
}

void BrowserLoop::move(Id task, Priority priority) {
  Record& record = records_[task];
  if (std::exchange(record.place.priority, priority) == priority) return;
  seams_.tell(&Observer::task_prioritized, Task{record.kind, task}, priority);
  if (record.places == 0) return;
  queues_.remove(task);
  queues_.add(task, record.place);
}

void BrowserLoop::schedule(Id task, Duration due) {
  records_[task].due = due;
  delayed_.append(delayed_.add_list(0, false, due.count()), task);
  ++delayed_that_keep_alive_;
  seams_.tell(&Observer::timer_queued, task, due);
}

void BrowserLoop::unschedule(Id task) {
  const TimerLists::Timer timer = delayed_.timer(task);
  if (timer.list == kNoId) return;
  delayed_.unlink(task);
  delayed_.remove_list(timer.list);
  if (timer.referenced) --delayed_that_keep_alive_;
}

void BrowserLoop::forget_idle_request(Id task) {
  if (const auto request = std::exchange(records_[task].idle_request, std::nullopt)) idle_requests_.erase(*request);
}

// A delayed task takes its place when the loop notices it, behind everything that is queued by then.
Duration BrowserLoop::admit_arrivals() {
  seams_.reactor.wait({.timeout = Duration::zero()}, arrived_);
  for (const Task source : arrived_) {
    if (source.id != kMail && records_[source.id].places == 0) enqueue(source.id);
  }
  collect_mail_();
  arrived_.clear();

  const Duration now = seams_.clock.now();
  if (frames_.is_pending()) {
    const bool has_rivals = queues_.has_task(Priority::Background);
    if (records_[kFrame].places == 0) admit_frame(now);
    if (has_rivals && records_[kFrame].places > 0) seams_.note(Timing::Kind::Look, &queues_);
    seams_.note(Timing::Kind::Look, &running_);
  }
  move(kFrame, frames_.priority(now));
  seams_.note(Timing::Kind::Look, this);
  while (!delayed_.empty() && delayed_.earliest_expiry() <= now.count()) admit_earliest_delayed();
  return now;
}

void BrowserLoop::admit_frame(Duration now) {
  seams_.note(Timing::Kind::Look, &frames_);
  if (frames_.arrival() <= now) enqueue(kFrame);
}

void BrowserLoop::note_starvation_time() const {
  seams_.note(Timing::Kind::Limit, &queues_, kFrameLimit, seams_.clock.now() + FrameClock::kStarvationTime);
}

void BrowserLoop::admit_earliest_delayed() {
  const Id task = delayed_.list(delayed_.earliest_list()).first;
  unschedule(task);
  const Duration reprieve = seams_.chooser != nullptr ? seams_.chooser->reprieve(this, task) : Duration::zero();
  if (reprieve > Duration::zero()) {
    schedule(task, records_[task].due + reprieve);
    return;
  }
  forget_idle_request(task);
  enqueue(task);
}

// https://w3c.github.io/requestidlecallback/#start-an-idle-period-algorithm
std::optional<Id> BrowserLoop::take_idle_callback(Duration now) {
  if (idle_requests_.empty()) return std::nullopt;
  if (now >= idle_period_end_) {
    const Duration end = std::min(now + kLongestIdlePeriod, next_event().value_or(Duration::max()));
    if (end - now < kShortestIdlePeriod || (frames_.is_pending() && !frames_.is_animating())) return std::nullopt;
    idle_period_end_ = end;
    idle_period_order_ = next_order_;
  }
  const Id task = idle_requests_.front();
  if (records_[task].place.order >= idle_period_order_) return std::nullopt;
  forget_idle_request(task);
  unschedule(task);
  records_[task].due = idle_period_end_;
  return task;
}

void BrowserLoop::begin(Id task, Duration now) {
  running_ = {records_[task].kind, task};
  running_is_cancelled_ = false;
  timer_nesting_ = records_[task].nesting;
  const bool only_paints = task == kFrame && !frame_has_callbacks_;
  if (task == kFrame) {
    frames_.begin(now);
    note_starvation_time();
    seams_.note(Timing::Kind::Drop, &running_, kFrameLimit);
    frame_has_callbacks_ = false;
    idle_period_end_ = {};
  }
  seams_.clock.task_started();
  running_since_ = now;
  if (seams_.chooser != nullptr) [[unlikely]] {
    seams_.note(Timing::Kind::TaskStart, nullptr, {running_.kind, only_paints ? kNoId : task});
    running_since_ -= seams_.injected();
    for (auto& awaited : awaited_) awaited.second = false;
  }
  seams_.tell(&Observer::task_started, running_);
  if (records_[task].interval) repeat(task, now);
}

// DEVIATION(chromium): an interval starts again before its callback, on a fixed grid, and drops the beats it missed.
void BrowserLoop::repeat(Id timer, Duration now) {
  Record& record = records_[timer];
  record.nesting = std::min(record.nesting + 1, kFirstClampedNesting);
  const Duration asked = record.interval.value_or(Duration::zero());
  const Duration interval = clamp_nested(asked, record.nesting);
  const bool has_grid = std::exchange(record.interval, interval) == interval;
  record.place.was_delayed = interval > Duration::zero();
  if (interval == Duration::zero()) {
    line_up(timer);
  } else {
    schedule(timer, now + interval - (has_grid ? (now - record.due) % interval : Duration::zero()));
    if (seams_.chooser == nullptr) return;
    seams_.chooser->note(
        {has_grid ? Timing::Kind::Beat : Timing::Kind::Deadline, this, running_, record.due, interval});
  }
  seams_.tell(&Observer::delay_set, timer, asked, interval);
}

void BrowserLoop::finish_running_task() {
  const Task task = std::exchange(running_, {});
  if (task.kind == TaskKind::None) return;
  seams_.tell(&Observer::task_finished, task, false);
  seams_.clock.turn_ended(task.kind != TaskKind::Timer && task.kind != TaskKind::Network);
  if (task.kind == TaskKind::Input) {
    frames_.input_handled(seams_.clock.now());
    const std::optional<Duration> hold = frames_.holds_tasks_until(seams_.clock.now());
    if (hold) seams_.note(Timing::Kind::Deadline, &running_, kFrameLimit, *hold);
  }
  if (!delayed_.empty() || frames_.is_pending()) seams_.let_clock_slip(ChoicePoint::BetweenTasks);
  if (idle_requests_.empty()) idle_period_end_ = {};
  if (running_is_cancelled_ || task.kind == TaskKind::Frame || task.kind == TaskKind::Ready) return;
  if (records_[task.id].takes_mail) return;

  for (; records_[task.id].backlog > 0; --records_[task.id].backlog) line_up(task.id);
  if (records_[task.id].places == 0 && !records_[task.id].interval) release(task.id);
}

// Returns false when the page has ended.
bool BrowserLoop::wait_for_work() {
  const Duration now = seams_.clock.now();
  if (end_ && now >= end_time()) return false;
  if (!has_work()) {
    // Another thread may have finished its work, and woken the Reactor, since the last look.
    admit_arrivals();
    return has_work() || hurry();
  }
  const std::optional<Duration> hold = frames_.holds_tasks_until(now);
  if (queues_.has_task(hold ? Priority::Input : Priority::Background)) return true;

  seams_.note(Timing::Kind::Idle, this);
  std::optional<Duration> until = earlier(earlier(next_event(), hold), end_time());
  if (!idle_requests_.empty() && !hold) until = earlier(until, std::max(idle_period_end_, now + kShortestIdlePeriod));
  if (until) until = std::max(*until - now, Duration::zero());
  seams_.reactor.wait({.timeout = until, .expects_wake = runner_->has_background_work()}, arrived_);
  return true;
}

// DEVIATION(gyre): a page that has nothing left to do cannot tell when its last paint or its next input comes, so
// neither is waited for.
bool BrowserLoop::hurry() {
  if (frames_.is_pending()) {
    seams_.note(Timing::Kind::Drop, &frames_, {TaskKind::Frame, kFrame});
    enqueue(kFrame);
  } else if (!delayed_.empty()) {
    const Id task = delayed_.list(delayed_.earliest_list()).first;
    seams_.note(Timing::Kind::Drop, this, {records_[task].kind, task});
    admit_earliest_delayed();
  } else {
    return false;
  }
  return true;
}

std::optional<Duration> BrowserLoop::end_time() const {
  return end_ && end_ != start_ ? *end_ + seams_.injected() : end_;
}

std::optional<Duration> BrowserLoop::next_event() const {
  return earlier(delayed_.empty() ? std::nullopt : std::optional(Duration(delayed_.earliest_expiry())),
                 frames_.arrival());
}

}  // namespace gyre::loop
