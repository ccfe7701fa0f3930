#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <list>
#include <vector>

#include "loop/batch.h"
#include "loop/handles.h"
#include "loop/seams.h"

namespace gyre::loop {

// When each MessagePort is served in the poll phase. The loop counts messages, and the host holds them.
// A port is a handle: reference it through Handles.
class NodePorts {
 public:
  NodePorts(const Seams& seams, Handles& handles) : seams_(seams), handles_(handles) {}

  Id open();
  // The rest of a batch that is under way is still delivered.
  void close(Id port);
  void set_receiving(Id port, bool receiving);
  void add_messages(Id port, std::size_t count);
  // The host takes a message by itself. False if none waits.
  bool take_message(Id port);
  // Asks for a Hangup task after the last message.
  void hang_up(Id port);
  // `collect` adds the messages that other threads have posted. It is called often.
  void collect_mail_with(std::function<void()> collect) { collect_mail_ = std::move(collect); }

 private:
  friend class NodeLoop;

  using Rank = std::uint64_t;

  struct Port {
    std::list<Id>::iterator place;
    Rank rank = 0;
    std::size_t queued = 0;
    bool open = false;
    bool receiving = false;
    bool hung_up = false;
    bool signalled = false;
  };

  [[nodiscard]] bool has_signals() const { return !next_pass_.empty(); }
  // A pass is libuv's walk over its async handles. The pool's handle comes first, and then the ports.
  void begin_pass();
  Batch run_pass();
  void end_pass();
  void signal(Id port);
  [[nodiscard]] auto served_later() const {
    return [this](Id left, Id right) { return ports_[left].rank > ports_[right].rank; };
  }

  const Seams& seams_;
  Handles& handles_;
  std::function<void()> collect_mail_ = [] {};
  std::vector<Port> ports_;
  std::list<Id> order_;
  std::list<Id>::iterator insertion_place_ = order_.end();
  Rank last_rank_ = 0;
  bool ranks_are_stale_ = false;
  bool in_pass_ = false;
  Rank pass_position_ = 0;
  std::vector<Id> this_pass_;
  std::vector<Id> next_pass_;
};

}  // namespace gyre::loop
