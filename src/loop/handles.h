#pragma once

#include <cstddef>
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

  Id open();
  void set_referenced(Id handle, bool referenced);
  // Asks for a Deferred task in the next pending phase.
  void defer(Id handle);
  // Asks for a Close task in the next close phase. Closing twice is harmless.
  void close(Id handle);
  [[nodiscard]] bool is_referenced(Id handle) const { return handles_[handle].referenced; }
  [[nodiscard]] bool is_closing(Id handle) const { return handles_[handle].closing; }

 private:
  friend class NodeLoop;

  struct Handle {
    bool referenced = true;
    bool closing = false;
  };

  [[nodiscard]] bool has_deferred() const { return !deferred_.empty(); }
  [[nodiscard]] bool has_closing() const { return !closing_.empty(); }
  [[nodiscard]] bool keeps_loop_alive() const { return referenced_count_ > 0 || has_deferred() || has_closing(); }
  Batch run_deferred();
  Batch run_closing();

  const Seams& seams_;
  Slots<Handle> handles_;
  std::size_t referenced_count_ = 0;
  std::vector<Id> deferred_;
  std::vector<Id> closing_;
};

}  // namespace gyre::loop
