#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "loop/batch.h"
#include "loop/node_version.h"
#include "loop/seams.h"
#include "loop/slots.h"

namespace gyre::loop {

// Node's immediates and the check phase. An id is valid until the immediate is cancelled or its task starts.
class Immediates {
 public:
  Immediates(const Seams& seams, NodeVersion version) : seams_(seams), node10_(version == NodeVersion::Node10) {}

  Id add();
  void cancel(Id immediate);
  void set_referenced(Id immediate, bool referenced);

 private:
  friend class NodeLoop;

  enum class State : std::uint8_t { Referenced, Unreferenced, Cancelled };

  [[nodiscard]] bool empty() const { return queue_.empty(); }
  [[nodiscard]] bool keeps_loop_alive() const { return referenced_count_ > 0; }
  Batch run_queued();
  void set_state(Id immediate, State state);
  void drop_cancelled();

  const Seams& seams_;
  bool node10_;
  Slots<State> states_;
  std::vector<Id> queue_;
  std::vector<Id> running_;
  std::size_t referenced_count_ = 0;
  std::size_t cancellations_ = 0;
};

}  // namespace gyre::loop
