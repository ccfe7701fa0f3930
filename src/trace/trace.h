#pragma once

#include <cstdint>
#include <deque>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "loop/clock.h"
#include "loop/task.h"
#include "loop/task_queues.h"
#include "trace/notes.h"

// A run as it was recorded. docs/trace.md describes its JSON, which has the same parts.
namespace gyre::trace {

using loop::Duration;
using Index = std::uint32_t;
inline constexpr Index kNone = std::numeric_limits<Index>::max();

struct Source {
  std::string name;
  std::string text;
};

struct Site {
  Index source = 0;
  int line = 0;
  int column = 0;
  int end_line = 0;
  int end_column = 0;
};

struct Agent {
  std::string name;
  Index parent = kNone;
  Duration started{};
  std::optional<Duration> ended;
};

// clang-format off
enum class JobKind : std::uint8_t {
  Script, Tick, Microtask, Timer, Immediate, Io, Message, Close, BeforeExit, Exit,
  Input, Network, Document, Posted, Continuation, Frame, Idle, Listener, Handle,
};

enum class Queue : std::uint8_t {
  None, Outside, Microtasks, Ticks, Timers, Pending, Poll, Check, Close, Input, UserBlocking, Normal, Background, Idle,
};

enum class Holder : std::uint8_t {
  None, Timers, Promise, ThreadPool, Kernel, EventTarget, NetworkProcess, BrowserProcess, Compositor, OtherAgent,
};

enum class Op : std::uint8_t {
  Phase, Queue, Cancel, Start, End, Call, Resume, Line, Return, Throw, Await, Yield, Fold, Print, Paint, Exit,
};
// clang-format on

// What a microtask is for, where that is not plain from its callback.
enum class Purpose : std::uint8_t { Callback, Await, CallThen, PassOn, Module };

struct Job {
  JobKind kind = JobKind::Script;
  Holder holder = Holder::None;
  Purpose purpose = Purpose::Callback;
  loop::Priority priority = loop::Priority::Normal;
  loop::Phase phase = loop::Phase::Entry;
  // Those of a library that lead to nothing of the program's are dropped.
  bool is_shown = false;
  bool ran_program = false;
  bool is_referenced = true;
  // Something other than the loop decides when it can run.
  bool is_from_outside = false;
  bool is_over = false;
  bool threw = false;
  // Of an interval.
  bool is_next_round = false;
  Index agent = 0;
  Index site = kNone;
  Index callback = kNone;
  Index by = kNone;
  // The job that stands for the handle that it comes from.
  Index handle = kNone;
  // The latest task when it was asked for, when it joined a queue, and when it started. A task counts itself.
  Index asked_in = kNone;
  Index queued_in = kNone;
  Index ran_in = kNone;
  // Of an await.
  int rounds = 0;
  // How many ticks and microtasks in a row led to it.
  int generation = 0;
  // How often Node's loop had entered these phases when it started.
  std::uint64_t timers_phases = 0;
  std::uint64_t poll_phases = 0;
  std::string api;
  std::string name;
  // The type of the first event that reached the program in it.
  std::string event;
  std::optional<Duration> delay;
  std::optional<Duration> asked_delay;
  std::optional<Duration> due;
  Duration asked{};
  std::optional<Duration> started;
  // Of a task, these include the ticks and microtasks that follow it.
  Duration ended{};
  Duration cpu{};

  // From give_reasons. All but `overtook` are reasons.
  Index why = kNone;
  Index unless = kNone;
  Index late = kNone;
  std::vector<Index> overtook;

  [[nodiscard]] bool is_task() const { return kind != JobKind::Tick && kind != JobKind::Microtask; }
  [[nodiscard]] bool only_waits() const { return kind == JobKind::Listener || kind == JobKind::Handle; }
};

struct Step {
  Op op = Op::Line;
  Queue queue = Queue::None;
  bool is_stderr = false;
  Index agent = 0;
  Index site = kNone;
  // Its subject, or else the job that is running.
  Index job = kNone;
  Duration time{};
  // How much was folded, or the rounds of an await.
  double count = 0;
  // A frame's name, printed or painted text, or what was folded.
  std::string text;
  // What only JSON shows, as its members, each after a comma.
  std::string details;
};

struct Finding {
  Note note;
  Index site = kNone;
  Index job = kNone;
  Index step = kNone;
};

struct Trace {
  std::string host;
  bool is_live = false;
  int exit = 0;
  bool hit_limit = false;
  // From --for.
  std::optional<Duration> end;
  // From some step on, only output was recorded.
  bool is_cut_short = false;
  std::vector<Source> sources;
  std::vector<Site> sites;
  std::deque<Agent> agents;
  std::deque<Job> jobs;
  std::vector<Note> reasons;
  std::deque<Step> steps;
  std::vector<Finding> findings;

  [[nodiscard]] bool is_page() const { return host == "browser"; }
  // Whether a limit or --for ended it, and not the program.
  [[nodiscard]] bool was_stopped() const;
  // As FILE:LINE. Empty for kNone.
  [[nodiscard]] std::string place(Index site) const;
  // As `setTimeout (main.js:3)`.
  [[nodiscard]] std::string label(Index job) const;
  // Each line of one stream, with the step that began it.
  [[nodiscard]] std::vector<std::pair<std::string, const Step*>> lines(bool of_stderr) const;
};

std::string_view name_of(JobKind kind);
std::string_view name_of(Queue queue);
std::string_view name_of(Holder holder);
std::string_view name_of(Op op);
std::string_view name_of(loop::Phase phase);

// To the microsecond.
double milliseconds(Duration duration);

}  // namespace gyre::trace
