#include "host/node/net/streams.h"

#include <uv.h>

#include <algorithm>
#include <string>
#include <utility>

namespace gyre::host {
namespace {

using loop::Id;
using world::Family;
using world::kNoDescriptor;
using world::SocketOption;
using world::Status;
using Kind = StreamEvent::Kind;

// One fast stream must not starve the others.
constexpr int kReadsPerTask = 32;
// Sending it fails with EBADF.
constexpr int kClosedDescriptor = -2;

std::size_t size_of(std::span<const WritePart> parts) {
  std::size_t size = 0;
  for (const WritePart& part : parts) size += part.bytes.size();
  return size;
}

}  // namespace

Id Streams::create(bool carries_descriptors) {
  const Id id = handles_.open();
  if (id >= streams_.size()) streams_.resize(id + 1);
  streams_[id] = {.carries_descriptors = carries_descriptors};
  update(id);
  return id;
}

void Streams::attach(Id id, int socket) {
  Stream& stream = streams_[id];
  stream.socket = socket;
  stream.readable = stream.writable = true;
}

Status Streams::open_socket(Stream& stream, Family family) {
  if (stream.socket != kNoDescriptor) return 0;
  const Status socket = network_.open(family);
  if (socket < 0) return socket;
  stream.socket = static_cast<int>(socket);
  for (const auto& [option, value] : std::exchange(stream.early_options, {})) {
    network_.set_option(stream.socket, option, value);
  }
  return 0;
}

Status Streams::bind(Id id, const world::Address& address, bool is_ipv6_only, bool shares_port) {
  Stream& stream = streams_[id];
  if (const Status status = open_socket(stream, address.family); status < 0) return status;
  if (address.family == Family::Ipv6) network_.set_option(stream.socket, SocketOption::Ipv6Only, is_ipv6_only ? 1 : 0);
  if (shares_port) network_.set_option(stream.socket, SocketOption::ReusePort, 1);
  const Status status = network_.bind(stream.socket, address);
  if (address.family == Family::Unix) return status == UV_ENOENT ? Status{UV_EACCES} : status;
  if (status != UV_EADDRINUSE) return status == UV_EAFNOSUPPORT ? Status{UV_EINVAL} : status;
  stream.delayed_error = status;
  return 0;
}

Status Streams::listen(Id id, int backlog) {
  Stream& stream = streams_[id];
  Status status = stream.delayed_error;
  if (status == 0) status = open_socket(stream, Family::Ipv4);
  if (status == 0) status = network_.listen(stream.socket, backlog);
  stream.listening = status == 0;
  update(id);
  return status;
}

Status Streams::connect(Id id, const world::Address& address) {
  Stream& stream = streams_[id];
  if (stream.connecting) return UV_EALREADY;
  if (stream.delayed_error == 0) {
    Status status = open_socket(stream, address.family);
    if (status == 0) status = network_.connect(stream.socket, address);
    const bool is_delayed = status == UV_ECONNREFUSED || (address.family == Family::Unix && status != UV_EINVAL);
    if (status < 0 && !is_delayed) return status;
    stream.delayed_error = status;
  }
  stream.connecting = stream.readable = stream.writable = true;
  if (stream.delayed_error != 0) handles_.defer(id);
  update(id);
  return 0;
}

Status Streams::set_reading(Id id, bool reading) {
  Stream& stream = streams_[id];
  if (reading && !stream.readable) return UV_ENOTCONN;
  stream.reading = reading;
  update(id);
  return 0;
}

// Source: src/stream_base.cc, StreamBase::Write. A write that ends at once has no callback.
Status Streams::write(Id id, std::span<WritePart> parts, int attached) {
  Stream& stream = streams_[id];
  if (stream.socket == kNoDescriptor) return UV_EBADF;
  if (!stream.writable) return UV_EPIPE;
  const bool is_first = stream.queued.empty() && !stream.connecting;
  if (is_first && attached == kNoDescriptor) {
    const Status status = send(stream, parts, attached);
    if (status != UV_EAGAIN) return status;
  }
  Write& write = stream.queued.emplace_back(Write{.attached = attached});
  for (WritePart& part : parts) {
    if (part.bytes.empty()) continue;
    stream.queued_bytes += part.bytes.size();
    if (part.owner == nullptr) {
      auto copy = std::make_shared<std::string>(part.bytes.begin(), part.bytes.end());
      part = {*copy, copy};
    }
    write.parts.push_back(std::move(part));
  }
  if (attached != kNoDescriptor) senders_.insert(id);
  if (is_first && attached != kNoDescriptor) send_queued(id);
  update(id);
  return kQueued;
}

// Takes what was written off `parts`. Gives EAGAIN if anything is left.
Status Streams::send(Stream& stream, std::span<WritePart> parts, int attached) {
  chunks_.clear();
  for (const WritePart& part : parts) {
    if (!part.bytes.empty()) chunks_.push_back(part.bytes);
  }
  if (chunks_.empty()) chunks_.emplace_back();
  const Status count = network_.write(stream.socket, chunks_, attached);
  if (count < 0) return count == UV_ENOBUFS ? Status{UV_EAGAIN} : count;
  auto left = static_cast<std::size_t>(count);
  for (WritePart& part : parts) {
    const std::size_t taken = std::min(left, part.bytes.size());
    part.bytes = part.bytes.subspan(taken);
    left -= taken;
    if (!part.bytes.empty()) return UV_EAGAIN;
  }
  return 0;
}

void Streams::send_queued(Id id) {
  Stream& stream = streams_[id];
  while (!stream.queued.empty()) {
    Write& write = stream.queued.front();
    const std::size_t size = size_of(write.parts);
    const Status status = send(stream, write.parts, write.attached);
    const std::size_t count = size - size_of(write.parts);
    stream.queued_bytes -= count;
    if (count > 0) write.attached = kNoDescriptor;
    if (status == UV_EAGAIN) return;
    finish_write(stream, status);
    handles_.defer(id);
  }
}

// By the time of the write, the number could be another socket's. Source: uv__try_write.
void Streams::withdraw_attachment(int socket) {
  for (const Id sender : senders_) {
    for (Write& write : streams_[sender].queued) {
      if (write.attached == socket) write.attached = kClosedDescriptor;
    }
  }
}

void Streams::finish_write(Stream& stream, Status status) {
  Write& write = stream.queued.front();
  stream.queued_bytes -= size_of(write.parts);
  write = {.status = status};
  stream.completed.splice(stream.completed.end(), stream.queued, stream.queued.begin());
}

Status Streams::shut_down(Id id) {
  Stream& stream = streams_[id];
  if (!stream.writable) return UV_ENOTCONN;
  stream.writable = false;
  stream.shutting_down = true;
  if (!stream.connecting && stream.queued.empty()) handles_.defer(id);
  update(id);
  return 0;
}

Status Streams::set_option(Id id, SocketOption option, int value) {
  Stream& stream = streams_[id];
  if (option == SocketOption::ResetOnClose && stream.shutting_down) return UV_EINVAL;
  if (stream.socket != kNoDescriptor) return network_.set_option(stream.socket, option, value);
  stream.early_options.emplace_back(option, value);
  return 0;
}

world::Result<world::Address> Streams::address(Id id, bool of_peer) {
  const Stream& stream = streams_[id];
  if (stream.delayed_error != 0) return static_cast<world::Error>(stream.delayed_error);
  if (stream.socket == kNoDescriptor) return static_cast<world::Error>(UV_EBADF);
  return network_.address(stream.socket, of_peer);
}

void Streams::set_referenced(Id id, bool referenced) {
  streams_[id].referenced = referenced;
  update(id);
}

// The socket goes at once. What was under way is cancelled in the close phase.
Streams::~Streams() {
  for (const Stream& stream : streams_) {
    if (stream.socket != kNoDescriptor) network_.close(stream.socket);
  }
}

void Streams::close(Id id) {
  Stream& stream = streams_[id];
  if (stream.socket != kNoDescriptor) {
    withdraw_attachment(stream.socket);
    network_.close(std::exchange(stream.socket, kNoDescriptor));
  }
  while (!stream.queued.empty()) finish_write(stream, UV_ECANCELED);
  handles_.close(id);
  if (has_requests(stream)) handles_.repeat(id);
}

int Streams::take_attached(Id id) { return std::exchange(streams_[id].attached, kNoDescriptor); }

StreamEvent Streams::next_event(Id id, bool is_ready, std::span<char> read_buffer) {
  Stream& stream = streams_[id];
  if (handles_.is_closing(id)) {
    const StreamEvent event = cancel(stream);
    if (has_requests(stream)) handles_.repeat(id);
    return event;
  }
  if (stream.listening) return accept(stream);
  if (!stream.service.any() && !stream.connecting) {
    const world::Readiness found = is_ready ? network_.readiness(stream.socket) : world::Readiness{.writable = true};
    stream.service = {.reads = found.readable ? kReadsPerTask : 0, .writes = found.writable};
  }
  const StreamEvent event = stream.connecting ? finish_connecting(stream) : serve(id, read_buffer);
  if (stream.service.any()) handles_.repeat(id);
  update(id);
  return event;
}

// Source: uv__stream_io. Reads come first, then the writes that have ended, then the shutdown.
StreamEvent Streams::serve(Id id, std::span<char> read_buffer) {
  Stream& stream = streams_[id];
  Service& service = stream.service;
  if (service.reads > 0 && stream.reading) {
    if (const StreamEvent event = read(stream, read_buffer); event.kind != Kind::None) return event;
  }
  service.reads = 0;
  if (std::exchange(service.writes, false)) {
    send_queued(id);
    service.completions = stream.completed.size();
    service.drains = true;
  }
  if (service.completions > 0) {
    --service.completions;
    return complete_write(stream);
  }
  if (std::exchange(service.drains, false) && stream.shutting_down && stream.queued.empty()) {
    stream.shutting_down = false;
    return {Kind::ShutDown, network_.shut_down(stream.socket)};
  }
  return {};
}

StreamEvent Streams::finish_connecting(Stream& stream) {
  const Status delayed = std::exchange(stream.delayed_error, 0);
  const Status status = delayed != 0 ? delayed : network_.take_error(stream.socket);
  stream.connecting = false;
  while (status < 0 && !stream.queued.empty()) finish_write(stream, UV_ECANCELED);
  stream.service = {.completions = stream.completed.size()};
  return {Kind::Connected, status};
}

StreamEvent Streams::accept(const Stream& stream) {
  const Status socket = network_.accept(stream.socket);
  return socket < 0 ? StreamEvent{} : StreamEvent{Kind::Accepted, socket};
}

// Source: uv__read. A buffer that is not filled means that nothing more is there.
StreamEvent Streams::read(Stream& stream, std::span<char> buffer) {
  const Status count = network_.read(stream.socket, buffer, stream.carries_descriptors ? &stream.attached : nullptr);
  if (count == UV_EAGAIN) return {};
  stream.service.reads = std::cmp_equal(count, buffer.size()) ? stream.service.reads - 1 : 0;
  if (count <= 0) stream.reading = false;
  if (count < 0) stream.readable = stream.writable = false;
  return {Kind::Read, count == 0 ? Status{UV_EOF} : count};
}

// Source: uv__stream_destroy.
StreamEvent Streams::cancel(Stream& stream) {
  if (std::exchange(stream.connecting, false)) return {Kind::Connected, UV_ECANCELED};
  if (!stream.completed.empty()) return complete_write(stream);
  if (std::exchange(stream.shutting_down, false)) return {Kind::ShutDown, UV_ECANCELED};
  return {};
}

StreamEvent Streams::complete_write(Stream& stream) {
  const Status status = stream.completed.front().status;
  stream.completed.pop_front();
  return {Kind::Written, status};
}

bool Streams::has_requests(const Stream& stream) {
  return stream.connecting || stream.shutting_down || !stream.queued.empty() || !stream.completed.empty();
}

// A request keeps the loop alive even on a stream that is not referenced. An idle stream never does.
void Streams::update(Id id) {
  Stream& stream = streams_[id];
  world::Interest interest{.reads = stream.listening || stream.reading,
                           .writes = stream.connecting || !stream.queued.empty()};
  const bool keeps_loop_alive = (stream.referenced && interest.reads) || has_requests(stream);
  handles_.set_referenced(id, keeps_loop_alive);
  interest.is_awaited = keeps_loop_alive && interest.any();
  if (stream.socket == kNoDescriptor || interest == stream.interest) return;
  stream.interest = interest;
  network_.watch(stream.socket, id, interest);
}

}  // namespace gyre::host
