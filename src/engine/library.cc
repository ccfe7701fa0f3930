#include "engine/library.h"

#include <algorithm>
#include <bit>

namespace gyre::engine {

Library::Library(std::string_view archive, std::vector<NativeModule> natives)
    : archive_(archive), natives_(std::move(natives)) {
  for (const Archive::Entry& entry : archive_.entries()) {
    if (!entry.name.starts_with("source:")) continue;
    v8::String::ExternalOneByteStringResource* source = &sources_.emplace_back(entry);
    external_references_.push_back(std::bit_cast<std::intptr_t>(source));
  }
  for (const NativeModule& module : natives_) {
    for (const Native& native : module.functions) {
      external_references_.push_back(std::bit_cast<std::intptr_t>(native.callback));
    }
  }
  external_references_.push_back(0);
}

std::vector<std::string_view> Library::module_ids() const {
  std::vector<std::string_view> ids;
  for (const Source& source : sources_) ids.push_back(source.id());
  return ids;
}

v8::Local<v8::Script> Library::compile(Agent& agent, const std::string& id, bool eagerly) {
  using Compiler = v8::ScriptCompiler;
  const auto found = std::ranges::lower_bound(sources_, id, {}, &Source::id);
  if (found == sources_.end() || found->id() != id) throw ScriptError{.message = "gyre has no module " + id};

  Compiler::CachedData* cached = nullptr;
  Compiler::CompileOptions options = eagerly ? Compiler::kEagerCompile : Compiler::kNoCompileOptions;
  // A cache fits only the snapshot that it was made with.
  for (const char* prefix : {"cache0:", "cache1:"}) {
    const Archive::Entry* cache = cached == nullptr ? archive_.find(prefix + id) : nullptr;
    if (cache == nullptr) continue;
    auto offered = std::make_unique<Compiler::CachedData>(std::bit_cast<const std::uint8_t*>(cache->data.data()),
                                                          static_cast<int>(cache->data.size()));
    if (offered->CompatibilityCheck(agent.isolate()) != Compiler::CachedData::kSuccess) continue;
    cached = offered.release();
    options = Compiler::kConsumeCodeCache;
  }
  // Tools that tidy stack traces know Node's prefix.
  const v8::ScriptOrigin origin(make_string(agent.isolate(), "node:" + id));
  Compiler::Source source(check(v8::String::NewExternalOneByte(agent.isolate(), &*found)), origin, cached);
  return check(Compiler::Compile(agent.context(), &source, options));
}

Value Library::load(Agent& agent, const std::string& id) {
  return check(compile(agent, id, false)->Run(agent.context()));
}

v8::Local<v8::Object> Library::load_native(Agent& agent, const std::string& name) const {
  const auto module = std::ranges::find(natives_, name, &NativeModule::name);
  if (module == natives_.end()) throw ScriptError{.message = "gyre has no native module " + name};
  const auto exports = v8::Object::New(agent.isolate());
  for (const Native& native : module->functions) {
    const auto key = make_string(agent.isolate(), native.name);
    const auto function =
        check(v8::FunctionTemplate::New(agent.isolate(), native.callback, {}, {}, 0, v8::ConstructorBehavior::kThrow)
                  ->GetFunction(agent.context()));
    function->SetName(key);
    check(exports->CreateDataProperty(agent.context(), key, function));
  }
  return exports;
}

NativeModule Library::natives() {
  static constexpr std::array kFunctions{
      bind<&Library::module_ids>("moduleIds"),
      bind<&Library::load>("load"),
      bind<&Library::load_native>("loadNative"),
  };
  return {"engine/library", kFunctions};
}

}  // namespace gyre::engine
