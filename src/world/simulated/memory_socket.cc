#include "world/simulated/memory_socket.h"

#include <uv.h>

#include <algorithm>
#include <utility>

namespace gyre::world {

// Source: Linux net/ipv4/tcp.c, __tcp_close; net/unix/af_unix.c, unix_release_sock.
MemorySocket::~MemorySocket() {
  for (const auto& connection : unaccepted_) connection->resets_on_close = true;
  if (peer_ == nullptr) return;
  peer_->peer_ = nullptr;
  const bool is_abrupt = resets_on_close || unread() > 0;
  if (is_unix()) {
    peer_->sent_end_ = true;
    if (is_abrupt) peer_->error_ = UV_ECONNRESET;
  }
  is_abrupt && !is_unix() ? peer_->receive_reset() : peer_->receive_end();
}

Status MemorySocket::listen() {
  if (!is_fresh() && !is_listening()) return UV_EINVAL;
  state_ = State::Listening;
  return 0;
}

MemorySocket& MemorySocket::connect_to(MemorySocket& server) {
  peer_ = server.unaccepted_.emplace_back(std::make_unique<MemorySocket>(server.listener_, server.local.family)).get();
  peer_->peer_ = this;
  state_ = peer_->state_ = State::Connected;
  server.listener_.socket_changed(server);
  return *peer_;
}

void MemorySocket::fail_to_connect(Status error) {
  state_ = State::Finished;
  error_ = error;
}

std::unique_ptr<MemorySocket> MemorySocket::accept() {
  if (unaccepted_.empty()) return nullptr;
  std::unique_ptr<MemorySocket> connection = std::move(unaccepted_.front());
  unaccepted_.pop_front();
  return connection;
}

// Source: Linux net/ipv4/tcp.c, tcp_recvmsg_locked. What arrived before an error can still be read.
Status MemorySocket::read(std::span<char> into) {
  if (is_fresh() || is_listening()) return is_unix() ? UV_EINVAL : UV_ENOTCONN;
  if (unread() == 0) {
    if (received_end_ && !is_unix()) return 0;
    if (error_ != 0) return take_error();
    return received_end_ || state_ == State::Finished ? 0 : UV_EAGAIN;
  }
  const bool peer_was_held_back = peer_ != nullptr && !peer_->readiness({.writes = true}).writable;
  const std::size_t count = received_.copy(into.data(), into.size(), read_offset_);
  read_offset_ += count;
  if (read_offset_ >= unread()) {
    received_ = received_.substr(std::exchange(read_offset_, 0));
    received_.shrink_to_fit();
  }
  if (peer_was_held_back) peer_->listener_.socket_changed(*peer_);
  return static_cast<Status>(count);
}

Status MemorySocket::write(Chunks chunks) {
  if (is_unix() && !is_connected()) return UV_ENOTCONN;
  if (!is_unix() && error_ != 0) return take_error();
  if (sent_end_ || !is_connected()) return UV_EPIPE;

  const std::size_t room = capacity() - (peer_ != nullptr ? peer_->unread() : 0);
  if (room == 0) return UV_EAGAIN;
  std::size_t count = 0;
  for (const auto chunk : chunks) {
    const std::size_t taken = std::min(chunk.size(), room - count);
    if (peer_ != nullptr) peer_->received_.append(chunk.data(), taken);
    count += taken;
  }
  // TCP learns that the other end is gone only from the answer to its bytes.
  if (count > 0) peer_ != nullptr ? peer_->listener_.socket_changed(*peer_) : receive_reset();
  return static_cast<Status>(count);
}

Status MemorySocket::shut_down() {
  if (!is_connected()) return is_unix() ? 0 : UV_ENOTCONN;
  sent_end_ = true;
  if (received_end_ && !is_unix()) state_ = State::Finished;
  if (is_unix()) listener_.socket_changed(*this);
  if (peer_ != nullptr) peer_->receive_end();
  listener_.socket_changed(*this);
  return 0;
}

Status MemorySocket::take_error() { return std::exchange(error_, 0); }

// Source: Linux net/ipv4/tcp.c, tcp_poll. A writer is woken once a third of the room is free.
Readiness MemorySocket::readiness(Interest interest) const {
  if (is_listening()) return {.readable = interest.reads && !unaccepted_.empty()};
  if (!is_connected() || (received_end_ && sent_end_)) return {true, true};
  return {.readable = interest.reads && (unread() > 0 || received_end_),
          .writable = interest.writes && (sent_end_ || peer_ == nullptr || peer_->unread() <= capacity() / 3 * 2)};
}

void MemorySocket::receive_end() {
  if (!is_connected()) return;
  received_end_ = true;
  if (sent_end_ && !is_unix()) state_ = State::Finished;
  listener_.socket_changed(*this);
}

// Source: Linux net/ipv4/tcp_input.c, tcp_reset.
void MemorySocket::receive_reset() {
  if (!is_connected()) return;
  error_ = received_end_ ? UV_EPIPE : UV_ECONNRESET;
  state_ = State::Finished;
  listener_.socket_changed(*this);
}

}  // namespace gyre::world
