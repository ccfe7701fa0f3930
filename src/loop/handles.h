#pragma once

#include <cstddef>
#include <utility>
#include <vector>

#include "loop/batch.h"
#include "loop/seams.h"
#include "loop/slots.h"

namespace gyre::loop {

// Long-lived sources of events, such as ports and sockets, with the pending and close phases.
// An id is valid until its Close task has finished.
class Handles {
 public:
  explicit Handles(const Seams& seams) : seams_(seams) {}

  Id open(TaskKind kind = TaskKind::Ready);
  void set_referenced(Id handle, bool referenced);
  // Asks for a Deferred task in the next pending phase. Asking twice before then gives one.
  void defer(Id handle);
  // The running task has another callback to make, so it comes again after its drain. On a handle that is closing,
  // this asks for a Deferred task just before the Close task.
  void repeat(Id handle) { handles_[handle].repeats = true; }
  // Asks for a Close task in the next close phase. Closing twice is harmless.
  void close(Id handle);
  [[nodiscard]] bool is_referenced(Id handle) const { return handles_[handle].referenced; }
  [[nodiscard]] bool is_closing(Id handle) const { return handles_[handle].closing; }

 private:
  friend class NodeLoop;

  struct Handle {
    bool referenced = true;
    bool closing = false;
    bool is_deferred = false;
    bool repeats = false;
  };

  [[nodiscard]] bool has_deferred() const { return !deferred_.empty(); }
  [[nodiscard]] bool has_closing() const { return !closing_.empty(); }
  [[nodiscard]] bool keeps_loop_alive() const { return referenced_count_ > 0 || has_deferred() || has_closing(); }
  bool take_repeat(Id handle) { return std::exchange(handles_[handle].repeats, false); }
  Batch run_ready(Id handle);
  Batch run_deferred();
  Batch run_closing();

  const Seams& seams_;
  Slots<Handle> handles_;
  std::size_t referenced_count_ = 0;
  std::vector<Id> deferred_;
  std::vector<Id> closing_;
};

}  // namespace gyre::loop
