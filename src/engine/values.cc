// What V8 knows about a value and JavaScript cannot ask.

#include <bit>

#include "engine/natives.h"

namespace gyre::engine {
namespace {

template <bool (v8::Value::*Test)() const>
bool is(Value value) {
  return (*value->*Test)();
}

// An object with no internal slots, whatever its prototype is.
bool is_ordinary_object(Value value) {
  using v8::internal::Internals;
  const v8::internal::Address tagged = v8::internal::ValueHelper::ValueAsAddress(*value);
  return Internals::HasHeapObjectTag(tagged) && Internals::GetInstanceType(tagged) == Internals::kJSObjectType;
}

Value private_symbol(Agent& agent, v8::Local<v8::String> name) {
  return v8::Local<v8::Data>(v8::Private::ForApi(agent.isolate(), name)).As<v8::Value>();
}

std::tuple<Value, Value> proxy_details(Value value) {
  if (!value->IsProxy()) throw_wrong_type("a proxy");
  return {value.As<v8::Proxy>()->GetTarget(), value.As<v8::Proxy>()->GetHandler()};
}

std::tuple<v8::Local<v8::Array>, bool> preview_entries(v8::Local<v8::Object> collection) {
  bool has_keys = false;
  const auto entries = collection->PreviewEntries(&has_keys).FromMaybe(v8::Local<v8::Array>());
  return {entries, has_keys};
}

Value own_non_index_keys(Agent& agent, v8::Local<v8::Object> object, v8::PropertyFilter filter) {
  return check(object->GetPropertyNames(agent.context(), v8::KeyCollectionMode::kOwnOnly, filter,
                                        v8::IndexFilter::kSkipIndices));
}

Value constructor_name(v8::Local<v8::Object> object) { return object->GetConstructorName(); }

Value describe(Agent& agent, Value value) { return check(value->ToDetailString(agent.context())); }

Value external_address(Agent& agent, v8::External* address) {
  return v8::BigInt::NewFromUnsigned(agent.isolate(), std::bit_cast<std::uintptr_t>(address));
}

bool has_own_buffer(Value view) { return view->IsArrayBufferView() && view.As<v8::ArrayBufferView>()->HasBuffer(); }

Value engine_extras(Agent& agent) { return agent.context()->GetExtrasBindingObject(); }

constexpr std::array kFunctions{
    bind<&is<&v8::Value::IsArgumentsObject>>("isArgumentsObject"),
    bind<&is<&v8::Value::IsArrayBuffer>>("isArrayBuffer"),
    bind<&is<&v8::Value::IsAsyncFunction>>("isAsyncFunction"),
    bind<&is<&v8::Value::IsBigIntObject>>("isBigIntObject"),
    bind<&is<&v8::Value::IsBooleanObject>>("isBooleanObject"),
    bind<&is<&v8::Value::IsDate>>("isDate"),
    bind<&is<&v8::Value::IsExternal>>("isExternal"),
    bind<&is<&v8::Value::IsGeneratorFunction>>("isGeneratorFunction"),
    bind<&is<&v8::Value::IsGeneratorObject>>("isGeneratorObject"),
    bind<&is<&v8::Value::IsMap>>("isMap"),
    bind<&is<&v8::Value::IsMapIterator>>("isMapIterator"),
    bind<&is<&v8::Value::IsModuleNamespaceObject>>("isModuleNamespaceObject"),
    bind<&is<&v8::Value::IsNativeError>>("isNativeError"),
    bind<&is<&v8::Value::IsNumberObject>>("isNumberObject"),
    bind<&is<&v8::Value::IsPromise>>("isPromise"),
    bind<&is<&v8::Value::IsProxy>>("isProxy"),
    bind<&is<&v8::Value::IsRegExp>>("isRegExp"),
    bind<&is<&v8::Value::IsSet>>("isSet"),
    bind<&is<&v8::Value::IsSetIterator>>("isSetIterator"),
    bind<&is<&v8::Value::IsSharedArrayBuffer>>("isSharedArrayBuffer"),
    bind<&is<&v8::Value::IsStringObject>>("isStringObject"),
    bind<&is<&v8::Value::IsSymbolObject>>("isSymbolObject"),
    bind<&is<&v8::Value::IsWeakMap>>("isWeakMap"),
    bind<&is<&v8::Value::IsWeakSet>>("isWeakSet"),
    bind<&is_ordinary_object>("isOrdinaryObject"),
    bind<&private_symbol>("privateSymbol"),
    bind<&proxy_details>("proxyDetails"),
    bind<&preview_entries>("previewEntries"),
    bind<&own_non_index_keys>("ownNonIndexKeys"),
    bind<&constructor_name>("constructorName"),
    bind<&describe>("describe"),
    bind<&external_address>("externalAddress"),
    bind<&has_own_buffer>("hasOwnBuffer"),
    bind<&engine_extras>("engineExtras"),
};

}  // namespace

NativeModule value_natives() { return {"engine/values", kFunctions}; }

}  // namespace gyre::engine
