#pragma once

#include <chrono>
#include <functional>
#include <list>

#include "loop/observer.h"
#include "trace/lane.h"

namespace gyre::trace {

class Recorder;

struct Limits {
  double seconds = 10;
  std::size_t steps = 1'000'000;
  std::size_t mebibytes = 1536;
};

// Records one run, and watches its limits. A process has one, since it does not outlive the run.
class Session {
 public:
  // It gets the finished trace, on whichever thread ends the run, and must end the process.
  using Conclude = std::function<void(const Trace&)>;

  Session(Limits limits, Conclude conclude);
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;
  ~Session();

  // Fill in its host and its sources' functions before `start`.
  Recording& recording() { return recording_; }
  // Returns the Observer for the first agent's loop.
  loop::Observer& start();

  void print(int descriptor, std::string_view text);
  [[noreturn]] void exit(int code);
  [[noreturn]] void stop(Note limit);

 private:
  void watch();
  [[noreturn]] void stop_at(Note limit, Index site);
  [[noreturn]] void finish();

  Limits limits_;
  Conclude conclude_;
  Recording recording_;
  std::list<Recorder> recorders_;
};

}  // namespace gyre::trace
