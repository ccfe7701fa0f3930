#pragma once

#include <unordered_map>

#include "engine/probes.h"
#include "trace/heap.h"
#include "trace/lane.h"
#include "trace/scripts.h"
#include "trace/variables.h"

namespace gyre::trace {

// The frames of the program's own code in one agent. It decides what is folded.
//
// A frame can leave or come back unannounced, as with `yield*` or a throw from a script. Each probe names its frame, so
// the next one sets the stack right.
class Stack {
 public:
  using Report = engine::Probes::Report;

  Stack(Lane& lane, v8::Isolate* isolate, Scripts& scripts, Heap& heap, std::int32_t& recording_flag)
      : lane_(lane),
        scripts_(scripts),
        heap_(heap),
        variables_(lane.recording(), isolate, scripts, heap),
        recording_flag_(recording_flag) {}

  // These are the methods of engine::Probes.
  int enter(const Report& report, engine::Value receiver);
  void reach(int id, const Report& report, bool is_step);
  int iterate(int id, const Report& report);
  int unfold(int id, double iterations);
  void caught(int id, engine::Value error);
  // Returns the step that it has made, if any.
  Step* suspend(int probe, int id, engine::Value operand, bool is_await);
  void set_result(int id, engine::Value result);
  void leave(int id, engine::Value result);

  // Returns the frame that is on top, if it has a `for await`. It is suspended there.
  int suspend_in_for_await(Index site);
  void resume(int id);
  void unwind_to(std::size_t depth);
  [[nodiscard]] std::size_t depth() const { return stack_.size(); }
  // kNone unless a frame is on the stack.
  [[nodiscard]] Index current_site() const { return stack_.empty() ? kNone : stack_.back()->site; }
  [[nodiscard]] bool is_folded() const { return !stack_.empty() && stack_.back()->is_folded(); }
  [[nodiscard]] Index latest_site() const { return latest_site_; }
  // If the error is a stack overflow, blames the function whose calls were last folded for their depth.
  void find_overflow(const std::string& message);
  // An error is on its way. If a generator has only just left, that was no return.
  void note_error();
  void set_event(std::string type) { event_ = std::move(type); }

 private:
  struct Frame {
    int id = 0;
    int entry = 0;
    Index site = kNone;
    Variables::Chain chain;
    Heap::Seen receiver;
    std::optional<std::string> result;
    // Of the last step that said so.
    Index scope = kNone;
    // Either the whole call is folded, or a loop in it.
    bool is_folded_call = false;
    Index folded_loop = kNone;
    bool is_on_stack = false;
    // The trace has a step that pushed it, and none that popped it since.
    bool is_shown = false;
    // No statement has run since it yielded.
    bool has_yielded = false;
    // It went from a `yield` straight into a `finally`, as a generator does that is told to return.
    bool is_closing = false;

    [[nodiscard]] bool is_folded() const { return is_folded_call || folded_loop != kNone; }
  };

  Frame* bring_to_top(int id);
  void push(Frame& frame);
  Step* pop(Op op, const std::string& value);
  Step& add(Op op, Frame& frame);
  void show(Frame& frame, Op op);
  void add_fold(std::string_view what, Index site, double count);
  void claim_job(const Frame& frame);
  bool allows(Scripts::Uses& uses, int most_in_job) const;
  [[nodiscard]] bool is_under_fold() const;
  [[nodiscard]] const Scripts::Scope& scope_of(const Frame& frame) const;
  [[nodiscard]] std::string name_of(const Frame& frame) const;
  [[nodiscard]] std::string describe(engine::Value value);
  void update_flag() { recording_flag_ = is_folded() || is_under_fold() ? 0 : 1; }

  Lane& lane_;
  Scripts& scripts_;
  Heap& heap_;
  Variables variables_;
  std::int32_t& recording_flag_;
  std::unordered_map<int, Frame> frames_;
  std::vector<Frame*> stack_;
  int last_id_ = 0;
  Index latest_site_ = kNone;
  std::string event_;
  // Of a closing generator, until the program goes on.
  Step* presumed_return_ = nullptr;
  std::optional<int> deepest_entry_;
};

}  // namespace gyre::trace
