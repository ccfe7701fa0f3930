#include "explore/narrator.h"

#include <format>

namespace gyre::explore {
namespace {

using loop::TaskKind;
using Kind = loop::Timing::Kind;

constexpr std::size_t kMostCallbacks = 20'000;

std::string at(const std::string& site) { return site.empty() ? "" : " at " + site; }

std::string_view name_of(TaskKind kind) {
  switch (kind) {
    case TaskKind::Timer:
      return "a timer";
    case TaskKind::Immediate:
      return "an immediate";
    case TaskKind::Ready:
      return "news from a socket or another thread";
    case TaskKind::Message:
      return "a message";
    case TaskKind::Hangup:
    case TaskKind::Close:
      return "a close callback";
    case TaskKind::Entry:
      return "the main script";
    case TaskKind::BeforeExit:
    case TaskKind::Exit:
      return "the program's end";
    case TaskKind::Input:
      return "the user's input";
    case TaskKind::Network:
      return "part of a response";
    case TaskKind::Document:
      return "a step of loading";
    case TaskKind::Frame:
      return "a frame";
    case TaskKind::Idle:
      return "an idle callback";
    default:
      return "a queued task";
  }
}

}  // namespace

std::string in_milliseconds(Duration duration) {
  const auto microseconds = std::chrono::ceil<std::chrono::microseconds>(std::chrono::abs(duration));
  return std::format("{} ms", static_cast<double>(microseconds.count()) / 1000);
}

std::string name_of(ChoicePoint point, std::string_view subject) {
  switch (point) {
    case ChoicePoint::BetweenTasks:
      return "the pause between two callbacks";
    case ChoicePoint::TimerStart:
      return "the timer set";
    case ChoicePoint::ClockReading:
      return "the clock reading";
    case ChoicePoint::SharedMemory:
      return "the Atomics call";
    case ChoicePoint::Post:
    case ChoicePoint::AgentWake:
      return "the message sent";
    case ChoicePoint::RequestFinish:
      return subject.empty() ? "the work in the pool" : std::format("the `{}`", subject);
    case ChoicePoint::HandleReady:
      return "the news from a socket";
    case ChoicePoint::FrameArrival:
      return "the frame requested";
    case ChoicePoint::Arrival:
      return std::format("the {}", subject.empty() ? "outside event" : subject);
    case ChoicePoint::AgentStart:
      return "the worker or process created";
    case ChoicePoint::StartUpLag:
      return "the start of the loop";
    case ChoicePoint::ReadyOrder:
      return "the order of ready sockets";
    case ChoicePoint::InternalDrain:
      return "the ticks left by a throw";
    case ChoicePoint::NextAgent:
      return "the order of threads";
    case ChoicePoint::MidTask:
      return "the task posted";
    case ChoicePoint::FileEffect:
      return "the order of two file operations";
  }
  return {};
}

// Node's library often goes on from a callback with none of the program's lines on the stack.
void Narrator::asked(const loop::Question& question, const std::string& site, std::int64_t answer, Duration now) {
  asked_.site = site.empty() ? site_of_task_ : site;
  asked_.name = explore::name_of(question.point, question.subject) + at(asked_.site);
  if (answer == 0) return;
  if (question.point == ChoicePoint::BetweenTasks) stalls_.push_back(needs_.size());
  // An agent that keeps the turn for a while is named once.
  std::string need = describe(question, answer, now);
  const std::string_view gist = std::string_view(need).substr(0, need.find(','));
  const bool repeats = question.point == ChoicePoint::NextAgent && !needs_.empty() && needs_.back().starts_with(gist);
  if (!repeats) needs_.push_back(std::move(need));
}

std::string Narrator::describe(const loop::Question& question, std::int64_t answer, Duration now) const {
  const std::string amount = in_milliseconds(Duration(answer));
  const std::string when = in_milliseconds(std::chrono::floor<std::chrono::milliseconds>(now));
  switch (question.point) {
    case ChoicePoint::BetweenTasks:
      return std::format("the loop to stall for {} at {}", amount, when);
    case ChoicePoint::TimerStart:
    case ChoicePoint::ClockReading:
    case ChoicePoint::SharedMemory:
    case ChoicePoint::Post:
      return std::format("{} to pass just before {}", amount, asked_.name);
    case ChoicePoint::RequestFinish:
      return std::format("{} to finish {} late", asked_.name, amount);
    case ChoicePoint::AgentStart:
      return std::format("{} to start {} late", asked_.name, amount);
    case ChoicePoint::StartUpLag:
      return "the loop to start before the main script's 1 ms timers are due";
    case ChoicePoint::ReadyOrder:
      return "sockets that are ready together to be served in another order at " + when;
    case ChoicePoint::InternalDrain:
      return "the ticks that a handled throw left to run at another time";
    case ChoicePoint::NextAgent:
      return std::format("{} to run next at {}{}", question.subject, when,
                         asked_.site.empty() ? "" : ", after " + asked_.site);
    case ChoicePoint::MidTask:
      return "an awaited event to arrive in mid-task, ahead of " + asked_.name;
    case ChoicePoint::FileEffect:
      return std::string(question.subject) + at(asked_.site);
    default:
      return std::format("{} to arrive {} {}", asked_.name, amount, answer < 0 ? "early" : "late");
  }
}

void Narrator::noted(const loop::Timing& timing) {
  const std::tuple key(agent_, timing.task.kind, timing.task.id);
  const bool follows_its_question = timing.kind == Kind::Deadline || timing.kind == Kind::WholeDeadline ||
                                    (timing.kind == Kind::Arrival && timing.task.kind != TaskKind::Ready);
  if (follows_its_question) awaited_[key] = asked_;
  if (timing.kind == Kind::Turn) agent_ = timing.task.id;
  if (timing.kind == Kind::TaskStart && timing.task.kind != TaskKind::Drain) start(timing.task);
}

void Narrator::start(loop::Task task) {
  if (task.id == loop::kNoId) return;
  const auto awaited = awaited_.extract({agent_, task.kind, task.id});
  site_of_task_ = awaited ? awaited.mapped().site : "";
  std::string name = awaited ? awaited.mapped().name : std::string(name_of(task.kind));
  if (agent_ != 0) name += std::format(" in agent {}", agent_);
  for (const std::size_t stall : stalls_) needs_[stall] += ", before it serves " + name;
  stalls_.clear();
  if (callbacks_.size() < kMostCallbacks) callbacks_.push_back(std::move(name));
}

}  // namespace gyre::explore
