#include "trace/variables.h"

#include <algorithm>
#include <utility>

#include "trace/json.h"

namespace gyre::trace {
namespace {

using engine::Value;

constexpr int kEnd = std::numeric_limits<int>::max();
constexpr int kOuterReader = -1;
constexpr int kReaderScope = -2;
// Looking costs a call for each.
constexpr std::size_t kMostBindingsRead = 200;

constexpr std::string_view kUndefined = R"({"raw":"undefined"})";
constexpr std::string_view kUninitialized = R"({"none":"uninitialized"})";
constexpr std::string_view kUnknown = R"({"none":"unknown"})";

bool is_known(const Heap::Seen& value) { return value.json != kUninitialized && value.json != kUnknown; }

}  // namespace

std::string_view context_kind(const Scripts::Scope& scope) {
  if (scope.kind == "script") return "global";
  return scope.kind == "commonjs" ? "module" : std::string_view(scope.kind);
}

Variables::Variables(Recording& recording, v8::Isolate* isolate, Scripts& scripts, Heap& heap)
    : recording_(recording),
      isolate_(isolate),
      scripts_(scripts),
      heap_(heap),
      key_(isolate, v8::Private::New(isolate)) {}

Variables::Chain Variables::enter(const engine::Probes::Report& report, Value receiver, const Chain& caller) {
  const int id = scripts_.probe(report.probe).scope;
  const Scripts::Scope& scope = scripts_.scope(id);
  Chain chain;
  if (scope.kind == "function") {
    const Value outer = has_reader(id) ? read(report.reader, kOuterReader) : report.reader;
    chain = create(id, find_closure(outer, id), report.reader);
  } else if (scope.kind == "script" && !receiver.IsEmpty() && receiver->IsObject()) {
    // All scripts of one global object add to one scope.
    Chain& latest = globals_[heap_.identify(receiver.As<v8::Object>())];
    chain = create(id, latest, report.reader);
    // Nothing in the program holds this reader.
    if (!chain->reader.IsEmpty()) chain->reader.ClearWeak();
    chain->global.Reset(isolate_, receiver.As<v8::Object>());
    chain->global.SetWeak();
    if (latest) chain->id = latest->id;
    latest = chain;
  } else {
    const bool is_direct_eval = scope.kind == "eval" && caller && scripts_.scope(caller->scope).uses_eval;
    chain = create(id, is_direct_eval ? caller : top_of(id), report.reader);
  }
  if (scope.kind != "function") tops_[scope.script] = chain;
  take_values(chain, report);
  return chain;
}

void Variables::reach(Chain& chain, const engine::Probes::Report& report) {
  const Scripts::Probe& probe = scripts_.probe(report.probe);
  // A scope's number is higher than that of any round it, so this finds the innermost that holds both.
  std::optional<int> kept = probe.outer_scope.value_or(probe.scope);
  while (kept && chain->scope != *kept) {
    if (*kept > chain->scope) {
      kept = scripts_.scope(*kept).parent;
    } else {
      chain->reached = kEnd;
      chain = Chain(chain->parent);
    }
  }
  chain = descend(chain, probe.scope, report.reader);
  const int top = scripts_.scope(probe.scope).top;
  for (Instance* instance = chain.get(); instance != nullptr; instance = instance->parent.get()) {
    instance->reached = std::max(instance->reached, probe.start);
    if (instance->scope == top) break;
  }
  // The variables of a loop's head come before its body.
  if (probe.outer_scope && chain->scope != probe.outer_scope) chain->reached = kEnd;
  take_values(chain, report);
}

void Variables::leave(const Chain& chain) {
  const int top = scripts_.scope(chain->scope).top;
  for (Instance* instance = chain.get(); instance != nullptr; instance = instance->parent.get()) {
    instance->reached = kEnd;
    if (instance->scope == top) break;
  }
}

std::string Variables::take_changes(const Chain& chain, Index receiver) {
  std::vector<Index> roots;
  if (receiver != kNone) roots.push_back(receiver);
  for (Instance* instance = chain.get(); instance != nullptr; instance = instance->parent.get()) {
    refresh(*instance);
    for (const Heap::Seen& value : instance->values) {
      if (value.object != kNone && roots.size() < kMostBindingsRead) roots.push_back(value.object);
    }
  }
  std::string scopes;
  for (const Chain& instance : std::exchange(created_, {})) {
    instance->is_announced = true;
    json::append(scopes, announce(*instance));
  }
  std::string details;
  if (!scopes.empty()) details += ",\"scopes\":[" + scopes + "]";
  if (!sets_.empty()) details += ",\"set\":[" + std::exchange(sets_, {}) + "]";
  if (const std::string heap = heap_.take_changes(roots); !heap.empty()) details += ",\"heap\":[" + heap + "]";
  return details;
}

Variables::Chain Variables::create(int scope, Chain parent, Value reader) {
  auto instance = std::make_shared<Instance>(recording_.next_scope++, scope, std::move(parent));
  for (const auto& binding : scripts_.scope(scope).bindings) {
    const std::string_view hoisted = binding.kind == "var" ? kUndefined : kUnknown;
    instance->values.push_back({std::string(binding.ready_at > 0 ? kUninitialized : hoisted)});
  }
  if (has_reader(scope) && !reader.IsEmpty() && reader->IsFunction()) {
    instance->reader.Reset(isolate_, reader.As<v8::Function>());
    instance->reader.SetWeak();
    const auto index = v8::Integer::New(isolate_, with_reader_.size());
    std::ignore = reader.As<v8::Object>()->SetPrivate(isolate_->GetCurrentContext(), key_.Get(isolate_), index);
    with_reader_.push_back(instance);
  }
  created_.push_back(instance);
  return instance;
}

// A scope that folded code has made is first seen here, and only what closures use of it can be known.
// NOLINTNEXTLINE(misc-no-recursion): as deep as the source's scopes.
Variables::Chain Variables::find_closure(Value reader, int scope) {
  if (reader.IsEmpty() || !reader->IsFunction()) return top_of(scope);
  Value index;
  if (reader.As<v8::Object>()->GetPrivate(isolate_->GetCurrentContext(), key_.Get(isolate_)).ToLocal(&index) &&
      index->IsInt32()) {
    return with_reader_[index.As<v8::Int32>()->Value()];
  }
  const Value id = read(reader, kReaderScope);
  if (id.IsEmpty()) return top_of(scope);
  Chain closure = create(id.As<v8::Int32>()->Value(), find_closure(read(reader, kOuterReader), scope), reader);
  closure->reached = kEnd;
  for (Heap::Seen& value : closure->values) value.json = kUnknown;
  return closure;
}

// Where there is no more to know, a scope's parent is that of its program, and then the global one.
Variables::Chain Variables::top_of(int scope) const {
  const Scripts::Scope& asking = scripts_.scope(scope);
  if (const auto top = tops_.find(asking.script); top != tops_.end() && asking.parent) return top->second;
  const auto global = globals_.find(heap_.identify(isolate_->GetCurrentContext()->Global()));
  return global != globals_.end() ? global->second : nullptr;
}

// NOLINTNEXTLINE(misc-no-recursion): as deep as the source's scopes.
Variables::Chain Variables::descend(const Chain& from, int scope, Value reader) {
  const std::optional<int> parent = scripts_.scope(scope).parent;
  if (from->scope == scope || !parent) return from;
  const Value outer = has_reader(scope) && from->scope != parent ? read(reader, kOuterReader) : reader;
  return create(scope, descend(from, *parent, outer), reader);
}

Value Variables::read(Value reader, int index) {
  if (reader.IsEmpty() || !reader->IsFunction()) return {};
  const v8::TryCatch ignore(isolate_);
  Value argument = v8::Integer::New(isolate_, index);
  return reader.As<v8::Function>()
      ->Call(isolate_, isolate_->GetCurrentContext(), reader, 1, &argument)
      .FromMaybe(Value());
}

bool Variables::has_reader(int scope) const {
  return std::ranges::any_of(scripts_.scope(scope).bindings, &engine::Probes::Binding::is_in_reader);
}

void Variables::refresh(Instance& instance) {
  if (instance.reader.IsEmpty()) return;
  const v8::HandleScope handles(isolate_);
  const auto& bindings = scripts_.scope(instance.scope).bindings;
  const bool is_script = scripts_.scope(instance.scope).kind == "script";
  for (std::size_t index = 0; index < std::min(bindings.size(), kMostBindingsRead); ++index) {
    const engine::Probes::Binding& binding = bindings[index];
    if (!binding.is_in_reader || binding.ready_at > instance.reached) continue;
    // Any other script may assign to a global.
    const bool can_change = binding.is_reassigned || (is_script && binding.kind == "let");
    if (!can_change && is_known(instance.values[index])) continue;
    // A property of the global object may be an accessor.
    Value value;
    if (!is_script || binding.ready_at > 0) {
      value = read(instance.reader.Get(isolate_), index);
    } else if (!instance.global.IsEmpty()) {
      value = heap_.data_property(instance.global.Get(isolate_), engine::make_string(isolate_, binding.name));
      if (value.IsEmpty()) set(instance, index, {std::string(kUnknown)});
    }
    if (!value.IsEmpty()) set(instance, index, heap_.see(value));
  }
}

void Variables::set(Instance& instance, int index, Heap::Seen value) {
  if (instance.values[index].json == value.json) return;
  if (instance.is_announced) {
    const std::string name = json::quote(scripts_.scope(instance.scope).bindings[index].name);
    json::append(sets_, "[" + std::to_string(instance.id) + "," + name + "," + value.json + "]");
  }
  instance.values[index] = std::move(value);
}

void Variables::take_values(const Chain& chain, const engine::Probes::Report& report) {
  const auto& variables = scripts_.probe(report.probe).variables;
  for (std::size_t position = 0; position < std::min(variables.size(), report.values.size()); ++position) {
    const auto [scope, index] = variables[position];
    Instance* instance = chain.get();
    while (instance != nullptr && instance->scope != scope) instance = instance->parent.get();
    if (instance != nullptr) set(*instance, index, heap_.see(report.values[position]));
  }
}

std::string Variables::announce(const Instance& instance) {
  const Scripts::Scope& scope = scripts_.scope(instance.scope);
  std::string json = "{\"id\":" + std::to_string(instance.id);
  if (instance.parent && scope.kind != "script") json += ",\"parent\":" + std::to_string(instance.parent->id);
  json += ",\"kind\":" + json::quote(context_kind(scope));
  const std::string& name = context_kind(scope) == "module" ? scripts_.source_name(*scope.script) : scope.name;
  if (!name.empty()) json += ",\"name\":" + json::quote(name);
  std::string bindings;
  for (std::size_t index = 0; const auto& binding : scope.bindings) {
    json::append(bindings,
                 "[" + json::quote(binding.name) + ",\"" + binding.kind + "\"," + instance.values[index++].json + "]");
  }
  return json + ",\"bindings\":[" + bindings + "]}";
}

}  // namespace gyre::trace
