#include "trace/notes.h"

#include <map>

#include "trace/json.h"

namespace gyre::trace {
namespace {

// Stored traces hold these codes, so none may change its meaning. {job} and {other} are like `setTimeout (main.js:3)`.
std::string_view english(std::string_view code) {
  static const std::map<std::string_view, std::string_view> texts{
      // Why a job was next, on any host.
      {"script", "a script runs to its end before any callback"},
      {"microtask", "the stack is empty, so microtasks run before any task"},
      {"microtask-next", "next in the microtask queue"},
      {"microtask-call-then", "resolving with a promise costs a round to call its then"},
      {"microtask-pass-on", "and another round to pass the result on"},
      {"timer", "its {delay} ms are up"},
      // On Node.
      {"tick", "the stack is empty, and ticks go before microtasks"},
      {"tick-next", "next in the tick queue"},
      {"tick-after-microtasks", "a tick waits until the microtask queue is empty"},
      {"microtask-after-ticks", "no tick is left, so microtasks run before any task"},
      {"microtask-before-ticks", "the microtask queue is emptied before ticks get another turn"},
      {"rejections", "rejections are reported once ticks and microtasks have drained"},
      {"module", "Node runs a module from inside a microtask"},
      {"node10-no-drain", "Node 10 runs the whole batch before any tick or microtask"},
      {"drain-skipped", "an uncaught error skipped the ticks and microtasks"},
      {"timer-minimum", "timers phase: Node's shortest delay, 1 ms, is up"},
      {"timer-phase", "timers phase: its {delay} ms are up"},
      {"timer-same-list", "timers phase: all due timers of one delay run together"},
      {"immediate", "check phase: immediates run right after the poll phase"},
      {"immediate-next", "check phase: next in the queue of immediates"},
      {"immediate-before-timers", "check phase: from here it comes before the next timers phase"},
      {"pool-finished", "poll phase: the thread pool has finished the work"},
      {"handle-ready", "poll phase: something has arrived for it"},
      {"port-message", "poll phase: a port delivers its oldest message"},
      {"deferred", "pending phase: its result was held back until now"},
      {"close", "close phase: it follows the turn's immediates"},
      {"before-exit", "nothing is left that keeps the loop alive"},
      {"exit", "the process is ending"},
      // On a page.
      {"microtask-between-callbacks", "the stack is empty between two callbacks of one task"},
      {"oldest-task", "the oldest task in the queue"},
      {"timer-zero", "a 0 ms timer queues at once, and is now the oldest task"},
      {"timer-clamped", "nested this deep, {asked} ms becomes {delay} ms, which are up"},
      {"before-overdue-timer", "a timer that falls due queues behind the tasks already there"},
      {"higher-priority", "its priority, {priority}, is the highest that waits"},
      {"background", "nothing of a higher priority waits"},
      {"continuation", "a yield resumes ahead of other tasks of its priority"},
      {"input", "a user's input goes before every other task"},
      {"arrived", "it has arrived, and is now the oldest task"},
      {"frame", "the display is ready for a frame, and no task is running"},
      {"frame-after-input", "after input, the frame goes before other tasks"},
      {"frame-starved", "after 100 ms without a frame, it goes before other tasks"},
      {"idle", "no task is waiting, so the page is idle"},
      {"idle-timeout", "its timeout has passed"},

      // What could have changed that.
      {"unless-late", "holds unless this is {ms} ms late; then {other} goes first"},
      {"unless-started-late", "holds unless this timer is started {ms} ms late; then {other} goes first"},
      {"unless-loop-late", "holds unless the loop is {ms} ms late; then {other} goes first"},
      {"unless-not-due", "holds only if the timer is due when the loop looks; if not, {other} goes first"},
      {"unless-sooner", "holds unless {other} comes sooner"},
      {"unless-agent", "holds unless something comes sooner from {agent}"},
      {"unless-split", "holds unless the timers fall due in different turns; then {other} goes first"},
      {"unless-drained", "holds unless one of Node's own callbacks comes between; then {other} goes first"},
      {"race", "a race: {other} could as well go first"},
      {"race-within", "a race: another callback of {other} could as well go first"},
      // How late it was.
      {"late", "{ms} ms late"},
      {"late-behind", "{ms} ms late, because {other} was running"},

      // Findings.
      {"long-task", "{job} ran for {ms} ms, and nothing else could run meanwhile"},
      {"long-task-input", "{job} ran for {ms} ms, and held up the user's input"},
      {"long-task-frame", "{job} ran for {ms} ms, and the page could not be painted meanwhile"},
      {"long-task-virtual",
       "{job} computed for {ms} ms, which the virtual clock leaves out; --live shows what it delays"},
      {"late-timer", "{job} ran {ms} ms late, because {other} was running"},
      {"clamped-timer", "{job} asked for {asked} ms and got {delay} ms, the least for a deeply nested timer"},
      {"starvation", "{count} ticks and microtasks ran in a row, from {job}, while {other} waited"},
      {"endless-microtasks", "{count} ticks and microtasks ran in a row, from {job}, and the loop could not turn"},
      {"stack-overflow", "the stack overflowed in {name}"},
      {"syntax-error", "{message}, so none of the script ran"},
      {"uncaught-error", "nothing caught {message}"},
      {"unhandled-rejection", "a promise was rejected with {message}, and nothing handled it"},
      {"rejection-handled-late", "a promise was rejected with {message}, and got its handler only in a later task"},
      {"never-resumed", "{job} never resumed, because its promise never settled"},
      {"keeps-alive", "{job} keeps the program alive"},
      {"kept-alive", "{job} kept the program alive for {ms} ms after its last output"},
      {"script-too-long", "{name} is too long to trace, so it is folded like a library"},
      {"trace-cut-short", "after {count} callbacks, only the output was recorded"},
      {"limit-time", "stopped after {seconds} s; --max-time raises this limit"},
      {"limit-steps", "stopped after {count} steps; --max-steps raises this limit"},
      {"limit-memory", "stopped at {mebibytes} MiB of memory; --max-memory raises this limit"},
      {"limit", "stopped: {message}"},
  };
  return texts.at(code);
}

}  // namespace

std::string Note::text() const {
  std::string result;
  std::string_view rest = english(code);
  for (std::size_t open = 0; (open = rest.find('{')) != std::string_view::npos;) {
    const std::size_t close = rest.find('}');
    result += rest.substr(0, open);
    for (const auto& [name, value] : parameters) {
      if (name != rest.substr(open + 1, close - open - 1)) continue;
      result +=
          std::holds_alternative<double>(value) ? json::number(std::get<double>(value)) : std::get<std::string>(value);
    }
    rest.remove_prefix(close + 1);
  }
  return result += rest;
}

}  // namespace gyre::trace
