// Further contexts, whose global object may mirror a sandbox object. Source: src/node_contextify.cc.

#include "engine/contexts.h"

#include "engine/natives.h"
#include "engine/platform.h"

namespace gyre::engine {
namespace {

using Name = v8::Local<v8::Name>;
using Object = v8::Local<v8::Object>;
using v8::Intercepted;

// A context's embedder data. V8 keeps slot 0 for a debugger.
constexpr int kForbidsWasmSlot = 1;
constexpr int kQueueOwnerSlot = 2;
constexpr int kSandboxSlot = 3;

Value slot_of(v8::Local<v8::Context> context, int slot) {
  return std::cmp_less(slot, context->GetNumberOfEmbedderDataFields())
             ? context->GetEmbedderDataV2(slot).As<v8::Value>()
             : Value();
}

struct Mirror {
  v8::Local<v8::Context> context;
  Object sandbox;
  Object global;

  // No value if there is no such property.
  [[nodiscard]] std::optional<v8::PropertyAttribute> attributes(Object holder, Name name) const {
    v8::PropertyAttribute found{};
    return holder->GetRealNamedPropertyAttributes(context, name).To(&found) ? std::optional(found) : std::nullopt;
  }

  [[nodiscard]] bool has(Object holder, Name name, unsigned wanted) const {
    return (static_cast<unsigned>(attributes(holder, name).value_or(v8::None)) & wanted) == wanted;
  }
};

// No value while V8 is still building the context.
template <typename T>
std::optional<Mirror> mirror_of(const v8::PropertyCallbackInfo<T>& call) {
  const auto context = call.HolderV2()->GetCreationContextChecked(call.GetIsolate());
  const Value sandbox = slot_of(context, kSandboxSlot);
  if (sandbox.IsEmpty() || !sandbox->IsObject()) return std::nullopt;
  return Mirror{context, sandbox.As<v8::Object>(), context->Global()};
}

Intercepted get(Name name, const v8::PropertyCallbackInfo<v8::Value>& call) {
  const auto mirror = mirror_of(call);
  if (!mirror) return Intercepted::kNo;
  Value value;
  if (!mirror->sandbox->GetRealNamedProperty(mirror->context, name).ToLocal(&value)) {
    return call.GetIsolate()->HasPendingException() ? Intercepted::kYes : Intercepted::kNo;
  }
  call.GetReturnValue().Set(value == mirror->sandbox ? Value(mirror->global) : value);
  return Intercepted::kYes;
}

bool is_accessor(const Mirror& mirror, Name name) {
  Value descriptor;
  return mirror.sandbox->GetOwnPropertyDescriptor(mirror.context, name).ToLocal(&descriptor) &&
         descriptor->IsObject() &&
         descriptor.As<v8::Object>()
             ->HasOwnProperty(mirror.context, make_string(v8::Isolate::GetCurrent(), "set"))
             .FromMaybe(false);
}

// The global object takes the value too, so that V8's own checks of declarations find it.
Intercepted set(Name name, Value value, const v8::PropertyCallbackInfo<void>& call) {
  const auto mirror = mirror_of(call);
  if (!mirror || mirror->has(mirror->global, name, v8::ReadOnly)) return Intercepted::kNo;
  if (mirror->has(mirror->sandbox, name, v8::ReadOnly)) return Intercepted::kNo;
  if (mirror->sandbox->Set(mirror->context, name, value).IsNothing()) return Intercepted::kYes;
  return is_accessor(*mirror, name) ? Intercepted::kYes : Intercepted::kNo;
}

Intercepted query(Name name, const v8::PropertyCallbackInfo<v8::Integer>& call) {
  const auto mirror = mirror_of(call);
  if (!mirror || !mirror->sandbox->HasRealNamedProperty(mirror->context, name).FromMaybe(false)) {
    return Intercepted::kNo;
  }
  const auto attributes = mirror->attributes(mirror->sandbox, name);
  if (!attributes) return Intercepted::kNo;
  call.GetReturnValue().Set(*attributes);
  return Intercepted::kYes;
}

Intercepted describe(Name name, const v8::PropertyCallbackInfo<v8::Value>& call) {
  const auto mirror = mirror_of(call);
  Value descriptor;
  if (!mirror) return Intercepted::kNo;
  if (!mirror->sandbox->GetOwnPropertyDescriptor(mirror->context, name).ToLocal(&descriptor)) return Intercepted::kYes;
  if (descriptor->IsUndefined()) return Intercepted::kNo;
  call.GetReturnValue().Set(descriptor);
  return Intercepted::kYes;
}

Intercepted define(Name name, const v8::PropertyDescriptor& descriptor, const v8::PropertyCallbackInfo<void>& call) {
  const auto mirror = mirror_of(call);
  if (!mirror || mirror->has(mirror->global, name, v8::ReadOnly | v8::DontDelete)) return Intercepted::kNo;
  // NOLINTNEXTLINE(*-const-cast): V8 only completes the descriptor.
  auto& fields = const_cast<v8::PropertyDescriptor&>(descriptor);
  return mirror->sandbox->DefineProperty(mirror->context, name, fields).FromMaybe(true) ? Intercepted::kYes
                                                                                        : Intercepted::kNo;
}

Intercepted erase(Name name, const v8::PropertyCallbackInfo<v8::Boolean>& call) {
  const auto mirror = mirror_of(call);
  if (!mirror || mirror->sandbox->Delete(mirror->context, name).FromMaybe(false)) return Intercepted::kNo;
  call.GetReturnValue().Set(false);
  return Intercepted::kYes;
}

template <bool WantsIndices>
void enumerate(const v8::PropertyCallbackInfo<v8::Array>& call) {
  const auto mirror = mirror_of(call);
  v8::Local<v8::Array> keys;
  if (!mirror || !mirror->sandbox
                      ->GetPropertyNames(mirror->context, v8::KeyCollectionMode::kOwnOnly, v8::ALL_PROPERTIES,
                                         v8::IndexFilter::kIncludeIndices)
                      .ToLocal(&keys)) {
    return;
  }
  auto wanted = from_script<std::vector<Value>>(call.GetIsolate(), keys);
  std::erase_if(wanted, [](Value key) { return key->IsNumber() != WantsIndices; });
  call.GetReturnValue().Set(to_script(call.GetIsolate(), wanted).template As<v8::Array>());
}

template <auto Interceptor, typename... Rest>
Intercepted by_index(std::uint32_t index, Rest... rest) {
  return Interceptor(make_string(v8::Isolate::GetCurrent(), std::to_string(index)), rest...);
}

v8::Local<v8::ObjectTemplate> mirroring_global(v8::Isolate* isolate, Object sandbox) {
  const auto type = v8::FunctionTemplate::New(isolate);
  type->SetClassName(sandbox->GetConstructorName());
  const auto shape = type->InstanceTemplate();
  shape->SetHandler(v8::NamedPropertyHandlerConfiguration(get, set, query, erase, enumerate<false>, define, describe));
  shape->SetHandler(v8::IndexedPropertyHandlerConfiguration(by_index<get>, by_index<set>, by_index<query>,
                                                            by_index<erase>, enumerate<true>, by_index<define>,
                                                            by_index<describe>));
  return shape;
}

bool allows_wasm_in(v8::Local<v8::Context> context, v8::Local<v8::String> /*source*/) {
  const Value forbids = slot_of(context, kForbidsWasmSlot);
  return forbids.IsEmpty() || !forbids->IsTrue();
}

Object create_context(Agent& agent, std::optional<Object> sandbox, bool allows_eval, bool allows_wasm,
                      bool has_own_queue) {
  v8::Isolate* isolate = agent.isolate();
  auto queue = has_own_queue ? v8::MicrotaskQueue::New(isolate, v8::MicrotasksPolicy::kExplicit) : nullptr;
  const auto shape = sandbox ? mirroring_global(isolate, *sandbox) : v8::Local<v8::ObjectTemplate>();
  const auto context =
      check(v8::MaybeLocal<v8::Context>(v8::Context::New(isolate, nullptr, shape, {}, {}, queue.get())));
  context->SetSecurityToken(agent.context()->GetSecurityToken());
  prepare_context(context);
  context->AllowCodeGenerationFromStrings(allows_eval);
  if (!allows_wasm) isolate->SetAllowWasmCodeGenerationCallback(allows_wasm_in);
  context->SetEmbedderDataV2(kForbidsWasmSlot, to_script(isolate, !allows_wasm));
  if (queue) context->SetEmbedderDataV2(kQueueOwnerSlot, to_script(isolate, std::move(queue)));
  if (sandbox) context->SetEmbedderDataV2(kSandboxSlot, *sandbox);
  return context->Global();
}

void set_private(Agent& agent, Object object, Value key, Value value) {
  check(object->SetPrivate(agent.context(), v8::Local<v8::Data>(key).As<v8::Private>(), value));
}

constexpr std::array kFunctions{bind<&create_context>("createContext"), bind<&set_private>("setPrivate")};

}  // namespace

v8::Local<v8::Context> find_context(Agent& agent, ContextName global) {
  return global ? (*global)->GetCreationContextChecked(agent.isolate()) : agent.context();
}

NativeModule context_natives() { return {"engine/contexts", kFunctions}; }

}  // namespace gyre::engine
