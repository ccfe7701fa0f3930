#include "host/node/scheduling/scheduler.h"

#include <chrono>

namespace gyre::host {
namespace {

using engine::bind;
using loop::Handles;
using loop::Immediates;
using loop::NodePorts;
using loop::NodeTimers;

// A task crosses to the glue as one small integer.
constexpr unsigned kKindBits = 4;

double idle_milliseconds(loop::NodeLoop& loop) {
  return std::chrono::duration<double, std::milli>(loop.idle_time()).count();
}

}  // namespace

Scheduler::Scheduler(engine::Agent& agent, loop::NodeLoop& loop, world::World& world, engine::EngineTasks& engine_tasks)
    : agent_(agent),
      loop_(loop),
      world_(world),
      engine_tasks_(engine_tasks),
      pump_(agent.isolate(), agent.hook("runTasks").ToLocalChecked()) {
  agent.provide(*this);
  agent.provide(loop);
  agent.provide(loop.timers());
  agent.provide(loop.immediates());
  agent.provide(loop.handles());
  agent.provide(loop.ports());
}

// What a task throws goes to the Agent's message listener before this returns.
bool Scheduler::run_tasks() {
  const v8::HandleScope scope(agent_.isolate());
  const bool completed = !agent_.call(pump_.Get(agent_.isolate())).IsEmpty();
  if (agent_.is_halted()) loop_.stop();
  return completed;
}

// Returns the handle that is Ready whenever V8 has posted tasks.
loop::Id Scheduler::connect(engine::HeldBytes drain_flags) {
  drain_flags_ = std::move(drain_flags);
  const loop::Id handle = loop_.handles().open();
  loop_.handles().set_referenced(handle, false);
  engine_tasks_.on_posted([&reactor = world_.reactor(), handle] { reactor.wake(handle); });
  return handle;
}

// A drain with no tick and no rejection is only a microtask checkpoint, which needs no trip through the glue.
std::int32_t Scheduler::next_task() {
  const auto needs_glue = [flags = drain_flags_.bytes] { return (flags[0] | flags[1]) != 0; };
  for (;;) {
    const loop::Task task = loop_.next_task();
    if (task.kind == loop::TaskKind::Drain && !needs_glue()) {
      agent_.isolate()->PerformMicrotaskCheckpoint();
      if (agent_.is_halted()) [[unlikely]]
        return 0;
      if (!needs_glue()) continue;
    }
    return static_cast<std::int32_t>(task.id << kKindBits | static_cast<unsigned>(task.kind));
  }
}

engine::Value Scheduler::take_result(loop::Id request) {
  return std::exchange(results_[request], {})(agent_.isolate());
}

engine::NativeModule Scheduler::natives() {
  static constexpr std::array kFunctions{
      bind<&Scheduler::connect>("connect"),
      bind<&Scheduler::next_task>("nextTask"),
      bind<&Scheduler::take_result>("takeResult"),
      bind<&idle_milliseconds>("idleMilliseconds"),
      bind<&loop::NodeLoop::has_reached_its_end>("wasEndedEarly"),
      bind<&NodeTimers::start>("startTimer"),
      bind<&NodeTimers::refresh>("refreshTimer"),
      bind<&NodeTimers::cancel>("cancelTimer"),
      bind<&NodeTimers::set_referenced>("referenceTimer"),
      bind<&NodeTimers::survives_throw>("timerSurvivesThrow"),
      bind<&NodeTimers::started_at>("timerStartedAt"),
      bind<&Immediates::add>("addImmediate"),
      bind<&Immediates::cancel>("cancelImmediate"),
      bind<&Immediates::set_referenced>("referenceImmediate"),
      bind<&Handles::set_referenced>("referenceHandle"),
      bind<&NodePorts::open>("openPort"),
      bind<&NodePorts::close>("closePort"),
      bind<&NodePorts::set_receiving>("setPortReceiving"),
      bind<&NodePorts::add_messages>("addMessages"),
      bind<&NodePorts::take_message>("takeMessage"),
      bind<&NodePorts::hang_up>("hangUpPort"),
  };
  return {"host/node/scheduling/scheduler", kFunctions};
}

}  // namespace gyre::host
