// What the loop alone costs for each task, with and without a Chooser and an Observer that do nothing.

#include <benchmark/benchmark.h>

#include "loop/node_loop.h"
#include "loop/virtual_reactor.h"

namespace gyre::loop {
namespace {

constexpr int kTasks = 100'000;

class DefaultChooser final : public Chooser {
  Duration delay(const Question& /*question*/) override { return {}; }
  std::size_t pick(const Question& /*question*/, std::size_t /*options*/) override { return 0; }
};

template <typename Script>
class Runner final : public TaskRunner {
 public:
  Runner(NodeLoop& loop, Script script) : loop_(loop), script_(script) {}

  bool run_tasks() override {
    for (Task task = loop_.next_task(); task.kind != TaskKind::None; task = loop_.next_task()) {
      if (task.kind == TaskKind::Entry) script_(loop_);
    }
    return true;
  }

 private:
  NodeLoop& loop_;
  Script script_;
};

template <typename Script>
void measure(benchmark::State& state, Script script) {
  DefaultChooser chooser;
  Observer observer;
  const bool attached = state.range(0) != 0;
  for ([[maybe_unused]] const auto iteration : state) {
    VirtualClock clock;
    VirtualReactor reactor(clock);
    NodeLoop loop({clock, reactor, attached ? &chooser : nullptr, attached ? &observer : nullptr},
                  NodeVersion::Current);
    Runner runner(loop, script);
    loop.run(runner);
  }
  state.counters["per task"] = {kTasks, benchmark::Counter::kIsIterationInvariantRate | benchmark::Counter::kInvert};
}

void immediates(benchmark::State& state) {
  measure(state, [](NodeLoop& loop) {
    for (int i = 0; i < kTasks; ++i) loop.immediates().add();
  });
}

void timers(benchmark::State& state) {
  measure(state, [](NodeLoop& loop) {
    for (int i = 0; i < kTasks; ++i) loop.timers().start(1 + (i % 50), false);
  });
}

BENCHMARK(immediates)->ArgName("seams attached")->Arg(0)->Arg(1);
BENCHMARK(timers)->ArgName("seams attached")->Arg(0)->Arg(1);

}  // namespace
}  // namespace gyre::loop
