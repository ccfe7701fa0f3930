#include "explore/conflicts.h"

#include <algorithm>
#include <array>
#include <optional>
#include <vector>

namespace gyre::explore {
namespace {

using loop::TaskKind;
using Kind = loop::Timing::Kind;

struct Event {
  enum class Type : std::uint8_t {
    // A task other than a message from the other agent, or the cancelling of one.
    Own,
    Post,
    // Printing, or an Atomics call.
    Shared,
  };

  Type type;
  std::size_t moment;
  // How many messages its agent had sent and handled by then.
  std::size_t sent;
  std::size_t handled;
};

struct Side {
  std::vector<Event> events;
  std::size_t sent = 0;
  std::size_t handled = 0;
  std::optional<loop::Id> port;
  // It has no message or task left.
  bool rests = false;

  void add(Event::Type type, std::size_t moment) { events.push_back({type, moment, sent, handled}); }
};

bool causes(const Event& cause, const Event& effect) { return effect.handled > cause.sent; }

// A message may overtake any task that has not caused it, since that task may have been asked for long before.
bool race(const Event& one, const Event& other) {
  if (one.type == Event::Type::Own) return other.type == Event::Type::Post && !causes(one, other);
  return one.type == Event::Type::Shared && other.type == one.type && !causes(one, other) && !causes(other, one);
}

// Returns false unless the moment is one of a page and its one worker, with one port between them.
bool follow(const loop::Timing& timing, std::size_t moment, std::array<Side, 2>& sides, loop::Id& agent) {
  Side& side = sides[agent];
  const loop::Task task = timing.task;
  const bool names_agent = timing.kind >= Kind::Alarm && timing.kind <= Kind::Interrupt;
  if ((names_agent && task.id >= sides.size()) || task.kind == TaskKind::Entry) return false;
  if (timing.kind == Kind::TaskStart && task.kind == TaskKind::Message) {
    ++side.handled;
    if (side.port.value_or(task.id) != task.id) return false;
    side.port = task.id;
  } else if ((timing.kind == Kind::TaskStart || timing.kind == Kind::Drop) && task.id != loop::kNoId) {
    if (timing.kind == Kind::TaskStart || task.kind != TaskKind::Frame) side.add(Event::Type::Own, moment);
  } else if (timing.kind == Kind::Sent) {
    side.add(Event::Type::Post, moment);
    ++side.sent;
    sides[1 - agent].rests = false;
  } else if (timing.kind == Kind::Touch) {
    side.add(Event::Type::Shared, moment);
  } else if (timing.kind == Kind::Asleep || timing.kind == Kind::Runnable) {
    if (task.id == agent) side.rests = timing.kind == Kind::Asleep && timing.queue != nullptr;
  } else if (timing.kind == Kind::Turn) {
    agent = task.id;
  }
  return true;
}

}  // namespace

// Two agents that only answer each other's messages do the same whoever runs first.
// Source: Kahn, The semantics of a simple language for parallel programming.
std::size_t moments_of_contention(std::span<const Moment> moments) {
  std::array<Side, 2> sides;
  loop::Id agent = 0;
  std::size_t count = 0;
  bool has_alarm = false;
  for (std::size_t index = 0; index < moments.size(); ++index) {
    const loop::Timing& timing = moments[index].timing;
    if (moments[index].type == Moment::Type::Output) sides[agent].add(Event::Type::Shared, index);
    if (moments[index].type != Moment::Type::Timing) continue;
    if (!follow(timing, index, sides, agent)) return moments.size();
    if (timing.task.id == 1 && (timing.kind == Kind::Alarm || timing.kind == Kind::Turn)) {
      has_alarm = timing.kind == Kind::Alarm;
    }
    // A worker that is stopped with work left might have done it.
    if (timing.kind == Kind::Interrupt && (!sides[timing.task.id].rests || has_alarm)) count = index;
  }
  for (const Event& page : sides[0].events) {
    for (const Event& worker : sides[1].events) {
      if (race(page, worker) || race(worker, page)) count = std::max(count, std::min(page.moment, worker.moment));
    }
  }
  return count;
}

// After a user's input, the frame holds other tasks back.
bool sees_frames(std::span<const Moment> moments) {
  return std::ranges::any_of(moments, [](const Moment& moment) {
    return moment.type == Moment::Type::Timing &&
           (moment.timing.kind == Kind::Demand || moment.timing.task.kind == TaskKind::Input);
  });
}

}  // namespace gyre::explore
