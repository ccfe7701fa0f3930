#include "engine/modules.h"

#include <algorithm>

#include "engine/script_origin.h"
#include "engine/source_location.h"

namespace gyre::engine {
namespace {

using Id = Modules::Id;
using Text = v8::Local<v8::String>;
using Context = v8::Local<v8::Context>;
using Module = v8::Local<v8::Module>;

Agent& current_agent() { return Agent::of(v8::Isolate::GetCurrent()); }

// Keys and values by turns. A static import's list also has a position after each pair.
std::vector<Value> import_attributes(v8::Local<v8::FixedArray> list, int stride) {
  std::vector<Value> attributes;
  for (int index = 0; index < list->Length(); index += stride) {
    attributes.push_back(list->Get(index).As<v8::Value>());
    attributes.push_back(list->Get(index + 1).As<v8::Value>());
  }
  return attributes;
}

v8::MaybeLocal<v8::Promise> import_in_phase(Context, v8::Local<v8::Data> options, Value name, Text specifier,
                                            v8::ModuleImportPhase phase, v8::Local<v8::FixedArray> attributes) {
  Agent& agent = current_agent();
  return agent
      .call_hook("importDynamically", Origin::referrer_in(agent.isolate(), options), specifier, phase,
                 import_attributes(attributes, 2), name)
      .FromMaybe(Value())
      .As<v8::Promise>();
}

v8::MaybeLocal<v8::Promise> import_to_evaluate(Context context, v8::Local<v8::Data> options, Value name, Text specifier,
                                               v8::Local<v8::FixedArray> attributes) {
  return import_in_phase(context, options, name, specifier, v8::ModuleImportPhase::kEvaluation, attributes);
}

void initialize_import_meta(Context, Module module, v8::Local<v8::Object> meta) {
  Agent& agent = current_agent();
  std::ignore = agent.call_hook("initializeImportMeta", agent.service<Modules>().id_of(module), meta);
}

v8::MaybeLocal<v8::Value> evaluate_synthetic(Context context, Module module) {
  Agent& agent = current_agent();
  v8::Local<v8::Promise::Resolver> done;
  if (agent.call_hook("evaluateSyntheticModule", agent.service<Modules>().id_of(module)).IsEmpty() ||
      !v8::Promise::Resolver::New(context).ToLocal(&done) ||
      done->Resolve(context, v8::Undefined(agent.isolate())).IsNothing()) {
    return {};
  }
  return done->GetPromise();
}

template <typename T, v8::Local<T> (Modules::*Part)(Id) const>
v8::MaybeLocal<T> resolve(Context, std::size_t request, Module referrer) {
  const Modules& modules = current_agent().service<Modules>();
  const std::vector<Id>& dependencies = modules.dependencies(modules.id_of(referrer));
  const v8::Local<T> part = request < dependencies.size() ? (modules.*Part)(dependencies[request]) : v8::Local<T>();
  if (part.IsEmpty()) {
    ScriptError{.message = "An import is not linked, or has no source phase", .code = "ERR_VM_MODULE_LINK_FAILURE"}
        .raise(v8::Isolate::GetCurrent());
  }
  return part;
}

Module compile_source(Agent& agent, Text code, const Origin& origin) {
  v8::ScriptCompiler::Source source(code, origin.for_v8(agent.isolate(), true));
  return check_source(agent, [&] { return v8::ScriptCompiler::CompileModule(agent.isolate(), &source); });
}

std::tuple<Id, bool, Value, Value> compile(Agent& agent, Modules& modules, Text code, Origin origin) {
  const Module module = compile_source(agent, code, origin);
  const auto script = module->GetUnboundModuleScript();
  return {modules.add(module), module->HasTopLevelAwait(), script->GetSourceMappingURL(), script->GetSourceURL()};
}

void check_syntax(Agent& agent, Text code, Origin origin) { compile_source(agent, code, origin); }

Id create_synthetic(Agent& agent, Modules& modules, Text name, const std::vector<Text>& exports) {
  return modules.add(
      v8::Module::CreateSyntheticModule(agent.isolate(), name, {exports.data(), exports.size()}, evaluate_synthetic));
}

void set_export(Agent& agent, Modules& modules, Id id, Text name, Value value) {
  check(modules.get(id)->SetSyntheticModuleExport(agent.isolate(), name, value));
}

std::vector<std::tuple<Text, std::vector<Value>, v8::ModuleImportPhase>> requests(Modules& modules, Id id) {
  const auto list = modules.get(id)->GetModuleRequests();
  std::vector<std::tuple<Text, std::vector<Value>, v8::ModuleImportPhase>> found;
  for (int index = 0; index < list->Length(); ++index) {
    const auto request = list->Get(index).As<v8::ModuleRequest>();
    found.emplace_back(request->GetSpecifier(), import_attributes(request->GetImportAttributes(), 3),
                       request->GetPhase());
  }
  return found;
}

void instantiate(Agent& agent, Modules& modules, Id id) {
  check_source(agent, [&] {
    return modules.get(id)->InstantiateModule(agent.context(), resolve<v8::Module, &Modules::get>,
                                              resolve<v8::Object, &Modules::source_object>);
  });
}

// V8 ends the process when it is asked for what a module does not have yet.
Module instantiated(const Modules& modules, Id id) {
  const Module module = modules.get(id);
  if (module->GetStatus() < v8::Module::kInstantiated) {
    throw ScriptError{.message = "The module is not instantiated", .code = "ERR_MODULE_NOT_INSTANTIATED"};
  }
  return module;
}

Value evaluate(Agent& agent, Modules& modules, Id id) {
  return check(instantiated(modules, id)->Evaluate(agent.context()));
}

Value namespace_of(Modules& modules, Id id) { return instantiated(modules, id)->GetModuleNamespace(); }

bool is_graph_async(Modules& modules, Id id) { return instantiated(modules, id)->IsGraphAsync(); }

v8::Module::Status status(Modules& modules, Id id) { return modules.get(id)->GetStatus(); }

Value error_of(Modules& modules, Id id) {
  return status(modules, id) == v8::Module::kErrored ? modules.get(id)->GetException() : Value();
}

std::vector<SourceLocation> stalled_awaits(Agent& agent, Modules& modules, Id id) {
  std::vector<SourceLocation> locations;
  const Module module = instantiated(modules, id);
  if (!module->IsSourceTextModule()) return locations;
  for (const auto message : module->GetStalledTopLevelAwaitMessages(agent.isolate()).second) {
    locations.push_back(locate(agent, message));
  }
  return locations;
}

}  // namespace

Modules::Modules(Agent& agent) : isolate_(agent.isolate()) {
  agent.provide(*this);
  isolate_->SetHostImportModuleDynamicallyCallback(import_to_evaluate);
  isolate_->SetHostImportModuleWithPhaseDynamicallyCallback(import_in_phase);
  isolate_->SetHostInitializeImportMetaObjectCallback(initialize_import_meta);
}

Id Modules::add(Module module) {
  const auto id = static_cast<Id>(records_.size());
  records_.push_back({.module{isolate_, module}});
  ids_by_hash_.emplace(module->GetIdentityHash(), id);
  return id;
}

Id Modules::id_of(Module module) const {
  const auto [first, last] = ids_by_hash_.equal_range(module->GetIdentityHash());
  return std::find_if(first, last, [&](const auto& entry) { return records_[entry.second].module == module; })->second;
}

NativeModule Modules::natives() {
  static constexpr std::array kFunctions{
      bind<&compile>("compile"),
      bind<&check_syntax>("checkSyntax"),
      bind<&create_synthetic>("createSynthetic"),
      bind<&set_export>("setExport"),
      bind<&requests>("requests"),
      bind<&Modules::link>("link"),
      bind<&Modules::set_source_object>("setSourceObject"),
      bind<&Modules::source_object>("sourceObject"),
      bind<&instantiate>("instantiate"),
      bind<&evaluate>("evaluate"),
      bind<&namespace_of>("namespaceOf"),
      bind<&is_graph_async>("isGraphAsync"),
      bind<&status>("status"),
      bind<&error_of>("errorOf"),
      bind<&stalled_awaits>("stalledAwaits"),
  };
  return {"engine/modules", kFunctions};
}

}  // namespace gyre::engine
