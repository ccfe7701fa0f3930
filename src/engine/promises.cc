#include "engine/natives.h"
#include "engine/probes.h"

namespace gyre::engine {
namespace {

using Hook = std::optional<v8::Local<v8::Function>>;

void enqueue_microtask(Agent& agent, v8::Local<v8::Function> callback) {
  if (auto* probes = agent.optional_service<Probes>()) {
    probes->enqueue_microtask(*agent.context()->GetMicrotaskQueue(), callback);
  } else {
    agent.isolate()->EnqueueMicrotask(callback);
  }
}

void run_microtasks(Agent& agent) { agent.isolate()->PerformMicrotaskCheckpoint(); }

std::tuple<v8::Promise::PromiseState, Value> promise_details(v8::Local<v8::Promise> promise) {
  return {promise->State(), promise->State() == v8::Promise::kPending ? Value() : promise->Result()};
}

void mark_as_handled(v8::Local<v8::Promise> promise) { promise->MarkAsHandled(); }

void set_promise_hooks(Agent& agent, Hook init, Hook before, Hook after, Hook settled) {
  const v8::Local<v8::Function> none;
  agent.context()->SetPromiseHooks(init.value_or(none), before.value_or(none), after.value_or(none),
                                   settled.value_or(none));
}

constexpr std::array kFunctions{
    bind<&enqueue_microtask>("enqueueMicrotask"), bind<&run_microtasks>("runMicrotasks"),
    bind<&promise_details>("promiseDetails"),     bind<&mark_as_handled>("markAsHandled"),
    bind<&set_promise_hooks>("setPromiseHooks"),
};

}  // namespace

NativeModule promise_natives() { return {"engine/promises", kFunctions}; }

}  // namespace gyre::engine
