#include "host/browser/scheduling/page_scheduler.h"

#include <algorithm>
#include <chrono>

#include "host/common/threads/threads.h"

namespace gyre::host {
namespace {

using engine::bind;
using loop::BrowserLoop;
using loop::Id;
using loop::TaskKind;
using Milliseconds = std::chrono::duration<double, std::milli>;

// Far beyond any run, and far from overflow.
constexpr Milliseconds kLongestDelay = std::chrono::years(50);

loop::Duration duration_of(double milliseconds) {
  return std::chrono::round<loop::Duration>(std::clamp(Milliseconds(milliseconds), {}, kLongestDelay));
}

double program_time(const BrowserLoop& loop, loop::Duration time) { return Milliseconds(time - loop.start()).count(); }

std::int32_t next_task(BrowserLoop& loop) {
  const loop::Task task = loop.next_task();
  return task.kind == TaskKind::None ? -1 : static_cast<std::int32_t>(task.id);
}

Id post(BrowserLoop& loop, TaskKind kind, double delay, loop::Urgency urgency) {
  return loop.post(kind, duration_of(delay), urgency);
}

Id expect(BrowserLoop& loop, TaskKind kind, double latency) { return loop.expect(kind, duration_of(latency)); }

Id expect_at_latest(BrowserLoop& loop, TaskKind kind, double latency) {
  return loop.expect_at_latest(kind, duration_of(latency));
}

Id start_timer(BrowserLoop& loop, double delay, bool repeats) { return loop.start_timer(duration_of(delay), repeats); }

Id add_message(BrowserLoop& loop, std::optional<Id> port) { return loop.add_message(port.value_or(loop::kNoId)); }

Id request_idle(BrowserLoop& loop, double timeout) { return loop.request_idle(duration_of(timeout)); }

std::optional<double> idle_deadline(BrowserLoop& loop) {
  const std::optional<loop::Duration> deadline = loop.idle_deadline();
  return deadline ? std::optional(program_time(loop, *deadline)) : std::nullopt;
}

double frame_time(BrowserLoop& loop) { return program_time(loop, loop.frame_time()); }

double read_clock(BrowserLoop& loop, loop::Clock& clock) { return program_time(loop, clock.read()); }

double peek_at_clock(BrowserLoop& loop, loop::Clock& clock) { return program_time(loop, clock.now()); }

}  // namespace

PageScheduler::PageScheduler(engine::Agent& agent, BrowserLoop& loop, const Network& network)
    : agent_(agent), network_(network) {
  agent.provide(loop);
}

bool PageScheduler::run_tasks() {
  const v8::HandleScope scope(agent_.isolate());
  const bool completed = !agent_.call_hook("runTasks").IsEmpty();
  if (agent_.is_halted()) agent_.service<BrowserLoop>().stop();
  return completed;
}

bool PageScheduler::has_background_work() {
  return (network_.is_busy() && network_.keeps_real_time()) || agent_.isolate()->HasPendingBackgroundTasks();
}

// A page lives for as long as any of its workers may still do something.
bool PageScheduler::awaits_agents() {
  const Threads& threads = agent_.service<Threads>();
  return network_.is_busy() || (!threads.is_worker() && threads.workers_have_work());
}

engine::NativeModule PageScheduler::natives() {
  static constexpr std::array kFunctions{
      bind<&next_task>("nextTask"),
      bind<&post>("post"),
      bind<&expect>("expect"),
      bind<&expect_at_latest>("expectAtLatest"),
      bind<&start_timer>("startTimer"),
      bind<&add_message>("addMessage"),
      bind<&request_idle>("requestIdle"),
      bind<&idle_deadline>("idleDeadline"),
      bind<&frame_time>("frameTime"),
      bind<&read_clock>("readClock"),
      bind<&peek_at_clock>("peekAtClock"),
      bind<&BrowserLoop::set_urgency>("setUrgency"),
      bind<&BrowserLoop::open_mail_port>("openMailPort"),
      bind<&BrowserLoop::stop>("stopLoop"),
      bind<&BrowserLoop::cancel>("cancel"),
      bind<&BrowserLoop::request_frame>("requestFrame"),
      bind<&BrowserLoop::has_work>("hasWork"),
  };
  return {"host/browser/scheduling/page_scheduler", kFunctions};
}

}  // namespace gyre::host
