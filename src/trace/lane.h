#pragma once

#include <chrono>
#include <functional>
#include <mutex>
#include <vector>

#include "trace/trace.h"

namespace gyre::trace {

// What the agents of one run record into.
struct Recording {
  Trace trace;
  // Whoever ends the run takes this for good.
  std::recursive_mutex mutex;
  // Only JSON shows variables and objects.
  bool records_values = true;
  std::size_t most_steps = 0;
  // Neither returns.
  std::function<void()> too_many_steps;
  std::function<void()> out_of_memory;
  // The name by which the user knows a script, and the markup of a page.
  std::function<std::string(const std::string& script)> name_source;
  std::function<std::optional<std::string>(const std::string& name)> read_page;

  std::optional<Duration> time_origin;
  std::size_t shown_steps = 0;
  std::size_t shown_jobs = 0;
  Index next_scope = 0;
  Index next_object = 0;
};

// Where the program is, when it asks for a job.
struct Origin {
  Index site = kNone;
  std::string api;
  // How many of a library's frames lie above the program's.
  int library_frames = 0;
};

// Writes one agent's steps, and knows which of its jobs are running.
class Lane {
 public:
  // What a Lane needs from the JavaScript side.
  class Program {
   public:
    virtual Origin origin() = 0;
    [[nodiscard]] virtual std::size_t stack_depth() const = 0;
    virtual void unwind_to(std::size_t depth) = 0;

   protected:
    ~Program() = default;
  };

  Lane(Recording& recording, Index agent, Program& program) : recording_(recording), agent_(agent), program_(program) {}

  void use_clock(loop::Clock* clock);
  [[nodiscard]] Duration now();
  [[nodiscard]] Duration program_time(Duration clock_time) const {
    return clock_time - recording_.time_origin.value_or(clock_time);
  }

  [[nodiscard]] Recording& recording() const { return recording_; }
  [[nodiscard]] Trace& trace() const { return recording_.trace; }
  [[nodiscard]] Job& job(Index index) const { return trace().jobs[index]; }
  [[nodiscard]] Index agent() const { return agent_; }
  [[nodiscard]] Index running() const { return running_.empty() ? kNone : running_.back().job; }
  // The latest task, whose ticks and microtasks may still be running.
  [[nodiscard]] Index task() const { return task_; }
  [[nodiscard]] Origin origin() const { return program_.origin(); }
  // Once there are too many jobs to keep.
  [[nodiscard]] bool is_full() const;

  Step& add(Op op, Index site = kNone);
  void find(Note note, Index site) const;
  // Makes the running job a part of the trace, since the program can see that it ran.
  void reveal_running();
  void reveal(Index index);

  // With no site of its own, a job takes that of the library job that asks for it.
  Index ask(JobKind kind, Origin origin);
  void queue(Index index, Queue queue);
  void cancel(Index index);
  void start(Index index);
  // Nothing happens if it is not running.
  void end(Index index);
  void end_all();
  // The latest task's ticks and microtasks are over.
  void close_task();
  // Real time that tracing took, which is not the program's.
  void discount(Duration overhead) { overhead_ += overhead; }

 private:
  struct Running {
    Index job;
    std::size_t stack_depth;
  };

  Step& add_for(Op op, Index index);

  Recording& recording_;
  Index agent_;
  Program& program_;
  loop::Clock* clock_ = nullptr;
  Duration time_{};
  std::vector<Running> running_;
  Index task_ = kNone;
  std::optional<Duration> cpu_at_task_start_;
  Duration overhead_{};
};

}  // namespace gyre::trace
