#include "trace/recorder.h"

#include <algorithm>
#include <bit>
#include <map>
#include <utility>

#include "trace/gate.h"
#include "trace/microtasks.h"
#include "trace/stack.h"

namespace gyre::trace {
namespace {

using engine::Value;
using RealTime = std::chrono::steady_clock;

constexpr std::size_t kMostErrorsFound = 20;

thread_local Recorder* current_recorder = nullptr;

Index add_agent(Trace& trace, std::string name, Index parent) {
  trace.agents.push_back({std::move(name), parent, trace.steps.empty() ? Duration() : trace.steps.back().time});
  return trace.agents.size() - 1;
}

}  // namespace

struct Recorder::Attached {
  struct Rejection {
    Index task;
    Index finding;
  };

  Attached(engine::Agent& agent, Lane& lane, std::int32_t& flag)
      : agent(agent),
        scripts(lane.recording(), agent.isolate()),
        heap(lane.recording(), agent.isolate()),
        stack(lane, agent.isolate(), scripts, heap, flag),
        microtasks(lane, agent.isolate(), scripts, stack),
        gate(agent.isolate()) {}

  engine::Agent& agent;
  Scripts scripts;
  Heap heap;
  Stack stack;
  Microtasks microtasks;
  Gate gate;
  // By promise, of those that have no handler yet.
  std::map<Index, Rejection> rejections;
  std::size_t errors = 0;
};

Recorder::Recorder(Recording& recording, std::list<Recorder>& all, std::string name, Index parent)
    : recording_(recording), all_(all), lane_(recording, add_agent(recording.trace, std::move(name), parent), *this) {}

Recorder::~Recorder() = default;

Recorder* Recorder::current() { return current_recorder; }

template <typename Event>
void Recorder::record(Event event, bool settles) {
  if (!is_recording_) return;
  const auto start = RealTime::now();
  const std::scoped_lock lock(recording_.mutex);
  if (!is_recording_) return;
  std::optional<v8::HandleScope> handles;
  if (attached_) handles.emplace(attached_->agent.isolate());
  if (attached_ && settles) attached_->microtasks.settle();
  event();
  if (lane_.is_full()) stop_recording();
  if (recording_flag_ != 0 && attached_) {
    looks_at_fold_ = 0;
    attached_->gate.open();
  }
  lane_.discount(RealTime::now() - start);
}

void Recorder::stop_recording() {
  if (!std::exchange(recording_.trace.is_cut_short, true)) {
    lane_.find({"trace-cut-short", {{"count", static_cast<double>(recording_.trace.jobs.size())}}}, position());
  }
  lane_.end_all();
  lane_.close_task();
  is_recording_ = false;
  recording_flag_ = 0;
  if (attached_) attached_->agent.isolate()->SetPromiseHook(nullptr);
}

void Recorder::printed(bool to_stderr, std::string_view text) {
  const auto print = [&] {
    const bool knows_site = attached_ && !attached_->stack.is_folded() && stack_depth() > 0;
    Index site = kNone;
    if (is_recording_) site = knows_site ? attached_->stack.current_site() : origin().site;
    lane_.reveal_running();
    Step& step = lane_.add(Op::Print, site);
    step.is_stderr = to_stderr;
    step.text = text;
  };
  if (is_recording_) {
    record(print);
  } else {
    const std::scoped_lock lock(recording_.mutex);
    print();
  }
}

Index Recorder::position() { return attached_ ? attached_->stack.latest_site() : kNone; }

Index Recorder::exact_position() {
  const Index site = origin().site;
  return site != kNone ? site : position();
}

void Recorder::break_in(std::function<void()> call) {
  if (attached_) attached_->agent.break_in(std::move(call));
}

void Recorder::speed_up_long_folds() {
  if (!attached_ || recording_flag_ != 0 || ++looks_at_fold_ != looks_at_long_fold_) return;
  // Many folds of about this length would lose more to recompiling than they gain.
  looks_at_long_fold_ *= 2;
  attached_->agent.break_in([this] {
    if (attached_ && recording_flag_ == 0) attached_->gate.close();
  });
}

// A run that a limit has stopped is left as it was, with its stack.
void Recorder::finish(bool program_has_ended) {
  std::optional<Duration>& ended = recording_.trace.agents[lane_.agent()].ended;
  if (ended) return;
  // With tabs, the first agent runs no script.
  if (lane_.agent() == 0 && !attached_) recording_.trace.agents.front().name = "the browser process";
  if (current_recorder != this) lane_.use_clock(nullptr);
  if (current_recorder == this && program_has_ended && is_recording_ && attached_) attached_->microtasks.settle();
  if (current_recorder == this) lane_.close_task();
  is_recording_ = false;
  if (program_has_ended) lane_.add(Op::Exit);
  ended = lane_.now();
}

Origin Recorder::origin() { return attached_ ? attached_->scripts.origin(attached_->stack.current_site()) : Origin{}; }

std::size_t Recorder::stack_depth() const { return attached_ ? attached_->stack.depth() : 0; }

void Recorder::unwind_to(std::size_t depth) {
  if (attached_) attached_->stack.unwind_to(depth);
}

void Recorder::phase_entered(loop::Phase phase) {
  record([&] { tasks_.phase_entered(phase); });
}
void Recorder::timer_queued(loop::Id timer, Duration due) {
  record([&] { tasks_.timer_queued(timer, due); });
}
void Recorder::delay_set(loop::Id timer, Duration asked, Duration given) {
  record([&] { tasks_.delay_set(timer, asked, given); });
}
void Recorder::task_queued(loop::Task task) {
  record([&] { tasks_.task_queued(task); });
}
void Recorder::task_prioritized(loop::Task task, loop::Priority priority) {
  record([&] { tasks_.task_prioritized(task, priority); });
}
void Recorder::task_expected(loop::Task task) {
  record([&] { tasks_.task_expected(task); });
}
void Recorder::task_arrived(loop::Task task) {
  record([&] { tasks_.task_arrived(task); });
}
void Recorder::handle_opened(loop::Task handle) {
  record([&] { tasks_.handle_opened(handle); });
}
void Recorder::reference_changed(loop::Task task, bool referenced) {
  record([&] { tasks_.reference_changed(task, referenced); });
}
void Recorder::task_cancelled(loop::Task task) {
  record([&] { tasks_.task_cancelled(task); });
}
void Recorder::task_started(loop::Task task) {
  record([&] { tasks_.task_started(task); });
}
void Recorder::task_finished(loop::Task task, bool threw) {
  record([&] { tasks_.task_finished(task, threw); });
}

void Recorder::painted(Duration /*program_time*/, std::string_view text) {
  record([&] {
    lane_.reveal_running();
    lane_.add(Op::Paint).text = text;
  });
}

loop::Observer* Recorder::agent_started(std::string_view name) {
  const std::scoped_lock lock(recording_.mutex);
  return &all_.emplace_back(recording_, all_, std::string(name), lane_.agent());
}

void Recorder::attach(engine::Agent& agent, loop::Clock& clock) {
  const std::scoped_lock lock(recording_.mutex);
  current_recorder = this;
  lane_.use_clock(&clock);
  attached_ = std::make_unique<Attached>(agent, lane_, recording_flag_);
  agent.isolate()->SetPromiseHook([](v8::PromiseHookType type, v8::Local<v8::Promise> promise, Value parent) {
    Recorder& self = *current_recorder;
    self.record([&] { self.attached_->microtasks.on_promise(type, promise, parent); }, false);
  });
}

void Recorder::detach() {
  const std::scoped_lock lock(recording_.mutex);
  finish(true);
  attached_->agent.isolate()->SetPromiseHook(nullptr);
  attached_.reset();
  lane_.use_clock(nullptr);
  current_recorder = nullptr;
}

bool Recorder::begin_script(const std::string& name, v8::Local<v8::String> source, bool is_eval) {
  rewriting_since_ = RealTime::now();
  bool is_traced = false;
  record([&] {
    // Two frames of the rewriter's glue lie above the caller of `eval`.
    const Origin caller = is_eval ? origin() : Origin{};
    if (is_eval && (caller.site == kNone || caller.library_frames > 2 || recording_flag_ == 0)) return;
    is_traced = attached_->scripts.begin_script(name, source, is_eval);
  });
  return is_traced;
}

int Recorder::add_scope(Scope scope) { return attached_->scripts.add_scope(std::move(scope)); }

int Recorder::add_probe(Probe probe) { return attached_->scripts.add_probe(probe); }

void Recorder::end_script(std::vector<int> insertions) {
  attached_->scripts.end_script(insertions);
  lane_.discount(RealTime::now() - rewriting_since_);
}

int Recorder::enter(const Report& report, Value receiver) {
  int frame = 0;
  record([&] { frame = attached_->stack.enter(report, receiver); });
  return frame;
}

void Recorder::reach(int frame, const Report& report) {
  record([&] {
    attached_->microtasks.forget_await();
    attached_->stack.reach(frame, report, true);
  });
}

void Recorder::update(int frame, const Report& report) {
  record([&] { attached_->stack.reach(frame, report, false); });
}

int Recorder::iterate(int frame, const Report& report) {
  int next = 0;
  record([&] { next = attached_->stack.iterate(frame, report); });
  return next;
}

int Recorder::unfold(int frame, double iterations) {
  int next = 0;
  record([&] { next = attached_->stack.unfold(frame, iterations); });
  return next;
}

void Recorder::caught(int frame, Value error) {
  record([&] { attached_->stack.caught(frame, error); });
}

void Recorder::suspend(int probe, int frame, Value operand, bool is_await) {
  record([&] {
    Step* step = attached_->stack.suspend(probe, frame, operand, is_await);
    if (is_await) attached_->microtasks.on_await(frame, attached_->stack.latest_site(), operand->IsPromise(), step);
  });
}

void Recorder::set_result(int frame, Value result) {
  record([&] { attached_->stack.set_result(frame, result); });
}

void Recorder::leave(int frame, Value result) {
  record([&] { attached_->stack.leave(frame, result); });
}

std::uint32_t Recorder::tick_queued() {
  Index job = kNone;
  record([&] {
    job = ask_directly(JobKind::Tick);
    lane_.queue(job, Queue::Ticks);
  });
  return job;
}

void Recorder::tick_started(std::uint32_t job) {
  record([&] { lane_.start(job); });
}

// The program's own if only the function that it called lies above it.
Index Recorder::ask_directly(JobKind kind) {
  Origin asker = origin();
  const bool is_direct = asker.site != kNone && asker.library_frames <= 1;
  const Index job = lane_.ask(kind, std::move(asker));
  if (is_direct) lane_.reveal(job);
  return job;
}

// Microtasks of gyre's own before and after leave the callback's stack, and the order of all others, as they are.
void Recorder::enqueue_microtask(v8::MicrotaskQueue& queue, v8::Local<v8::Function> callback) {
  v8::Isolate* isolate = attached_->agent.isolate();
  std::uintptr_t job = kNone;
  record([&] {
    job = ask_directly(JobKind::Microtask);
    // Nothing else of a page's DOM queues one that reaches the program.
    Job& asked = lane_.job(job);
    if (recording_.trace.is_page() && !asked.is_shown) asked.api = "MutationObserver";
    attached_->microtasks.queue(job);
  });
  const auto start = [](void* started) {
    current_recorder->record(
        [&] { current_recorder->attached_->microtasks.start(std::bit_cast<std::uintptr_t>(started)); });
  };
  const auto end = [](void* ended) {
    current_recorder->record([&] { current_recorder->lane_.end(std::bit_cast<std::uintptr_t>(ended)); });
  };
  if (job != kNone) queue.EnqueueMicrotask(isolate, start, std::bit_cast<void*>(job));
  queue.EnqueueMicrotask(isolate, callback);
  if (job != kNone) queue.EnqueueMicrotask(isolate, end, std::bit_cast<void*>(job));
}

// A finding with no code is dropped.
void Recorder::rejection(const v8::PromiseRejectMessage& message) {
  // V8 makes this call before it has finished rejecting the promise.
  record(
      [&] {
        auto& rejections = attached_->rejections;
        std::vector<Finding>& findings = recording_.trace.findings;
        if (message.GetEvent() == v8::kPromiseRejectWithNoHandler) {
          attached_->stack.note_error();
          const std::string reason = attached_->heap.summarize(message.GetValue());
          attached_->stack.find_overflow(reason);
          if (rejections.size() >= kMostErrorsFound) return;
          rejections[attached_->heap.identify(message.GetPromise())] = {lane_.task(),
                                                                        static_cast<Index>(findings.size())};
          lane_.find({"unhandled-rejection", {{"message", reason}}}, position());
        } else if (const auto known = rejections.extract(attached_->heap.identify(message.GetPromise()))) {
          findings[known.mapped().finding].note.code =
              known.mapped().task == lane_.task() ? "" : "rejection-handled-late";
        }
      },
      false);
}

void Recorder::error_reported(Value error, std::optional<std::string> script, int line, int column) {
  record([&] {
    attached_->stack.note_error();
    const std::string message = attached_->heap.summarize(error);
    attached_->stack.find_overflow(message);
    if (message == "RangeError: Array buffer allocation failed") recording_.out_of_memory();
    const Index exact = attached_->scripts.site_at(script.value_or(""), line, column);
    const Index site = exact != kNone ? exact : position();
    const auto tells_the_same = [&](const Finding& finding) {
      const Note& note = finding.note;
      if (note.code == "stack-overflow") return message.ends_with("call stack size exceeded");
      return note.code == "unhandled-rejection" && note.parameters.front().second == Note::Parameter(message);
    };
    const bool is_syntax =
        message.starts_with("SyntaxError") && attached_->scripts.failed_to_parse(script.value_or(""));
    std::vector<Finding>& findings = recording_.trace.findings;
    if (const auto same = std::ranges::find_if(findings, tells_the_same); same != findings.end()) {
      if (!is_syntax) return;
      same->note.code = "";
    }
    if (++attached_->errors <= kMostErrorsFound)
      lane_.find({is_syntax ? "syntax-error" : "uncaught-error", {{"message", message}}}, site);
  });
}

std::uint32_t Recorder::listener_added(const std::string& type) {
  Index job = kNone;
  record([&] {
    Origin asker = origin();
    if (asker.site == kNone) return;
    job = lane_.ask(JobKind::Listener, {asker.site, type});
    lane_.job(job).holder = Holder::EventTarget;
    lane_.queue(job, Queue::Outside);
  });
  return job;
}

void Recorder::listener_removed(std::uint32_t job) {
  if (job != kNone) record([&] { lane_.cancel(job); });
}

void Recorder::dispatching(const std::string& type) {
  if (recording_.trace.is_page()) {
    attached_->stack.set_event(type);
    return;
  }
  // Node's only event is the report of rejections. It ends as a tick does, but waits in no queue.
  record([&] {
    const Index report = lane_.ask(JobKind::Tick, {});
    Job& job = lane_.job(report);
    job.site = job.by = kNone;
    job.api.clear();
    job.event = type;
    lane_.start(report);
  });
}

}  // namespace gyre::trace
