#pragma once

#include <chrono>
#include <deque>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "loop/node_loop.h"
#include "loop/virtual_reactor.h"

namespace gyre::loop {

// A Node host whose programs are C++ lambdas, on virtual time.
class ScriptedNode final : public TaskRunner {
 public:
  using Callback = std::function<void()>;
  using Log = std::vector<std::string>;
  // A callback throws this for an error that an `uncaughtException` listener handles.
  struct HandledError {};

  explicit ScriptedNode(NodeVersion version = NodeVersion::Current, Chooser* chooser = nullptr,
                        Observer* observer = nullptr)
      : reactor(clock, chooser), loop({clock, reactor, chooser, observer}, version) {}

  Log run(Callback script) {
    on({TaskKind::Entry}, std::move(script));
    loop.run(*this);
    return log;
  }

  void on(Task task, Callback callback) { callbacks_[{task.kind, task.id}] = std::move(callback); }
  Callback say(std::string line) {
    return [this, line = std::move(line)] { log.push_back(line); };
  }
  // Logs the line, and again from a tick.
  Callback say_and_tick(const std::string& line) {
    return [this, line] {
      log.push_back(line);
      tick(say(line + " tick"));
    };
  }

  void tick(Callback callback) { ticks_.push_back(std::move(callback)); }
  void block(int milliseconds) { clock.stall(std::chrono::milliseconds(milliseconds)); }
  Id timeout(double delay, Callback callback) {
    return keep({TaskKind::Timer, loop.timers().start(delay, false)}, std::move(callback));
  }
  Id interval(double delay, Callback callback) {
    return keep({TaskKind::Timer, loop.timers().start(delay, true)}, std::move(callback));
  }
  Id immediate(Callback callback) { return keep({TaskKind::Immediate, loop.immediates().add()}, std::move(callback)); }

  void request(Callback callback, Duration latency = {}) {
    reactor.finish_request_after(keep({TaskKind::Request, loop.start_request()}, std::move(callback)), latency);
  }

  // An unreferenced port that is receiving.
  Id port(Callback on_message) {
    const Id opened = keep({TaskKind::Message, loop.ports().open()}, std::move(on_message));
    loop.handles().set_referenced(opened, false);
    loop.ports().set_receiving(opened, true);
    return opened;
  }

  VirtualClock clock;
  VirtualReactor reactor;
  NodeLoop loop;
  Log log;

 private:
  Id keep(Task task, Callback callback) {
    on(task, std::move(callback));
    return task.id;
  }

  bool run_tasks() override {
    try {
      for (Task task = loop.next_task(); task.kind != TaskKind::None; task = loop.next_task()) {
        if (task == kDrain) {
          drain();
        } else if (const Callback callback = callbacks_[{task.kind, task.id}]) {
          callback();
        }
      }
      return true;
    } catch (const HandledError&) {
      return false;
    }
  }

  void drain() {
    while (!ticks_.empty()) {
      const Callback callback = std::move(ticks_.front());
      ticks_.pop_front();
      callback();
    }
  }

  std::map<std::pair<TaskKind, Id>, Callback> callbacks_;
  std::deque<Callback> ticks_;
};

}  // namespace gyre::loop
