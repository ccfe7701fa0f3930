#include "engine/realms.h"

#include "engine/library.h"
#include "engine/platform.h"
#include "engine/probes.h"
#include "engine/source_location.h"

namespace gyre::engine {
namespace {

using Function = v8::Local<v8::Function>;
using Object = v8::Local<v8::Object>;

Object global_of(Agent& agent, Object object) { return check(object->GetCreationContext(agent.isolate()))->Global(); }

Object library_in(Agent& agent, Library& library, Object global) {
  const v8::Context::Scope entered(check(global->GetCreationContext(agent.isolate())));
  return library.load_native(agent, "engine/library");
}

// A catch clause cannot tell where a value was thrown.
std::optional<std::tuple<Value, SourceLocation>> attempt(Agent& agent, Function callback, Value receiver,
                                                         std::vector<Value> arguments) {
  v8::TryCatch caught(agent.isolate());
  if (!callback->Call(agent.isolate(), agent.context(), receiver, arguments.size(), arguments.data()).IsEmpty()) {
    return std::nullopt;
  }
  if (!caught.CanContinue()) throw PendingException{};
  const Value error = caught.Exception();
  const auto message = caught.Message();
  return std::tuple(error,
                    locate(agent, message.IsEmpty() ? v8::Exception::CreateMessage(agent.isolate(), error) : message));
}

// To a script each is a data property from the start, which an accessor that replaces itself would not be.
void define_lazily(Agent& agent, Object target, const std::vector<Value>& names, Function create) {
  const auto first_read = [](v8::Local<v8::Name> name, const v8::PropertyCallbackInfo<v8::Value>& info) {
    Value value;
    if (Agent::of(info.GetIsolate()).call(info.Data().As<v8::Function>(), Value(name)).ToLocal(&value)) {
      info.GetReturnValue().Set(value);
    }
  };
  for (const Value name : names) {
    if (target->SetLazyDataProperty(agent.context(), name.As<v8::Name>(), first_read, create, v8::DontEnum).IsNothing())
      throw PendingException{};
  }
}

Value call_with_caller(Agent& agent, Function callback, Value first, Value second, Value third) {
  return check(agent.call(callback, agent.isolate()->GetIncumbentContext()->Global(), first, second, third));
}

}  // namespace

Realms::Realms(Agent& agent) : microtasks_(v8::MicrotaskQueue::New(agent.isolate(), v8::MicrotasksPolicy::kExplicit)) {
  agent.provide(*this);
}

Object Realms::create(Agent& agent, std::optional<Object> former) {
  if (former) check((*former)->GetCreationContext(agent.isolate()))->DetachGlobal();
  const Value identity = former.value_or(Object());
  const auto context = v8::Context::New(agent.isolate(), nullptr, {}, identity, {}, microtasks_.get());
  if (context.IsEmpty()) throw ScriptError{.message = "There is no room for another global object"};
  context->SetSecurityToken(agent.context()->GetSecurityToken());
  prepare_context(context);
  return context->Global();
}

void Realms::enqueue_microtask(Agent& agent, Function callback) {
  if (auto* probes = agent.optional_service<Probes>()) {
    probes->enqueue_microtask(*microtasks_, callback);
  } else {
    microtasks_->EnqueueMicrotask(agent.isolate(), callback);
  }
}

void Realms::run_microtasks(Agent& agent) { microtasks_->PerformCheckpoint(agent.isolate()); }

NativeModule Realms::natives() {
  static constexpr std::array kFunctions{
      bind<&Realms::create>("createGlobal"),
      bind<&Realms::enqueue_microtask>("enqueueMicrotask"),
      bind<&Realms::run_microtasks>("runMicrotasks"),
      bind<&global_of>("globalOf"),
      bind<&library_in>("libraryIn"),
      bind<&attempt>("attempt"),
      bind<&define_lazily>("defineLazily"),
      bind<&call_with_caller>("callWithCaller"),
  };
  return {"engine/realms", kFunctions};
}

}  // namespace gyre::engine
