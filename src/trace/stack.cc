#include "trace/stack.h"

#include <algorithm>
#include <utility>

#include "trace/json.h"

namespace gyre::trace {
namespace {

using engine::Value;

// How often one function or one loop's body is traced before the rest is folded.
constexpr int kMostCallsInJob = 50;
constexpr int kMostIterationsInJob = 20;
constexpr int kMostInAll = 10'000;

constexpr std::string_view kOverflow = "RangeError: Maximum call stack size exceeded";

// Whether only `finally {`, space and whole lines of comment come just before the offset.
bool opens_finally(std::u16string_view text, std::size_t offset) {
  constexpr std::u16string_view kSpace = u" \t\r\n";
  const auto trim = [&](std::u16string_view part) { return part.substr(0, part.find_last_not_of(kSpace) + 1); };
  text = trim(text.substr(0, offset));
  while (!text.empty() && !text.ends_with(u'{') && !text.ends_with(u';')) {
    const std::size_t line = text.rfind(u'\n') + 1;
    const std::size_t comment = text.find(u"//", line);
    if (comment == std::u16string_view::npos) return false;
    text = trim(text.substr(0, comment));
  }
  return text.ends_with(u'{') && trim(text.substr(0, text.size() - 1)).ends_with(u"finally");
}

}  // namespace

int Stack::enter(const Report& report, Value receiver) {
  Scripts::Probe& probe = scripts_.probe(report.probe);
  const int id = ++last_id_;
  Frame& frame = frames_[id] = {.id = id, .entry = report.probe, .site = scripts_.site_of(probe)};
  const bool is_function = scope_of(frame).kind == "function";
  frame.is_folded_call = !allows(probe.uses, kMostCallsInJob) && is_function;
  const Variables::Chain caller = stack_.empty() ? nullptr : stack_.back()->chain;
  claim_job(frame);
  if (frame.is_folded_call) {
    if (stack_.size() >= kMostCallsInJob) deepest_entry_ = report.probe;
    if (!stack_.empty() || probe.uses.in_all <= kMostInAll + 1) add_fold("calls", frame.site, 1);
    push(frame);
    return -id;
  }
  if (lane_.recording().records_values) {
    frame.chain = variables_.enter(report, receiver, caller);
    frame.receiver = receiver.IsEmpty() ? Heap::Seen{R"({"none":"uninitialized"})"} : heap_.see(receiver);
  }
  push(frame);
  show(frame, Op::Call);
  return id;
}

void Stack::reach(int id, const Report& report, bool is_step) {
  Frame* frame = bring_to_top(id);
  if (frame == nullptr || !frame->is_shown) return;
  if (frame->chain) variables_.reach(frame->chain, report);
  if (!is_step) return;
  Scripts::Probe& probe = scripts_.probe(report.probe);
  frame->site = scripts_.site_of(probe);
  if (std::exchange(frame->has_yielded, false))
    frame->is_closing = opens_finally(scope_of(*frame).script->text, probe.start);
  add(Op::Line, *frame);
}

int Stack::iterate(int id, const Report& report) {
  Frame* frame = bring_to_top(id);
  if (frame == nullptr) return 0;
  Scripts::Probe& probe = scripts_.probe(report.probe);
  if (frame->is_shown && allows(probe.uses, kMostIterationsInJob)) {
    reach(id, report, true);
    return id;
  }
  latest_site_ = frame->site = frame->folded_loop = scripts_.site_of(probe);
  update_flag();
  return -id;
}

int Stack::unfold(int id, double iterations) {
  Frame* frame = bring_to_top(id);
  if (frame == nullptr) return 0;
  const Index site = std::exchange(frame->folded_loop, kNone);
  bring_to_top(id);
  update_flag();
  if (frame->is_shown) add_fold("iterations", site, iterations);
  return frame->id;
}

void Stack::note_error() {
  if (Step* step = std::exchange(presumed_return_, nullptr)) step->op = Op::Throw;
}

void Stack::caught(int id, Value error) {
  note_error();
  bring_to_top(id);
  if (error->IsNativeError()) find_overflow(heap_.summarize(error));
}

void Stack::find_overflow(const std::string& message) {
  if (message != kOverflow) return;
  const auto entry = std::exchange(deepest_entry_, std::nullopt);
  const Index site = entry ? scripts_.site_of(scripts_.probe(*entry)) : latest_site_;
  const auto is_same = [&](const Finding& finding) {
    return finding.note.code == "stack-overflow" && (finding.site == site || !entry);
  };
  if (std::ranges::any_of(lane_.trace().findings, is_same)) return;
  lane_.find({"stack-overflow", {{"name", entry ? name_of({.entry = *entry}) : lane_.trace().place(site)}}}, site);
}

Step* Stack::suspend(int probe, int id, Value operand, bool is_await) {
  Frame* frame = bring_to_top(id);
  if (frame == nullptr) return nullptr;
  latest_site_ = frame->site = scripts_.site_of(scripts_.probe(probe));
  return pop(is_await ? Op::Await : Op::Yield, frame->is_shown ? describe(operand) : "");
}

int Stack::suspend_in_for_await(Index site) {
  if (stack_.empty() || !scope_of(*stack_.back()).uses_for_await) return 0;
  Frame& frame = *stack_.back();
  frame.site = site;
  pop(Op::Await, "");
  return frame.id;
}

void Stack::set_result(int id, Value result) {
  if (Frame* frame = bring_to_top(id)) frame->result = frame->is_shown ? describe(result) : "";
}

void Stack::leave(int id, Value result) {
  const auto found = frames_.find(std::abs(id));
  if (found == frames_.end()) return;
  // A generator that is told to return comes back only to leave.
  const bool was_suspended = !found->second.is_on_stack;
  Frame& frame = *bring_to_top(id);
  if (!result.IsEmpty()) frame.result = frame.is_shown && scope_of(frame).kind == "function" ? describe(result) : "";
  const bool returns = frame.result || was_suspended || frame.is_closing;
  Step* step = pop(returns ? Op::Return : Op::Throw, frame.result.value_or(""));
  if (frame.is_closing && !frame.result) presumed_return_ = step;
  if (frame.chain) variables_.leave(frame.chain);
  frames_.erase(frame.id);
}

void Stack::resume(int id) { bring_to_top(id); }

void Stack::unwind_to(std::size_t depth) {
  while (stack_.size() > depth) {
    const Frame& frame = *stack_.back();
    const Scripts::Scope& scope = scope_of(frame);
    const bool may_come_back = scope.can_suspend || scope.uses_for_await;
    pop(may_come_back ? Op::Yield : Op::Throw, "");
    if (!may_come_back) frames_.erase(frame.id);
  }
}

Stack::Frame* Stack::bring_to_top(int id) {
  if (!stack_.empty() && stack_.back()->id == id && stack_.back()->is_shown) return stack_.back();
  const auto found = frames_.find(std::abs(id));
  if (found == frames_.end()) return nullptr;
  Frame& frame = found->second;
  if (frame.is_on_stack) {
    while (stack_.back() != &frame) unwind_to(stack_.size() - 1);
  } else {
    claim_job(frame);
    push(frame);
  }
  if (!frame.is_shown && !frame.is_folded() && !is_under_fold()) show(frame, Op::Resume);
  return &frame;
}

void Stack::push(Frame& frame) {
  stack_.push_back(&frame);
  frame.is_on_stack = true;
  latest_site_ = frame.site;
  update_flag();
}

Step* Stack::pop(Op op, const std::string& value) {
  Frame& frame = *stack_.back();
  if (op == Op::Throw) note_error();
  frame.has_yielded = op == Op::Yield;
  Step* step = std::exchange(frame.is_shown, false) ? &add(op, frame) : nullptr;
  if (step != nullptr && !value.empty()) step->details += ",\"value\":" + value;
  frame.is_on_stack = false;
  stack_.pop_back();
  update_flag();
  return step;
}

Step& Stack::add(Op op, Frame& frame) {
  if (op != Op::Resume) presumed_return_ = nullptr;
  latest_site_ = frame.site;
  // First, since a limit may end the run at any allocation, and must not find half a step.
  std::string details = frame.chain ? variables_.take_changes(frame.chain, frame.receiver.object) : "";
  const bool is_push = op == Op::Call || op == Op::Resume;
  if (frame.chain && (is_push || op == Op::Line) &&
      (std::exchange(frame.scope, frame.chain->id) != frame.chain->id || is_push)) {
    details += ",\"scope\":" + std::to_string(frame.scope);
  }
  Step& step = lane_.add(op, frame.site);
  step.details = std::move(details);
  return step;
}

void Stack::show(Frame& frame, Op op) {
  frame.is_shown = true;
  const bool was_called = op == Op::Call && scope_of(frame).kind == "function";
  std::string via = was_called && stack_.size() > 1 && frame.chain ? scripts_.library_caller() : "";
  if (was_called && (stack_.size() == 1 || via == "dispatchEvent") && lane_.running() == lane_.task()) via = event_;
  Step& step = add(op, frame);
  step.text = name_of(frame);
  if (frame.chain)
    step.details += ",\"context\":" + json::quote(context_kind(scope_of(frame))) + ",\"this\":" + frame.receiver.json;
  if (!via.empty()) step.details += ",\"via\":" + json::quote(via);
}

// Folds in a row make one step.
void Stack::add_fold(std::string_view what, Index site, double count) {
  auto& steps = lane_.trace().steps;
  const auto is_same = [&](const Step& step) {
    return step.op == Op::Fold && step.site == site && step.agent == lane_.agent();
  };
  const auto recent = steps.rbegin() + std::min<std::ptrdiff_t>(std::ssize(steps), kMostIterationsInJob);
  const auto others = std::find_if(steps.rbegin(), recent,
                                   [](const Step& step) { return step.op != Op::Fold && step.op > Op::Cancel; });
  const auto same = std::find_if(steps.rbegin(), others, is_same);
  Step& fold = same != others ? *same : lane_.add(Op::Fold, site);
  fold.text = what;
  fold.count += count;
}

// A job is named after the first of the program's code that it runs.
void Stack::claim_job(const Frame& frame) {
  if (lane_.running() == kNone) return;
  Job& job = lane_.job(lane_.running());
  if (std::exchange(job.ran_program, true)) return;
  const Scripts::Scope& scope = scope_of(frame);
  job.callback = frame.site;
  job.name = scope.kind == "function" ? scope.name : name_of(frame);
  const bool is_new_program = scope.kind != "function" && job.purpose != Purpose::Await;
  if (is_new_program && scope.kind == "module" && job.kind == JobKind::Microtask) job.purpose = Purpose::Module;
  if (is_new_program && (job.kind == JobKind::Document || job.kind == JobKind::Network || job.kind == JobKind::Message))
    job.kind = JobKind::Script;
  if (!event_.empty() && job.is_task()) job.event = event_;
  lane_.reveal_running();
}

bool Stack::allows(Scripts::Uses& uses, int most_in_job) const {
  if (std::exchange(uses.job, lane_.running()) != lane_.running()) uses.in_job = 0;
  if (uses.in_job >= most_in_job) return false;
  ++uses.in_job;
  uses.in_all = std::min(uses.in_all + 1, kMostInAll + 2);
  return uses.in_all <= kMostInAll;
}

bool Stack::is_under_fold() const {
  if (stack_.size() < 2) return false;
  const Frame& below = *stack_[stack_.size() - 2];
  return below.is_folded() || !below.is_shown;
}

const Scripts::Scope& Stack::scope_of(const Frame& frame) const {
  return scripts_.scope(scripts_.probe(frame.entry).scope);
}

std::string Stack::name_of(const Frame& frame) const {
  const Scripts::Scope& scope = scope_of(frame);
  if (scope.kind != "function") return scripts_.source_name(*scope.script);
  return scope.name.empty() ? "(anonymous)" : scope.name;
}

std::string Stack::describe(Value value) { return lane_.recording().records_values ? heap_.see(value).json : ""; }

}  // namespace gyre::trace
