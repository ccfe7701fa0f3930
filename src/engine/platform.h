#pragma once

#include <v8-platform.h>

#include <atomic>
#include <functional>
#include <memory>
#include <mutex>
#include <vector>

#include "engine/binding.h"
#include "loop/clock.h"

namespace gyre::engine {

// Starts V8 for this process. Later calls do nothing.
void start_v8();

// Makes `Date` on this thread read `clock`.
void set_date_clock(loop::Clock* clock);

// Makes runs in this process repeatable. In contexts that are made from now on, Math.random calls `random`. The garbage
// collector's tasks, which come at real times, are dropped, so finalizers never run.
void make_repeatable(double (*random)());
// Every new context comes here.
void prepare_context(v8::Local<v8::Context> context);

// The work that V8 asks to have run on an isolate's own thread: finalizers, the end of a Wasm compilation, settled
// Atomics.waitAsync calls, and steps of garbage collection.
class EngineTasks final : public v8::TaskRunner, public std::enable_shared_from_this<EngineTasks> {
 public:
  // From then on V8 posts the isolate's tasks to the result, until `detach`.
  static std::shared_ptr<EngineTasks> attach(v8::Isolate* isolate);
  static void detach(v8::Isolate* isolate);

  // `wake` is called from any thread when there is something for `run_posted`.
  void on_posted(std::function<void()> wake);

  // Makes that call now.
  void wake();

  [[nodiscard]] bool has_had_tasks() const { return has_had_tasks_; }

  static NativeModule natives();

  bool IdleTasksEnabled() override { return false; }
  [[nodiscard]] bool NonNestableTasksEnabled() const override { return true; }
  [[nodiscard]] bool NonNestableDelayedTasksEnabled() const override { return true; }

 private:
  struct Posted {
    std::unique_ptr<v8::Task> task;
    double delay_in_seconds = 0;
  };
  using Timed = std::tuple<std::unique_ptr<v8::Task>, double>;

  std::vector<Timed> run_posted();
  void post(Posted posted);

  void PostTaskImpl(std::unique_ptr<v8::Task> task, const v8::SourceLocation& location) override;
  void PostNonNestableTaskImpl(std::unique_ptr<v8::Task> task, const v8::SourceLocation& location) override;
  void PostDelayedTaskImpl(std::unique_ptr<v8::Task> task, double delay, const v8::SourceLocation& location) override;
  void PostNonNestableDelayedTaskImpl(std::unique_ptr<v8::Task> task, double delay,
                                      const v8::SourceLocation& location) override;

  std::mutex mutex_;
  std::vector<Posted> posted_;
  std::function<void()> wake_;
  std::atomic<bool> has_had_tasks_ = false;
};

}  // namespace gyre::engine
