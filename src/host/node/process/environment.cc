// process.env: an object whose properties are an Environment's variables.

#include "host/node/process/environment.h"

#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <ctime>

#include "host/node/natives.h"

namespace gyre::host {
namespace {

using Name = v8::Local<v8::Name>;
using v8::Intercepted;

std::string_view name_in(std::string_view variable) { return variable.substr(0, variable.find('=')); }

// As in Node, libraries read HOME, TZ and the like from there.
void set_for_process(const std::string& name, const std::optional<std::string>& value) {
  value ? setenv(name.c_str(), value->c_str(), 1) : unsetenv(name.c_str());  // NOLINT(concurrency-mt-unsafe)
  if (name == "TZ") tzset();
}

// Some libraries look for a variable in their hottest paths.
auto find_variable(auto& variables, std::string_view name) {
  return std::ranges::find_if(variables, [name](const std::string& variable) {
    return variable.size() >= name.size() && (variable[name.size()] == '=' || variable.size() == name.size()) &&
           variable.starts_with(name);
  });
}

Environment& environment_of(v8::Isolate* isolate) { return engine::Agent::of(isolate).service<Environment>(); }

std::optional<std::string> find(v8::Isolate* isolate, Name name) {
  if (!name->IsString()) return std::nullopt;
  return environment_of(isolate).find(engine::from_script<std::string>(isolate, name));
}

void change(v8::Isolate* isolate, Name name, const std::optional<std::string>& value) {
  if (environment_of(isolate).set(*v8::String::Utf8Value(isolate, name), value)) {
    isolate->DateTimeConfigurationChangeNotification(v8::Isolate::TimeZoneDetection::kRedetect);
  }
}

Intercepted get(Name name, const v8::PropertyCallbackInfo<v8::Value>& call) {
  const std::optional<std::string> value = find(call.GetIsolate(), name);
  if (!value) return Intercepted::kNo;
  call.GetReturnValue().Set(engine::make_string(call.GetIsolate(), *value));
  return Intercepted::kYes;
}

Intercepted set(Name name, engine::Value value, const v8::PropertyCallbackInfo<void>& call) {
  v8::Isolate* isolate = call.GetIsolate();
  v8::Local<v8::String> key;
  v8::Local<v8::String> text;
  if (name->ToString(isolate->GetCurrentContext()).ToLocal(&key) &&
      value->ToString(isolate->GetCurrentContext()).ToLocal(&text)) {
    change(isolate, key, *v8::String::Utf8Value(isolate, text));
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
  if (!find(call.GetIsolate(), name)) return Intercepted::kNo;
  call.GetReturnValue().Set(v8::None);
  return Intercepted::kYes;
}

Intercepted erase(Name name, const v8::PropertyCallbackInfo<v8::Boolean>& call) {
  if (name->IsString()) change(call.GetIsolate(), name, std::nullopt);
  call.GetReturnValue().Set(true);
  return Intercepted::kYes;
}

void enumerate(const v8::PropertyCallbackInfo<v8::Array>& call) {
  v8::Isolate* isolate = call.GetIsolate();
  call.GetReturnValue().Set(engine::to_script(isolate, environment_of(isolate).names()).As<v8::Array>());
}

engine::Value create_environment(engine::Agent& agent) {
  const auto shape = v8::ObjectTemplate::New(agent.isolate());
  shape->SetHandler(v8::NamedPropertyHandlerConfiguration(get, set, query, erase, enumerate, define, nullptr));
  return engine::check(shape->NewInstance(agent.context()));
}

constexpr std::array kFunctions{engine::bind<&create_environment>("createEnvironment")};

}  // namespace

Environment::Environment() : is_of_process_(true) {
  for (char** variable = environ; *variable != nullptr; ++variable) variables_.emplace_back(*variable);
}

Environment::~Environment() {
  for (const auto& [name, value] : originals_) set_for_process(name, value);
}

std::optional<std::string> Environment::find(std::string_view name) const {
  const std::scoped_lock lock(mutex_);
  const auto found = find_variable(variables_, name);
  if (found == variables_.end()) return std::nullopt;
  return found->substr(std::min(name.size() + 1, found->size()));
}

std::vector<std::string> Environment::names() const {
  const std::scoped_lock lock(mutex_);
  std::vector<std::string> names;
  names.reserve(variables_.size());
  for (const std::string& variable : variables_) names.emplace_back(name_in(variable));
  return names;
}

// As setenv does, this ignores a name that it could not find again.
bool Environment::set(const std::string& name, const std::optional<std::string>& value) {
  if (name.empty() || name_in(name) != name) return false;
  const std::optional<std::string> before = find(name);
  const std::scoped_lock lock(mutex_);
  if (is_of_process_) originals_.emplace(name, before);
  const auto found = find_variable(variables_, name);
  if (found != variables_.end() && value) {
    *found = name + '=' + *value;
  } else if (found != variables_.end()) {
    variables_.erase(found);
  } else if (value) {
    variables_.push_back(name + '=' + *value);
  }
  if (!is_of_process_) return false;
  set_for_process(name, value);
  return name == "TZ";
}

engine::NativeModule environment_natives() { return {"host/node/process/environment", kFunctions}; }

}  // namespace gyre::host
