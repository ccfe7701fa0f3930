#include "loop/node_ports.h"

#include <algorithm>

namespace gyre::loop {
namespace {

// Source: src/node_messaging.cc, MessagePort::OnMessage.
constexpr std::size_t kSmallestBatchLimit = 1000;

}  // namespace

// Source: libuv src/unix/async.c, uv__async_io. A pass moves each handle to the back of a fresh list as it goes, so
// a port that opens meanwhile is passed over, and from then on follows the handle that was being served.
Id NodePorts::open() {
  const Id port = handles_.open(TaskKind::Message);
  if (port >= ports_.size()) ports_.resize(port + 1);
  ports_[port] = {.place = order_.insert(insertion_place_, port), .rank = in_pass_ ? 0 : ++last_rank_, .open = true};
  ranks_are_stale_ |= in_pass_;
  return port;
}

void NodePorts::close(Id port) {
  if (!std::exchange(ports_[port].open, false)) return;
  handles_.close(port);
  if (insertion_place_ == ports_[port].place) ++insertion_place_;
  order_.erase(ports_[port].place);
}

void NodePorts::set_receiving(Id port, bool receiving) {
  ports_[port].receiving = receiving;
  if (receiving && ports_[port].queued > 0) signal(port);
}

void NodePorts::add_messages(Id port, std::size_t count) {
  ports_[port].queued += count;
  seams_.tell(&Observer::task_queued, Task{TaskKind::Message, port});
  signal(port);
}

bool NodePorts::take_message(Id port) {
  if (ports_[port].queued == 0) return false;
  if (--ports_[port].queued == 0 && ports_[port].hung_up) signal(port);
  return true;
}

void NodePorts::hang_up(Id port) {
  ports_[port].hung_up = true;
  signal(port);
}

void NodePorts::begin_pass() {
  if (std::exchange(ranks_are_stale_, false)) {
    for (const Id port : order_) ports_[port].rank = ++last_rank_;
  }
  in_pass_ = true;
  pass_position_ = 0;
  insertion_place_ = order_.begin();
  this_pass_.swap(next_pass_);
  std::ranges::make_heap(this_pass_, served_later());
}

// Source: src/node_messaging.cc, MessagePort::OnMessage.
Batch NodePorts::run_pass() {
  while (!this_pass_.empty()) {
    std::ranges::pop_heap(this_pass_, served_later());
    const Id port = this_pass_.back();
    this_pass_.pop_back();
    if (!ports_[port].open || !std::exchange(ports_[port].signalled, false)) continue;
    pass_position_ = ports_[port].rank;
    insertion_place_ = std::next(ports_[port].place);

    bool completed = true;
    std::size_t allowance = std::max(ports_[port].queued, kSmallestBatchLimit);
    for (; completed && allowance > 0 && ports_[port].receiving && ports_[port].queued > 0; --allowance) {
      --ports_[port].queued;
      completed = co_yield Task{TaskKind::Message, port};
      if (completed) completed = co_yield kDrain;
      if (ports_[port].queued == 0) collect_mail_();
    }
    if (!completed || allowance == 0) {
      signal(port);
    } else if (ports_[port].queued == 0 && std::exchange(ports_[port].hung_up, false)) {
      completed = co_yield Task{TaskKind::Hangup, port};
      if (completed) co_yield kDrain;
    }
  }
}

void NodePorts::end_pass() {
  in_pass_ = false;
  insertion_place_ = order_.end();
}

void NodePorts::signal(Id port) {
  if (!ports_[port].open || std::exchange(ports_[port].signalled, true)) return;
  if (in_pass_ && ports_[port].rank > pass_position_) {
    this_pass_.push_back(port);
    std::ranges::push_heap(this_pass_, served_later());
  } else {
    next_pass_.push_back(port);
  }
}

}  // namespace gyre::loop
