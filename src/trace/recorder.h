#pragma once

#include <atomic>
#include <functional>
#include <list>
#include <memory>

#include "engine/probes.h"
#include "loop/observer.h"
#include "trace/lane.h"
#include "trace/tasks.h"

namespace gyre::trace {

// Records one agent: its loop as an Observer, and its JavaScript as Probes.
class Recorder final : public loop::Observer, public engine::Probes, private Lane::Program {
 public:
  // It adds those of the agents that it starts to `all`.
  Recorder(Recording& recording, std::list<Recorder>& all, std::string name, Index parent);
  ~Recorder() override;

  // That of the calling thread, if it is an agent's.
  static Recorder* current();

  void printed(bool to_stderr, std::string_view text);
  // For these five, hold the Recording's mutex.
  // The site of the latest probe.
  Index position();
  // Where the program is, even in folded code. Only for the agent's own thread, and outside the garbage collector.
  Index exact_position();
  // The agent makes this call soon, if it is running a script.
  void break_in(std::function<void()> call);
  // Called at short intervals.
  void speed_up_long_folds();
  // Nothing is recorded afterwards.
  void finish(bool program_has_ended);

  void phase_entered(loop::Phase phase) override;
  void timer_queued(loop::Id timer, Duration due) override;
  void delay_set(loop::Id timer, Duration asked, Duration given) override;
  void task_queued(loop::Task task) override;
  void task_prioritized(loop::Task task, loop::Priority priority) override;
  void task_expected(loop::Task task) override;
  void task_arrived(loop::Task task) override;
  void handle_opened(loop::Task handle) override;
  void reference_changed(loop::Task task, bool referenced) override;
  void task_cancelled(loop::Task task) override;
  void task_started(loop::Task task) override;
  void task_finished(loop::Task task, bool threw) override;
  void painted(Duration program_time, std::string_view text) override;
  Observer* agent_started(std::string_view name) override;

  void attach(engine::Agent& agent, loop::Clock& clock) override;
  void detach() override;
  std::int32_t& recording_flag() override { return recording_flag_; }
  bool begin_script(const std::string& name, v8::Local<v8::String> source, bool is_eval) override;
  int add_scope(Scope scope) override;
  int add_probe(Probe probe) override;
  void end_script(std::vector<int> insertions) override;
  int enter(const Report& report, engine::Value receiver) override;
  void reach(int frame, const Report& report) override;
  void update(int frame, const Report& report) override;
  int iterate(int frame, const Report& report) override;
  int unfold(int frame, double iterations) override;
  void caught(int frame, engine::Value error) override;
  void suspend(int probe, int frame, engine::Value operand, bool is_await) override;
  void set_result(int frame, engine::Value result) override;
  void leave(int frame, engine::Value result) override;
  std::uint32_t tick_queued() override;
  void tick_started(std::uint32_t job) override;
  void enqueue_microtask(v8::MicrotaskQueue& queue, v8::Local<v8::Function> callback) override;
  void rejection(const v8::PromiseRejectMessage& message) override;
  void error_reported(engine::Value error, std::optional<std::string> script, int line, int column) override;
  std::uint32_t listener_added(const std::string& type) override;
  void listener_removed(std::uint32_t job) override;
  void dispatching(const std::string& type) override;

 private:
  // All that needs the isolate.
  struct Attached;

  Origin origin() override;
  [[nodiscard]] std::size_t stack_depth() const override;
  void unwind_to(std::size_t depth) override;

  template <typename Event>
  void record(Event event, bool settles = true);
  Index ask_directly(JobKind kind);
  void stop_recording();

  Recording& recording_;
  std::list<Recorder>& all_;
  Lane lane_;
  Tasks tasks_{lane_};
  std::unique_ptr<Attached> attached_;
  std::int32_t recording_flag_ = 1;
  int looks_at_fold_ = 0;
  int looks_at_long_fold_ = 5;
  std::atomic<bool> is_recording_ = true;
  std::chrono::steady_clock::time_point rewriting_since_;
};

}  // namespace gyre::trace
