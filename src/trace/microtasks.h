#pragma once

#include <v8.h>

#include <deque>
#include <vector>

#include "trace/lane.h"
#include "trace/stack.h"

namespace gyre::trace {

// Rebuilds the microtask queue from V8's promise hooks.
//
// V8 tells when a promise is made, and from which other; when it is resolved, though not with what; and when a job for
// it runs. What the first two meant is clear only from what follows, so `settle` must precede any other event.
class Microtasks {
 public:
  Microtasks(Lane& lane, v8::Isolate* isolate, Scripts& scripts, Stack& stack);

  void on_promise(v8::PromiseHookType type, v8::Local<v8::Promise> promise, v8::Local<v8::Value> parent);
  // The next reaction resumes this frame. `step` may be null.
  void on_await(int frame, Index site, bool is_promise, Step* step);
  void settle();
  // The program has gone on, so an await that has made no reaction yet will make none.
  void forget_await() { await_.reset(); }

  // For those that are no promise's.
  void queue(Index job);
  void start(Index job);

 private:
  struct Promise {
    bool is_programs = false;
    // The next job that V8 will run in its name.
    Index job = kNone;
    int frame = 0;
    std::vector<Index> reactions;
  };
  struct Await {
    int frame;
    Index site;
    bool is_promise;
    Step* step;
    // Its operand is a thenable, or a promise that it does not take as it is.
    bool adopts = false;
  };
  struct Reaction {
    v8::Global<v8::Promise> promise;
    Promise* parent;
    bool is_parent_settled;
    Origin origin;
  };

  Promise* find(v8::Local<v8::Promise> promise);
  Promise& record(v8::Local<v8::Promise> promise);
  void on_init(v8::Local<v8::Promise> promise, v8::Local<v8::Value> parent);
  void on_before(v8::Local<v8::Promise> promise);
  void add_reaction(Reaction reaction);
  void after_resolve(v8::Local<v8::Promise> promise);
  [[nodiscard]] bool is_in_glue() const;

  Lane& lane_;
  v8::Isolate* isolate_;
  Scripts& scripts_;
  Stack& stack_;
  // A page's glue has a queue of its own, which is not the program's.
  v8::Global<v8::Context> glue_;
  v8::Global<v8::Private> key_;
  std::deque<Promise> promises_;
  std::deque<Index> queue_;
  std::vector<Index> running_;
  std::optional<Await> await_;
  std::optional<Reaction> latest_reaction_;
  v8::Global<v8::Promise> latest_resolved_;
};

}  // namespace gyre::trace
