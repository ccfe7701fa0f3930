#include "engine/agent.h"

#include <utility>

#include "engine/platform.h"
#include "engine/probes.h"
#include "engine/source_location.h"

namespace gyre::engine {
namespace {

void report_uncaught(v8::Local<v8::Message> message, Value error) {
  Agent& agent = Agent::of(v8::Isolate::GetCurrent());
  std::ignore = agent.call_hook("uncaughtError", error, locate(agent, message));
}

void track_rejection(v8::PromiseRejectMessage message) {
  const v8::PromiseRejectEvent event = message.GetEvent();
  if (event != v8::kPromiseRejectWithNoHandler && event != v8::kPromiseHandlerAddedAfterReject) return;
  Agent& agent = Agent::of(v8::Isolate::GetCurrent());
  // V8 allows no exception here, yet a rejection can happen with the stack nearly full.
  const v8::TryCatch ignore_overflow(agent.isolate());
  if (auto* probes = agent.optional_service<Probes>()) probes->rejection(message);
  std::ignore = agent.call_hook("promiseRejection", event, message.GetPromise(), message.GetValue());
}

v8::MaybeLocal<v8::Value> prepare_stack_trace(v8::Local<v8::Context> context, Value error, v8::Local<v8::Array> sites) {
  Agent& agent = Agent::of(v8::Isolate::GetCurrent());
  if (agent.hook("prepareStackTrace").IsEmpty()) return error->ToString(context).FromMaybe(v8::Local<v8::String>());
  return agent.call_hook("prepareStackTrace", context->Global(), error, sites);
}

}  // namespace

Agent::Agent(v8::Local<v8::Object> hooks) : isolate_(v8::Isolate::GetCurrent()), hooks_(isolate_, hooks) {
  isolate_->SetData(0, this);
  provide(*this);
  isolate_->SetMicrotasksPolicy(v8::MicrotasksPolicy::kExplicit);
  isolate_->AddMessageListener(report_uncaught);
  isolate_->SetPromiseRejectCallback(track_rejection);
  isolate_->SetPrepareStackTraceCallback(prepare_stack_trace);
}

Agent::~Agent() {
  isolate_->CancelTerminateExecution();
  held_.clear();
  isolate_->RemoveMessageListeners(report_uncaught);
  isolate_->SetData(0, nullptr);
}

void Agent::halt() {
  if (is_halted_.exchange(true)) return;
  isolate_->TerminateExecution();
  service<EngineTasks>().wake();
}

// JSON.stringify is the cheapest thing that looks for interrupts.
void Agent::raise_termination() const {
  isolate_->TerminateExecution();
  std::ignore = v8::JSON::Stringify(context(), v8::Array::New(isolate_, 1));
}

void Agent::unwind_if_halted() const {
  if (!is_halted() || isolate_->IsExecutionTerminating()) return;
  raise_termination();
  throw PendingException();
}

// Some of V8's callbacks, such as that of `import()`, may fail only with an exception.
// Others, such as that of a rejection, have theirs dropped, so a termination is asked for again.
v8::MaybeLocal<v8::Value> Agent::fail_call() const {
  if (is_halted() && !isolate_->IsExecutionTerminating()) raise_termination();
  if (is_halted() || isolate_->IsExecutionTerminating()) isolate_->TerminateExecution();
  return {};
}

void Agent::break_in(std::function<void()> call) {
  const std::scoped_lock lock(mutex_);
  break_ins_.push_back(std::move(call));
  isolate_->RequestInterrupt(
      [](v8::Isolate* isolate, void*) {
        if (isolate->GetData(0) == nullptr) return;
        Agent& agent = of(isolate);
        std::unique_lock taking(agent.mutex_);
        const auto calls = std::exchange(agent.break_ins_, {});
        taking.unlock();
        for (const auto& waiting : calls) waiting();
      },
      nullptr);
}

v8::MaybeLocal<v8::Function> Agent::hook(std::string_view name) const {
  Value value;
  if (is_halted() || !hooks_.Get(isolate_)->Get(context(), make_string(isolate_, name)).ToLocal(&value) ||
      !value->IsFunction()) {
    return {};
  }
  return value.As<v8::Function>();
}

Value hold_until_collected(v8::Isolate* isolate, std::shared_ptr<void> object) {
  std::list<Agent::Held>& all = Agent::of(isolate).held_;
  const auto holder = v8::External::New(isolate, object.get(), v8::kExternalPointerTypeTagDefault);
  Agent::Held& held = all.emplace_front(std::move(object), v8::Global<v8::External>(isolate, holder));
  held.place = all.begin();
  held.holder.SetWeak(
      &held,
      [](const v8::WeakCallbackInfo<Agent::Held>& info) {
        Agent::of(info.GetIsolate()).held_.erase(info.GetParameter()->place);
      },
      v8::WeakCallbackType::kParameter);
  return holder;
}

std::size_t Agent::take_slot() noexcept {
  static std::size_t taken = 0;
  return taken++;
}

}  // namespace gyre::engine
