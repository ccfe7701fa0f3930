#include "trace/session.h"

#include <unistd.h>

#include <fstream>
#include <ranges>
#include <thread>

#include "trace/analysis.h"
#include "trace/recorder.h"

namespace gyre::trace {
namespace {

using namespace std::chrono_literals;

constexpr int kLimitReached = 3;
constexpr auto kTimeBetweenLooks = 20ms;
constexpr auto kWaitForPosition = 300ms;

std::size_t resident_mebibytes() {
  std::size_t pages = 0;
  std::ifstream("/proc/self/statm") >> pages >> pages;
  return (pages * sysconf(_SC_PAGESIZE)) >> 20U;
}

}  // namespace

Session::Session(Limits limits, Conclude conclude) : limits_(limits), conclude_(std::move(conclude)) {
  recording_.most_steps = limits.steps;
  recording_.out_of_memory = [this] {
    stop({"limit", {{"message", "the system has no more memory for the program"}}});
  };
  recording_.too_many_steps = [this] { stop({"limit-steps", {{"count", static_cast<double>(limits_.steps)}}}); };
}

Session::~Session() = default;

loop::Observer& Session::start() {
  Recorder& first = recorders_.emplace_back(recording_, recorders_, "main", kNone);
  std::thread([this] { watch(); }).detach();
  return first;
}

void Session::print(int descriptor, std::string_view text) {
  if (Recorder* recorder = Recorder::current()) {
    recorder->printed(descriptor == STDERR_FILENO, text);
    return;
  }
  // A thread of the pool has written it.
  const std::scoped_lock lock(recording_.mutex);
  auto& steps = recording_.trace.steps;
  const Duration time = steps.empty() ? Duration() : steps.back().time;
  steps.push_back({.op = Op::Print, .is_stderr = descriptor == STDERR_FILENO, .time = time, .text = std::string(text)});
}

void Session::exit(int code) {
  recording_.mutex.lock();
  recording_.trace.exit = code;
  finish();
}

void Session::stop(Note limit) {
  recording_.mutex.lock();
  Recorder* current = Recorder::current();
  stop_at(std::move(limit), (current != nullptr ? *current : recorders_.front()).position());
}

void Session::watch() {
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::duration<double>(limits_.seconds);
  Note limit{"limit-time", {{"seconds", limits_.seconds}}};
  while (std::chrono::steady_clock::now() < deadline) {
    std::this_thread::sleep_for(kTimeBetweenLooks);
    if (const std::unique_lock lock(recording_.mutex, std::try_to_lock); lock) {
      for (Recorder& recorder : recorders_) recorder.speed_up_long_folds();
    }
    if (resident_mebibytes() < limits_.mebibytes) continue;
    limit = {"limit-memory", {{"mebibytes", static_cast<double>(limits_.mebibytes)}}};
    break;
  }
  {
    const std::scoped_lock lock(recording_.mutex);
    for (Recorder& recorder : recorders_) {
      recorder.break_in([this, limit, &recorder] {
        recording_.mutex.lock();
        stop_at(limit, recorder.exact_position());
      });
    }
  }
  // No script is running, or one is deep in a built-in function.
  std::this_thread::sleep_for(kWaitForPosition);
  stop(limit);
}

void Session::stop_at(Note limit, Index site) {
  Trace& trace = recording_.trace;
  trace.exit = kLimitReached;
  trace.hit_limit = true;
  trace.findings.push_back(
      {std::move(limit), site, kNone, trace.steps.empty() ? kNone : static_cast<Index>(trace.steps.size() - 1)});
  finish();
}

void Session::finish() {
  Trace& trace = recording_.trace;
  recording_.most_steps = std::numeric_limits<std::size_t>::max();
  for (Recorder& recorder : recorders_ | std::views::reverse) recorder.finish(!trace.hit_limit);
  fold_libraries(trace);
  give_reasons(trace);
  add_findings(trace);
  conclude_(trace);
  std::abort();
}

}  // namespace gyre::trace
