#include "trace/tasks.h"

#include <utility>

namespace gyre::trace {
namespace {

using loop::Priority;
using loop::Task;
using loop::TaskKind;

JobKind job_kind(TaskKind kind, bool is_page) {
  switch (kind) {
    case TaskKind::Timer:
      return JobKind::Timer;
    case TaskKind::Immediate:
      return JobKind::Immediate;
    case TaskKind::Message:
    case TaskKind::Hangup:
      return JobKind::Message;
    case TaskKind::Close:
      return JobKind::Close;
    case TaskKind::Entry:
      return JobKind::Script;
    case TaskKind::BeforeExit:
      return JobKind::BeforeExit;
    case TaskKind::Exit:
      return JobKind::Exit;
    case TaskKind::Input:
      return JobKind::Input;
    case TaskKind::Network:
      return JobKind::Network;
    case TaskKind::Document:
      return JobKind::Document;
    case TaskKind::Posted:
      return JobKind::Posted;
    case TaskKind::Continuation:
      return JobKind::Continuation;
    case TaskKind::Frame:
      return JobKind::Frame;
    case TaskKind::Idle:
      return JobKind::Idle;
    default:
      return is_page ? JobKind::Message : JobKind::Io;
  }
}

Queue node_queue(TaskKind kind) {
  switch (kind) {
    case TaskKind::Timer:
      return Queue::Timers;
    case TaskKind::Immediate:
      return Queue::Check;
    case TaskKind::Deferred:
      return Queue::Pending;
    case TaskKind::Close:
      return Queue::Close;
    default:
      return Queue::Poll;
  }
}

Queue page_queue(Priority priority) {
  if (priority <= Priority::StarvedFrame) return Queue::Input;
  if (priority <= Priority::Blocking) return Queue::UserBlocking;
  return priority <= Priority::Normal ? Queue::Normal : Queue::Background;
}

Holder page_holder(TaskKind kind) {
  switch (kind) {
    case TaskKind::Network:
      return Holder::NetworkProcess;
    case TaskKind::Input:
      return Holder::BrowserProcess;
    case TaskKind::Message:
      return Holder::OtherAgent;
    default:
      return Holder::Timers;
  }
}

bool belongs_to_handle(TaskKind kind) { return kind >= TaskKind::Ready && kind <= TaskKind::Close; }

}  // namespace

void Tasks::phase_entered(loop::Phase phase) {
  lane_.close_task();
  phase_ = phase;
  timers_phases_ += phase == loop::Phase::Timers ? 1 : 0;
  poll_phases_ += phase == loop::Phase::Poll ? 1 : 0;
}

void Tasks::timer_queued(loop::Id timer, Duration due) {
  Slot& slot = slot_of({TaskKind::Timer, timer});
  due = lane_.program_time(due);
  if (!is_page_) {
    cancel_all(slot);
    timers_[{due, wait_outside(slot, Holder::Timers, due)}] = timer;
  } else if (slot.kind == TaskKind::Idle || !slot.outside.empty()) {
    lane_.job(slot.latest).due = due;
  } else {
    // Until its delay is told.
    lane_.job(wait_outside(slot, page_holder(slot.kind), due)).is_from_outside = true;
    if (slot.kind == TaskKind::Input) lane_.reveal(slot.latest);
  }
}

void Tasks::delay_set(loop::Id timer, Duration asked, Duration given) {
  Job& job = lane_.job(slot_of({TaskKind::Timer, timer}).latest);
  job.is_from_outside = false;
  if (job.kind != JobKind::Timer && given == Duration::zero()) return;
  job.holder = Holder::Timers;
  job.delay = given;
  job.asked_delay = asked;
}

void Tasks::task_queued(Task task) {
  Slot& slot = slot_of(task);
  if (is_page_) {
    // Unless a delay is told next, a message that nobody expected is another agent's.
    const bool is_mail = task.kind == TaskKind::Message && slot.outside.empty();
    // An idle callback whose timeout has passed moves on from its own queue.
    if (task.kind == TaskKind::Idle && !slot.queued.empty()) {
      lane_.queue(slot.queued.front(), Queue::Normal);
    } else {
      line_up(slot, task.kind == TaskKind::Idle ? Queue::Idle : page_queue(slot.priority));
    }
    lane_.job(slot.queued.back()).is_from_outside |= is_mail || task.kind == TaskKind::Ready;
  } else if (task.kind == TaskKind::Request) {
    slot.latest = kNone;
    lane_.job(wait_outside(slot, Holder::ThreadPool)).is_from_outside = true;
  } else {
    if (task.kind == TaskKind::Immediate) slot.latest = kNone;
    line_up(slot, node_queue(task.kind));
    // No job is running when the loop collects another thread's messages.
    lane_.job(slot.queued.back()).is_from_outside = task.kind == TaskKind::Message && lane_.running() == kNone;
  }
}

void Tasks::task_prioritized(Task task, Priority priority) {
  Slot& slot = slot_of(task);
  if (slot.outside.empty() && slot.queued.empty()) slot = {.kind = task.kind};
  const bool moves = page_queue(std::exchange(slot.priority, priority)) != page_queue(priority);
  for (const Index job : slot.outside) lane_.job(job).priority = priority;
  for (const Index job : slot.queued) {
    lane_.job(job).priority = priority;
    if (moves) lane_.queue(job, page_queue(priority));
  }
}

void Tasks::task_expected(Task task) {
  Slot& slot = slot_of(task);
  if (task.kind != TaskKind::Frame) {
    wait_outside(slot, Holder::EventTarget);
    return;
  }
  // A frame that would only have painted is no rival of what ran before it got a callback.
  if (!slot.outside.empty() && !lane_.job(slot.latest).is_shown && lane_.origin().site != kNone) cancel_all(slot);
  if (slot.outside.empty() && slot.queued.empty()) {
    slot.latest = kNone;
    lane_.job(wait_outside(slot, Holder::Compositor)).is_from_outside = true;
  }
  // One frame serves all requests, and is named after the first that has a callback.
  Job& frame = lane_.job(slot.latest);
  if (frame.api == "requestAnimationFrame") return;
  Origin origin = lane_.origin();
  if (origin.site == kNone || (frame.site != kNone && origin.api != "requestAnimationFrame")) return;
  std::tie(frame.site, frame.api) = std::tie(origin.site, origin.api);
  lane_.reveal(slot.latest);
}

void Tasks::task_arrived(Task task) {
  Slot& slot = slot_of(task);
  if (slot.queued.empty()) line_up(slot, Queue::Poll);
  lane_.job(slot.queued.back()).is_from_outside = true;
}

void Tasks::handle_opened(Task handle) {
  const Index job = handles_[handle.id] = lane_.ask(JobKind::Handle, lane_.origin());
  // A port's messages are the loop's own.
  lane_.job(job).is_from_outside = handle.kind == TaskKind::Ready;
  lane_.job(job).holder = handle.kind == TaskKind::Ready ? Holder::Kernel : Holder::EventTarget;
  lane_.queue(job, Queue::Outside);
}

void Tasks::reference_changed(Task task, bool referenced) {
  if (task.kind == TaskKind::Timer) {
    Slot& slot = slot_of(task);
    if (slot.latest != kNone) lane_.job(slot.latest).is_referenced = referenced;
  } else if (const auto handle = handles_.find(task.id); handle != handles_.end()) {
    lane_.job(handle->second).is_referenced = referenced;
  }
}

void Tasks::task_cancelled(Task task) {
  Slot& slot = slot_of(task);
  cancel_all(slot);
  slot.latest = kNone;
}

void Tasks::task_started(Task task) {
  if (task.kind == TaskKind::Drain) return;
  queue_due_timers();
  Slot& slot = slot_of(task);
  const bool has_queue = task.kind < TaskKind::Entry || task.kind > TaskKind::Exit;
  if (slot.queued.empty() && has_queue) line_up(slot, is_page_ ? page_queue(slot.priority) : node_queue(task.kind));
  const Index index = has_queue ? slot.queued.front() : lane_.ask(job_kind(task.kind, false), {});
  if (has_queue) slot.queued.pop_front();
  Job& job = lane_.job(index);
  job.phase = phase_;
  job.timers_phases = timers_phases_;
  job.poll_phases = poll_phases_;
  if (!has_queue) job.asked_in = kNone;
  if (task.kind == TaskKind::Entry) lane_.reveal(index);
  // With more time, a timer that does not keep the loop alive might still have run.
  if (task.kind == TaskKind::BeforeExit && !timers_.empty()) lane_.reveal(index);
  lane_.start(index);
}

void Tasks::task_finished(Task task, bool threw) {
  if (lane_.task() != kNone) lane_.job(lane_.task()).threw |= threw;
  lane_.end_all();
  if (is_page_) {
    lane_.close_task();
  } else if (const auto handle = handles_.find(task.id); task.kind == TaskKind::Close && handle != handles_.end()) {
    for (const TaskKind kind : {TaskKind::Ready, TaskKind::Deferred, TaskKind::Message})
      cancel_all(slot_of({kind, task.id}));
    lane_.cancel(handle->second);
    handles_.erase(handle);
  }
}

Tasks::Slot& Tasks::slot_of(Task task) {
  Slot& slot = slots_[{is_page_ ? TaskKind::None : task.kind, task.id}];
  if (!is_page_ || slot.kind == TaskKind::None) slot.kind = task.kind;
  if (!is_page_ && belongs_to_handle(task.kind)) {
    const auto handle = handles_.find(task.id);
    slot.latest = handle != handles_.end() ? handle->second : kNone;
  }
  return slot;
}

// What the loop asks for by itself goes by the interval's last round, or by its handle.
Index Tasks::ask(Slot& slot) {
  Origin origin = lane_.origin();
  const bool is_next_round = slot.kind == TaskKind::Timer && slot.latest == lane_.task() && origin.site == kNone;
  const bool has_model =
      slot.latest != kNone && (is_next_round || (origin.site == kNone && slot.kind != TaskKind::Timer));
  if (has_model) origin = {lane_.job(slot.latest).site, lane_.job(slot.latest).api};
  const Index index = lane_.ask(job_kind(slot.kind, is_page_), std::move(origin));
  Job& job = lane_.job(index);
  job.priority = slot.priority;
  if (has_model && is_next_round) {
    job.is_referenced = lane_.job(slot.latest).is_referenced;
    job.by = slot.latest;
    job.is_next_round = true;
  }
  if (!is_page_ && belongs_to_handle(slot.kind)) job.handle = slot.latest;
  return slot.latest = index;
}

Index Tasks::wait_outside(Slot& slot, Holder holder, std::optional<Duration> due) {
  const Index index = ask(slot);
  lane_.job(index).holder = holder;
  lane_.job(index).due = due;
  lane_.queue(index, Queue::Outside);
  slot.outside.push_back(index);
  return index;
}

void Tasks::line_up(Slot& slot, Queue queue) {
  if (slot.outside.empty()) {
    slot.queued.push_back(ask(slot));
  } else {
    slot.queued.push_back(slot.outside.front());
    slot.outside.pop_front();
  }
  const Index index = slot.queued.back();
  if (const auto due = lane_.job(index).due) timers_.erase({*due, index});
  lane_.queue(index, queue);
}

void Tasks::cancel_all(Slot& slot) {
  for (const auto& jobs : {std::exchange(slot.queued, {}), std::exchange(slot.outside, {})}) {
    for (const Index index : jobs) {
      if (const auto due = lane_.job(index).due) timers_.erase({*due, index});
      lane_.cancel(index);
    }
  }
}

void Tasks::queue_due_timers() {
  while (!timers_.empty() && timers_.begin()->first.first <= lane_.now()) {
    line_up(slot_of({TaskKind::Timer, timers_.begin()->second}), Queue::Timers);
  }
}

}  // namespace gyre::trace
