#include "engine/snapshot.h"

#include <algorithm>
#include <bit>
#include <map>
#include <new>
#include <stdexcept>

#include "engine/source_location.h"

namespace gyre::engine {
namespace {

constexpr std::size_t kHooksIndex = 0;
// V8 finishes the allocation under way before it terminates, and its largest object is 1 GiB.
constexpr std::size_t kRoomToUnwind = std::size_t{1} << 30U;
constexpr std::size_t kMostSpareIsolates = 8;
constexpr std::size_t kRoomToStart = std::size_t{1} << 20U;

v8::Isolate::CreateParams isolate_parameters(const Library& library) {
  v8::Isolate::CreateParams parameters;
  parameters.array_buffer_allocator_shared.reset(v8::ArrayBuffer::Allocator::NewDefaultAllocator());
  parameters.external_references = library.external_references();
  return parameters;
}

// Runs `body` in a new context, and turns a JavaScript error into a C++ one.
template <typename Body>
void in_new_context(v8::Isolate* isolate, Library& library, Body body) {
  const v8::HandleScope scope(isolate);
  const auto context = v8::Context::New(isolate);
  const v8::Context::Scope entered(context);
  const auto hooks = v8::Object::New(isolate);
  Agent agent(hooks);
  agent.provide(library);
  const v8::TryCatch attempt(isolate);
  try {
    body(agent, hooks);
  } catch (const PendingException&) {
    const auto [name, line, start, end, text] = locate(agent, attempt.Message());
    throw std::runtime_error(std::string(*v8::String::Utf8Value(isolate, name)) + ":" + std::to_string(line) + ": " +
                             *v8::String::Utf8Value(isolate, attempt.Exception()));
  }
}

void run_entry(Library& library, std::string_view entry, Agent& agent, v8::Local<v8::Object> hooks) {
  const auto loader = v8::Object::New(agent.isolate());
  check(agent.call(library.load(agent, "internal/gyre/engine/loader").As<v8::Function>(), loader));
  const Value start = check(loader->Get(agent.context(), make_string(agent.isolate(), "start")));
  check(agent.call(start.As<v8::Function>(), library.load_native(agent, "engine/library"), entry, hooks));
}

std::string build_snapshot(Library& library, std::string_view entry, const Rehearsal& rehearse) {
  v8::SnapshotCreator creator(isolate_parameters(library));
  // V8's compilation cache gives the second context the very functions that the first has compiled.
  in_new_context(creator.GetIsolate(), library, [&](Agent& agent, v8::Local<v8::Object> hooks) {
    run_entry(library, entry, agent, hooks);
    rehearse(entry, agent);
  });
  in_new_context(creator.GetIsolate(), library, [&](Agent& agent, v8::Local<v8::Object> hooks) {
    run_entry(library, entry, agent, hooks);
    // A WeakRef keeps its target until the job ends, from a root that no snapshot can hold.
    agent.isolate()->ClearKeptObjects();
    creator.AddData(agent.context(), hooks);
    creator.SetDefaultContext(v8::Context::New(agent.isolate()));
    creator.AddContext(agent.context());
  });
  const v8::StartupData blob = creator.CreateBlob(v8::SnapshotCreator::FunctionCodeHandling::kKeep);
  const std::unique_ptr<const char[]> owner(blob.data);  // NOLINT(*-avoid-c-arrays)
  EngineTasks::detach(creator.GetIsolate());
  return {blob.data, static_cast<std::size_t>(blob.raw_size)};
}

void add_code_caches(Library& library, const std::string& snapshot, std::size_t number,
                     std::map<std::string, std::string>& entries) {
  // A cache is checked against the read-only heap, which comes from the snapshot.
  const v8::StartupData blob{snapshot.data(), static_cast<int>(snapshot.size())};
  v8::Isolate::CreateParams parameters = isolate_parameters(library);
  parameters.snapshot_blob = &blob;
  v8::Isolate* isolate = v8::Isolate::New(parameters);
  isolate->Enter();
  in_new_context(isolate, library, [&](Agent& agent, v8::Local<v8::Object>) {
    for (const std::string_view id : library.module_ids()) {
      // A bundle is large, and is loaded only into a snapshot.
      if (id.ends_with(".bundle")) continue;
      // Only the first snapshot has Node's library.
      if (number > 0 && (!id.starts_with("internal/gyre/") || id.starts_with("internal/gyre/host/node/"))) continue;
      const v8::HandleScope scope(isolate);
      const std::unique_ptr<v8::ScriptCompiler::CachedData> cache(
          v8::ScriptCompiler::CreateCodeCache(library.compile(agent, std::string(id), true)->GetUnboundScript()));
      entries["cache" + std::to_string(number) + ":" + std::string(id)].assign(std::bit_cast<const char*>(cache->data),
                                                                               cache->length);
    }
  });
  isolate->Exit();
  isolate->Dispose();
  EngineTasks::detach(isolate);
}

}  // namespace

std::string build_snapshots(Library& library, std::span<const std::string_view> entries, const Rehearsal& rehearse) {
  start_v8();
  std::map<std::string, std::string> built;
  for (const auto& [name, data] : library.archive().entries()) built.emplace(name, data);
  for (const std::string_view entry : entries)
    built["snapshot:" + std::string(entry)] = build_snapshot(library, entry, rehearse);
  for (std::size_t number = 0; number < entries.size(); ++number) {
    add_code_caches(library, built["snapshot:" + std::string(entries[number])], number, built);
  }
  return Archive::write(built);
}

// An isolate with no context.
struct RestoredIsolate::Shell {
  Shell(Library& library, std::string_view blob, const HeapLimit& heap_limit, RestoredIsolate* first_user)
      : snapshot{blob.data(), static_cast<int>(blob.size())}, heap_bytes(heap_limit.bytes), user(first_user) {
    v8::Isolate::CreateParams parameters = isolate_parameters(library);
    parameters.snapshot_blob = &snapshot;
    parameters.constraints.ConfigureDefaults(heap_limit.physical_memory, 0);
    if (heap_bytes) parameters.constraints.set_max_old_generation_size_in_bytes(*heap_bytes);
    EngineTasks::attach(isolate);
    v8::Isolate::Initialize(isolate, parameters);
    // The first comes before V8 prints its own report. The second is for a single allocation that cannot be met.
    isolate->AddNearHeapLimitCallback(
        [](void* self, std::size_t current, std::size_t) {
          RestoredIsolate& restored = *static_cast<Shell*>(self)->user;
          restored.reach_heap_limit();
          return current + (restored.agent_ != nullptr ? kRoomToUnwind : kRoomToStart);
        },
        this);
    isolate->SetOOMErrorHandler(
        [](const char*, const v8::OOMDetails&, void* self) {
          static_cast<Shell*>(self)->user->reach_heap_limit();
          std::get_new_handler()();
        },
        this);
  }

  Shell(const Shell&) = delete;
  Shell& operator=(const Shell&) = delete;

  ~Shell() {
    isolate->Deinitialize();
    EngineTasks::detach(isolate);
    v8::Isolate::Free(isolate);
  }

  v8::StartupData snapshot;
  std::optional<std::size_t> heap_bytes;
  RestoredIsolate* user;
  v8::Isolate* isolate = v8::Isolate::Allocate();
};

namespace {

// Agents take turns wherever isolates are reused, so this needs no lock.
std::vector<std::unique_ptr<RestoredIsolate::Shell>>* spare_shells = nullptr;

std::unique_ptr<RestoredIsolate::Shell> take_spare_shell(std::string_view blob, const HeapLimit& heap_limit) {
  if (spare_shells == nullptr) return nullptr;
  const auto found = std::ranges::find_if(*spare_shells, [&](const auto& shell) {
    return shell->snapshot.data == blob.data() && shell->heap_bytes == heap_limit.bytes;
  });
  if (found == spare_shells->end()) return nullptr;
  std::unique_ptr<RestoredIsolate::Shell> shell = std::move(*found);
  spare_shells->erase(found);
  return shell;
}

}  // namespace

void reuse_isolates() { spare_shells = new std::vector<std::unique_ptr<RestoredIsolate::Shell>>(); }

RestoredIsolate::RestoredIsolate(Library& library, std::string_view entry, HeapLimit heap_limit)
    : heap_limit_(std::move(heap_limit)) {
  start_v8();
  const std::string_view blob = library.archive().find("snapshot:" + std::string(entry))->data;
  shell_ = take_spare_shell(blob, heap_limit_);
  if (!shell_) shell_ = std::make_unique<Shell>(library, blob, heap_limit_, this);
  shell_->user = this;
  isolate_ = shell_->isolate;
  tasks_ = EngineTasks::attach(isolate_);
  if (spare_shells != nullptr) locker_.emplace(isolate_);
  isolate_->Enter();

  const v8::HandleScope scope(isolate_);
  const auto context = v8::Context::FromSnapshot(isolate_, 0).ToLocalChecked();
  context->Enter();
  prepare_context(context);
  agent_ = std::make_unique<Agent>(context->GetDataFromSnapshotOnce<v8::Object>(kHooksIndex).ToLocalChecked());
  agent_->provide(library);
  agent_->provide(*tasks_);
}

void RestoredIsolate::reach_heap_limit() {
  has_reached_heap_limit_ = true;
  if (agent_ == nullptr || agent_->is_halted()) return;
  heap_limit_.on_reached();
  agent_->halt();
}

// A termination empties the microtask queue, and stops its first job before that can do anything.
void RestoredIsolate::forget_run() {
  isolate_->TerminateExecution();
  isolate_->PerformMicrotaskCheckpoint();
  isolate_->CancelTerminateExecution();
  isolate_->SetContinuationPreservedEmbedderDataV2(v8::Undefined(isolate_));
  isolate_->ClearKeptObjects();
}

RestoredIsolate::~RestoredIsolate() {
  tasks_->on_posted(nullptr);
  const bool is_reusable = locker_ && !has_reached_heap_limit_ && !isolate_->HasPendingBackgroundTasks() &&
                           !tasks_->has_had_tasks() && spare_shells->size() < kMostSpareIsolates;
  {
    const v8::HandleScope scope(isolate_);
    if (is_reusable) forget_run();
    agent_->context()->Exit();
  }
  agent_.reset();
  isolate_->Exit();
  locker_.reset();
  if (is_reusable) spare_shells->push_back(std::move(shell_));
}

}  // namespace gyre::engine
