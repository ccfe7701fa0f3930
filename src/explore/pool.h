#pragma once

#include <sys/types.h>

#include <functional>
#include <optional>
#include <vector>

#include "explore/board.h"

namespace gyre::explore {

// Processes that run plans. One that dies has ended only its own run, and another takes its place.
// V8 cannot be forked, so the process that has the Pool must never start it.
class Pool {
 public:
  // Called once in each new process. What it returns runs the plan that is on the board.
  using Starter = std::function<std::function<void()>(Board& board)>;

  Pool(std::size_t size, Starter starter);
  Pool(const Pool&) = delete;
  Pool& operator=(const Pool&) = delete;
  ~Pool();

  [[nodiscard]] bool has_room() const;
  // `limit` is the processor time that the run may take.
  void start(std::size_t ticket, const Plan& plan, Duration limit);
  // No value if no run ends within a moment, or if a signal comes.
  std::optional<std::pair<std::size_t, Run>> collect();
  void abandon_runs();

 private:
  struct Process {
    Board* board = nullptr;
    pid_t id = 0;
    // A byte one way starts a run, and one back ends it.
    int socket = -1;
    // Its real standard error, where the engine explains a crash.
    int complaints = -1;
    std::optional<std::size_t> ticket;
  };

  void launch(Process& process);
  [[noreturn]] void serve(const Process& process, int socket, pid_t parent) const;
  static Run result_of_death(Process& process);
  static int bury(Process& process);

  Starter starter_;
  std::vector<Process> processes_;
};

}  // namespace gyre::explore
