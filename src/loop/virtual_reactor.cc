#include "loop/virtual_reactor.h"

#include <algorithm>

namespace gyre::loop {

// A delayed request holds one of the pool's threads, so only so many can be overtaken at once.
void VirtualReactor::finish_request_after(Id request, Duration latency, std::string_view subject) {
  Duration& free_at = *std::ranges::min_element(thread_free_at_);
  free_at = std::max(free_at, clock_.now());
  free_at += chosen_delay({ChoicePoint::RequestFinish, subject, free_at + latency - clock_.now()});
  add({TaskKind::Request, request}, free_at + latency);
}

void VirtualReactor::make_ready_after(Id handle, Duration latency) {
  add({TaskKind::Ready, handle}, clock_.now() + latency + chosen_delay({ChoicePoint::HandleReady, {}, latency}));
}

// The order of ready handles is a choice of its own.
void VirtualReactor::add(Task task, Duration time) {
  timetable_.push({time, next_sequence_++, task});
  if (chooser_ == nullptr) return;
  chooser_->note({task.kind == TaskKind::Ready ? Timing::Kind::LooseArrival : Timing::Kind::Arrival, this, task, time});
}

void VirtualReactor::wait(Wait wait, std::vector<Task>& arrived) {
  if (wait.timeout != Duration::zero() && inbox_.empty()) pass_time(wait);
  if (chooser_ != nullptr) chooser_->note({Timing::Kind::Look, this});
  for (; !timetable_.empty() && timetable_.top().time <= clock_.now(); timetable_.pop()) {
    arrived.push_back(timetable_.top().task);
  }
  inbox_.move_to(arrived);
}

Duration VirtualReactor::chosen_delay(const Question& question) {
  return chooser_ != nullptr ? chooser_->delay(question) : Duration::zero();
}

std::optional<Duration> VirtualReactor::next_arrival() const {
  return timetable_.empty() ? std::nullopt : std::optional(timetable_.top().time);
}

void VirtualReactor::pass_time(Wait wait) {
  if (const std::optional<Duration> arrival = next_arrival()) {
    wait.timeout = std::clamp(*arrival - clock_.now(), Duration::zero(), wait.timeout.value_or(Duration::max()));
  }
  if (wait.timeout && !wait.expects_wake) {
    clock_.stall(*wait.timeout);
  } else {
    inbox_.wait_until_filled();
  }
}

}  // namespace gyre::loop
