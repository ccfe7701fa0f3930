#include "trace/microtasks.h"

#include <algorithm>
#include <array>
#include <utility>

namespace gyre::trace {
namespace {

constexpr std::array<std::string_view, 9> kReactingMethods{"then", "catch", "finally",   "all",   "allSettled",
                                                           "any",  "race",  "fromAsync", "import"};

}  // namespace

Microtasks::Microtasks(Lane& lane, v8::Isolate* isolate, Scripts& scripts, Stack& stack)
    : lane_(lane), isolate_(isolate), scripts_(scripts), stack_(stack), key_(isolate, v8::Private::New(isolate)) {
  if (lane.trace().is_page()) glue_.Reset(isolate, isolate->GetCurrentContext());
}

void Microtasks::on_promise(v8::PromiseHookType type, v8::Local<v8::Promise> promise, v8::Local<v8::Value> parent) {
  // An await of a plain value wraps it in a promise, which has a parent and yet is no reaction.
  if (type == v8::PromiseHookType::kResolve && latest_reaction_ && latest_reaction_->promise == promise)
    latest_reaction_.reset();
  settle();
  switch (type) {
    case v8::PromiseHookType::kInit:
      on_init(promise, parent);
      break;
    case v8::PromiseHookType::kResolve:
      if (find(promise) != nullptr || !is_in_glue()) latest_resolved_.Reset(isolate_, promise);
      break;
    case v8::PromiseHookType::kBefore:
      on_before(promise);
      break;
    case v8::PromiseHookType::kAfter:
      if (running_.empty()) break;
      lane_.end(running_.back());
      running_.pop_back();
      break;
  }
}

void Microtasks::on_await(int frame, Index site, bool is_promise, Step* step) {
  await_ = {frame, site, is_promise, step};
}

void Microtasks::settle() {
  if (!latest_reaction_ && latest_resolved_.IsEmpty()) return;
  const v8::HandleScope handles(isolate_);
  if (auto reaction = std::exchange(latest_reaction_, std::nullopt)) add_reaction(std::move(*reaction));
  if (const auto resolved = std::exchange(latest_resolved_, {}); !resolved.IsEmpty())
    after_resolve(resolved.Get(isolate_));
}

void Microtasks::queue(Index job) {
  queue_.push_back(job);
  lane_.queue(job, Queue::Microtasks);
}

void Microtasks::start(Index job) {
  // It is the first, unless a `vm` context has a queue of its own.
  if (const auto place = std::ranges::find(queue_, job); place != queue_.end()) {
    queue_.erase(place);
  } else {
    lane_.queue(job, Queue::Microtasks);
  }
  lane_.start(job);
}

Microtasks::Promise* Microtasks::find(v8::Local<v8::Promise> promise) {
  v8::Local<v8::Value> index;
  if (!promise->GetPrivate(isolate_->GetCurrentContext(), key_.Get(isolate_)).ToLocal(&index) || !index->IsInt32())
    return nullptr;
  return &promises_[index.As<v8::Int32>()->Value()];
}

Microtasks::Promise& Microtasks::record(v8::Local<v8::Promise> promise) {
  if (Promise* known = find(promise)) return *known;
  std::ignore = promise->SetPrivate(isolate_->GetCurrentContext(), key_.Get(isolate_),
                                    v8::Integer::New(isolate_, promises_.size()));
  return promises_.emplace_back();
}

void Microtasks::on_init(v8::Local<v8::Promise> promise, v8::Local<v8::Value> parent) {
  if (!parent->IsPromise()) {
    if (!is_in_glue() && scripts_.is_program_running()) record(promise).is_programs = true;
    return;
  }
  Origin origin = await_ ? Origin{await_->site, "await"} : lane_.origin();
  if (is_in_glue() && (origin.site == kNone || origin.library_frames > 0)) return;
  const auto from = parent.As<v8::Promise>();
  latest_reaction_ = {{isolate_, promise}, &record(from), from->State() != v8::Promise::kPending, std::move(origin)};
}

void Microtasks::on_before(v8::Local<v8::Promise> promise) {
  await_.reset();
  Promise* known = find(promise);
  Index job = known != nullptr ? std::exchange(known->job, kNone) : kNone;
  if (is_in_glue()) {
    if (job != kNone) {
      std::erase(queue_, job);
      lane_.cancel(job);
    }
    running_.push_back(kNone);
    return;
  }
  // V8 does not tell of the reactions by which `for await` adapts an ordinary iterator.
  if (job == kNone) job = lane_.ask(JobKind::Microtask, {});
  running_.push_back(job);
  start(job);
  if (known != nullptr && known->frame != 0) stack_.resume(std::exchange(known->frame, 0));
}

void Microtasks::add_reaction(Reaction reaction) {
  auto& [promise, parent, is_parent_settled, origin] = reaction;
  const Index running = lane_.running();
  const bool is_direct = origin.site != kNone && origin.library_frames == 0;
  const bool passes_on = origin.site == kNone && running != kNone && lane_.job(running).purpose == Purpose::CallThen;
  const bool is_await = is_direct && std::ranges::find(kReactingMethods, origin.api) == kReactingMethods.end();
  Promise& derived = record(promise.Get(isolate_));
  const auto await = std::exchange(await_, std::nullopt);
  if (await) {
    derived.frame = await->frame;
  } else if (is_await) {
    derived.frame = stack_.suspend_in_for_await(origin.site);
    origin.api = "await";
  }
  derived.is_programs = is_direct;

  const Index index = derived.job = lane_.ask(JobKind::Microtask, std::move(origin));
  Job& job = lane_.job(index);
  if (is_await) job.purpose = Purpose::Await;
  if (passes_on) job.purpose = Purpose::PassOn;
  if (is_direct || (passes_on && lane_.job(running).is_shown)) lane_.reveal(index);
  if (await) {
    // Adopting takes a round to call `then`, and one more for a promise to answer.
    job.rounds = 1;
    if (await->adopts) job.rounds = await->is_promise ? 3 : 2;
    if (await->step != nullptr) await->step->count = job.rounds;
  }
  if (is_parent_settled) {
    queue(index);
  } else {
    job.holder = Holder::Promise;
    lane_.queue(index, Queue::Outside);
    parent->reactions.push_back(index);
  }
}

void Microtasks::after_resolve(v8::Local<v8::Promise> promise) {
  if (promise->State() != v8::Promise::kPending) {
    Promise* known = find(promise);
    for (const Index job : known != nullptr ? std::exchange(known->reactions, {}) : std::vector<Index>()) {
      if (!lane_.job(job).is_over) queue(job);
    }
    return;
  }
  // It was resolved with a thenable.
  Promise& known = record(promise);
  const bool is_programs = await_ || known.is_programs;
  const Index site = await_ ? await_->site : stack_.latest_site();
  if (await_) await_->adopts = true;
  known.job = lane_.ask(JobKind::Microtask, is_programs ? Origin{site, await_ ? "await" : "resolve"} : Origin{});
  lane_.job(known.job).purpose = Purpose::CallThen;
  if (is_programs) lane_.reveal(known.job);
  queue(known.job);
}

bool Microtasks::is_in_glue() const { return !glue_.IsEmpty() && glue_ == isolate_->GetCurrentContext(); }

}  // namespace gyre::trace
