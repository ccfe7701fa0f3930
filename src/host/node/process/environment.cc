// process.env: an object whose properties are the variables of this process.

#include <unistd.h>

#include <cstdlib>
#include <ctime>

#include "host/node/natives.h"

// NOLINTBEGIN(concurrency-mt-unsafe): only the main thread touches the environment.
namespace gyre::host {
namespace {

using Name = v8::Local<v8::Name>;
using v8::Intercepted;

const char* find(v8::Isolate* isolate, Name name) {
  return name->IsString() ? std::getenv(*v8::String::Utf8Value(isolate, name)) : nullptr;
}

void notice_change(v8::Isolate* isolate, std::string_view name) {
  if (name != "TZ") return;
  tzset();
  isolate->DateTimeConfigurationChangeNotification(v8::Isolate::TimeZoneDetection::kRedetect);
}

Intercepted get(Name name, const v8::PropertyCallbackInfo<v8::Value>& call) {
  const char* value = find(call.GetIsolate(), name);
  if (value == nullptr) return Intercepted::kNo;
  call.GetReturnValue().Set(engine::make_string(call.GetIsolate(), value));
  return Intercepted::kYes;
}

Intercepted set(Name name, engine::Value value, const v8::PropertyCallbackInfo<void>& call) {
  v8::Isolate* isolate = call.GetIsolate();
  v8::Local<v8::String> key;
  v8::Local<v8::String> text;
  if (name->ToString(isolate->GetCurrentContext()).ToLocal(&key) &&
      value->ToString(isolate->GetCurrentContext()).ToLocal(&text)) {
    const v8::String::Utf8Value utf8_key(isolate, key);
    setenv(*utf8_key, *v8::String::Utf8Value(isolate, text), 1);
    notice_change(isolate, *utf8_key);
  }
  return Intercepted::kYes;
}

Intercepted define(Name name, const v8::PropertyDescriptor& descriptor, const v8::PropertyCallbackInfo<void>& call) {
  if (descriptor.has_value()) return set(name, descriptor.value(), call);
  engine::ScriptError{engine::ScriptError::Type::TypeError, "'process.env' only accepts a data descriptor",
                      "ERR_INVALID_OBJECT_DEFINE_PROPERTY"}
      .raise(call.GetIsolate());
  return Intercepted::kYes;
}

Intercepted query(Name name, const v8::PropertyCallbackInfo<v8::Integer>& call) {
  if (find(call.GetIsolate(), name) == nullptr) return Intercepted::kNo;
  call.GetReturnValue().Set(v8::None);
  return Intercepted::kYes;
}

Intercepted erase(Name name, const v8::PropertyCallbackInfo<v8::Boolean>& call) {
  if (name->IsString()) {
    const v8::String::Utf8Value key(call.GetIsolate(), name);
    unsetenv(*key);
    notice_change(call.GetIsolate(), *key);
  }
  call.GetReturnValue().Set(true);
  return Intercepted::kYes;
}

void enumerate(const v8::PropertyCallbackInfo<v8::Array>& call) {
  std::vector<std::string_view> names;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const std::string_view variable = *entry;
    names.push_back(variable.substr(0, variable.find('=')));
  }
  call.GetReturnValue().Set(engine::to_script(call.GetIsolate(), names).As<v8::Array>());
}

engine::Value create_environment(engine::Agent& agent) {
  const auto shape = v8::ObjectTemplate::New(agent.isolate());
  shape->SetHandler(v8::NamedPropertyHandlerConfiguration(get, set, query, erase, enumerate, define, nullptr));
  return engine::check(shape->NewInstance(agent.context()));
}

constexpr std::array kFunctions{engine::bind<&create_environment>("createEnvironment")};

}  // namespace

engine::NativeModule environment_natives() { return {"host/node/process/environment", kFunctions}; }

}  // namespace gyre::host
// NOLINTEND(concurrency-mt-unsafe)
