// Runs C++ callbacks in Node's order, on a virtual clock.

#include <functional>
#include <iostream>
#include <map>
#include <queue>
#include <utility>

#include "loop/node_loop.h"
#include "loop/virtual_reactor.h"

namespace {

using namespace gyre::loop;
using Callback = std::function<void()>;

// The loop decides which task is next. Its host keeps the callbacks, and the ticks.
class Host final : public TaskRunner {
 public:
  void set_timeout(double delay, Callback callback) {
    callbacks_[{TaskKind::Timer, loop_.timers().start(delay, false)}] = std::move(callback);
  }

  void set_immediate(Callback callback) {
    callbacks_[{TaskKind::Immediate, loop_.immediates().add()}] = std::move(callback);
  }

  void next_tick(Callback callback) { ticks_.push(std::move(callback)); }

  void run(Callback script) {
    callbacks_[{TaskKind::Entry, 0}] = std::move(script);
    loop_.run(*this);
  }

 private:
  bool run_tasks() override {
    for (Task task = loop_.next_task(); task.kind != TaskKind::None; task = loop_.next_task()) {
      if (task.kind == TaskKind::Drain) {
        for (; !ticks_.empty(); ticks_.pop()) ticks_.front()();
      } else if (const auto entry = callbacks_.extract({task.kind, task.id})) {
        entry.mapped()();
      }
    }
    return true;
  }

  VirtualClock clock_;
  VirtualReactor reactor_{clock_};
  NodeLoop loop_{{clock_, reactor_}, NodeVersion::Current};
  std::map<std::pair<TaskKind, Id>, Callback> callbacks_;
  std::queue<Callback> ticks_;
};

}  // namespace

int main() {
  Host host;
  host.run([&] {
    host.set_timeout(3'600'000, [&] {
      host.set_timeout(1, [] { std::cout << "timeout\n"; });
      host.set_immediate([] { std::cout << "immediate\n"; });
      host.next_tick([] { std::cout << "tick\n"; });
      std::cout << "an hour later\n";
    });
    std::cout << "script\n";
  });
}
