// Hands the calls of a traced program to its Probes.

#include "engine/probes.h"

#include "engine/natives.h"

namespace gyre::engine {
namespace {

using Call = v8::FunctionCallbackInfo<v8::Value>;
using Flags = std::vector<bool>;
using Names = std::vector<std::string>;

Value recording_flag(Agent& agent, Probes& probes) {
  return v8::ArrayBuffer::New(agent.isolate(),
                              v8::ArrayBuffer::NewBackingStore(&probes.recording_flag(), sizeof(std::int32_t),
                                                               v8::BackingStore::EmptyDeleter, nullptr));
}

int add_scope(Probes& probes, std::string kind, std::string name, std::optional<int> parent, Flags traits, Names names,
              Names kinds, std::vector<int> ready_at, Flags are_in_reader, Flags are_reassigned) {
  Probes::Scope scope{std::move(kind), std::move(name), parent, traits.at(0), traits.at(1), traits.at(2)};
  for (std::size_t index = 0; index < names.size(); ++index) {
    scope.bindings.push_back(
        {names[index], kinds.at(index), ready_at.at(index), are_in_reader.at(index), are_reassigned.at(index)});
  }
  return probes.add_scope(std::move(scope));
}

int add_probe(Probes& probes, int start, int end, int scope, std::optional<int> outer_scope, std::vector<int> scopes,
              Names names) {
  return probes.add_probe({start, end, scope, outer_scope, std::move(scopes), std::move(names)});
}

// In place of a value that it does not know, the program passes the runtime, which is also the receiver.
Value known(const Call& call, int index) { return call[index] == call.This() ? Value() : call[index]; }

int number(const Call& call, int index) { return call[index]->IsInt32() ? call[index].As<v8::Int32>()->Value() : 0; }

Probes& probes_of(const Call& call) { return Agent::of(call.GetIsolate()).service<Probes>(); }

// The first three arguments are the probe, the reader and something else, in some order. Then come the values.
template <typename Use>
void with_report(const Call& call, int reader, Use use) {
  v8::LocalVector<v8::Value> values(call.GetIsolate());
  for (int index = 3; index < call.Length(); ++index) values.push_back(call[index]);
  use(probes_of(call), Probes::Report{number(call, 0), call[reader], {values.data(), values.size()}});
}

void enter(const Call& call) {
  with_report(call, 1,
              [&](Probes& probes, auto report) { call.GetReturnValue().Set(probes.enter(report, known(call, 2))); });
}

void reach(const Call& call) {
  with_report(call, 2, [&](Probes& probes, auto report) { probes.reach(number(call, 1), report); });
}

void update(const Call& call) {
  with_report(call, 2, [&](Probes& probes, auto report) { probes.update(number(call, 1), report); });
}

void iterate(const Call& call) {
  with_report(call, 2,
              [&](Probes& probes, auto report) { call.GetReturnValue().Set(probes.iterate(number(call, 1), report)); });
}

void leave(const Call& call) { probes_of(call).leave(number(call, 0), known(call, 1)); }

constexpr std::array kFunctions{
    bind<&recording_flag>("recordingFlag"),
    bind<&Probes::begin_script>("beginScript"),
    bind<&add_scope>("addScope"),
    bind<&add_probe>("addProbe"),
    bind<&Probes::end_script>("endScript"),
    Native{"enter", enter},
    Native{"reach", reach},
    Native{"update", update},
    Native{"iterate", iterate},
    Native{"leave", leave},
    bind<&Probes::unfold>("unfold"),
    bind<&Probes::caught>("caught"),
    bind<&Probes::suspend>("suspend"),
    bind<&Probes::set_result>("setResult"),
    bind<&Probes::tick_queued>("tickQueued"),
    bind<&Probes::tick_started>("tickStarted"),
    bind<&Probes::error_reported>("errorReported"),
    bind<&Probes::listener_added>("listenerAdded"),
    bind<&Probes::listener_removed>("listenerRemoved"),
    bind<&Probes::dispatching>("dispatching"),
};

}  // namespace

NativeModule probe_natives() { return {"engine/probes", kFunctions}; }

}  // namespace gyre::engine
