#include "trace/trace.h"

#include <array>

namespace gyre::trace {
namespace {

template <typename Enum, typename... Names>
std::string_view pick(Enum value, Names... names) {
  return std::array{std::string_view(names)...}.at(static_cast<std::size_t>(value));
}

}  // namespace

bool Trace::was_stopped() const {
  return hit_limit || (end && !steps.empty() && steps.back().time + std::chrono::milliseconds(1) >= *end);
}

std::string Trace::place(Index site) const {
  return site == kNone ? "" : sources[sites[site].source].name + ":" + std::to_string(sites[site].line);
}

std::string Trace::label(Index job) const {
  const Job& named = jobs[job];
  const std::string& given = named.api.empty() ? named.event : named.api;
  const std::string what = given.empty() ? std::string(name_of(named.kind)) : given;
  const Index site = named.site != kNone ? named.site : named.callback;
  return site == kNone || named.kind == JobKind::Script ? what : what + " (" + place(site) + ")";
}

std::vector<std::pair<std::string, const Step*>> Trace::lines(bool of_stderr) const {
  std::vector<std::pair<std::string, const Step*>> found;
  bool is_open = false;
  for (const Step& step : steps) {
    if (step.op != Op::Print || step.is_stderr != of_stderr) continue;
    for (std::string_view rest = step.text; !rest.empty();) {
      if (!is_open) found.emplace_back("", &step);
      const std::size_t end = rest.find('\n');
      found.back().first += rest.substr(0, end);
      is_open = end == std::string_view::npos;
      rest.remove_prefix(is_open ? rest.size() : end + 1);
    }
  }
  return found;
}

std::string_view name_of(JobKind kind) {
  return pick(kind, "script", "tick", "microtask", "timer", "immediate", "io", "message", "close", "before-exit",
              "exit", "input", "network", "document", "posted", "continuation", "frame", "idle", "listener", "handle");
}

std::string_view name_of(Queue queue) {
  return pick(queue, "", "outside", "microtasks", "ticks", "timers", "pending", "poll", "check", "close", "input",
              "user-blocking", "normal", "background", "idle");
}

std::string_view name_of(Holder holder) {
  return pick(holder, "", "timers", "promise", "thread-pool", "kernel", "event-target", "network-process",
              "browser-process", "compositor", "other-agent");
}

std::string_view name_of(Op op) {
  return pick(op, "phase", "queue", "cancel", "start", "end", "call", "resume", "line", "return", "throw", "await",
              "yield", "fold", "print", "paint", "exit");
}

std::string_view name_of(loop::Phase phase) {
  return pick(phase, "entry", "timers", "pending", "poll", "check", "close", "before-exit", "exit");
}

double milliseconds(Duration duration) {
  return static_cast<double>(std::chrono::round<std::chrono::microseconds>(duration).count()) / 1000;
}

}  // namespace gyre::trace
