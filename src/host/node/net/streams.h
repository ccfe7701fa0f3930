#pragma once

#include <cstddef>
#include <cstdint>
#include <list>
#include <memory>
#include <optional>
#include <set>
#include <span>
#include <vector>

#include "loop/handles.h"
#include "world/network.h"

namespace gyre::host {

// Bytes to be written, with whatever keeps them valid.
struct WritePart {
  std::span<const char> bytes;
  std::shared_ptr<void> owner;
};

// One callback for the glue to make. stream_handle.js mirrors the kinds.
struct StreamEvent {
  enum class Kind : std::uint8_t { None, Read, Written, Connected, Accepted, ShutDown };

  Kind kind = Kind::None;
  // A byte count, a descriptor or zero; or an error.
  world::Status value = 0;
};

// Decides when the callbacks of sockets, pipes and terminals run, in either world. A stream's id is its handle's.
// Source: libuv src/unix/stream.c, tcp.c and pipe.c.
class Streams {
 public:
  using Status = world::Status;
  // What a write returns if a Written event will follow.
  static constexpr Status kQueued = 1;

  Streams(loop::Handles& handles, world::Network& network) : handles_(handles), network_(network) {}
  Streams(const Streams&) = delete;
  Streams& operator=(const Streams&) = delete;
  ~Streams();

  loop::Id create(bool carries_descriptors);
  // Takes over a socket of the Network.
  void attach(loop::Id id, int socket);
  Status bind(loop::Id id, const world::Address& address, bool is_ipv6_only, bool shares_port);
  Status listen(loop::Id id, int backlog);
  Status connect(loop::Id id, const world::Address& address);
  Status set_reading(loop::Id id, bool reading);
  // What cannot be written at once is copied, unless it has an owner.
  Status write(loop::Id id, std::span<WritePart> parts, int attached);
  Status shut_down(loop::Id id);
  Status set_option(loop::Id id, world::SocketOption option, int value);
  world::Result<world::Address> address(loop::Id id, bool of_peer);
  void set_referenced(loop::Id id, bool referenced);
  void close(loop::Id id);

  // Gives the one callback of a Ready or Deferred task, and has the task repeated if another may follow.
  StreamEvent next_event(loop::Id id, bool is_ready, std::span<char> read_buffer);

  [[nodiscard]] int descriptor(loop::Id id) const { return streams_[id].socket; }
  [[nodiscard]] std::size_t queued_bytes(loop::Id id) const { return streams_[id].queued_bytes; }
  // The descriptor that came with the last read, if any.
  int take_attached(loop::Id id);

 private:
  struct Write {
    std::vector<WritePart> parts;
    int attached = world::kNoDescriptor;
    Status status = 0;
  };

  // What is left of serving one task.
  struct Service {
    int reads = 0;
    bool writes = false;
    std::size_t completions = 0;
    bool drains = false;

    [[nodiscard]] bool any() const { return reads > 0 || writes || completions > 0 || drains; }
  };

  struct Stream {
    int socket = world::kNoDescriptor;
    bool carries_descriptors = false;
    int attached = world::kNoDescriptor;
    bool referenced = true;
    bool readable = false;
    bool writable = false;
    bool listening = false;
    bool connecting = false;
    bool reading = false;
    bool shutting_down = false;
    // Known at once, and reported by a later call or callback.
    Status delayed_error = 0;
    std::vector<std::pair<world::SocketOption, int>> early_options;
    std::list<Write> queued;
    std::list<Write> completed;
    std::size_t queued_bytes = 0;
    world::Interest interest;
    Service service;
  };

  Status open_socket(Stream& stream, world::Family family);
  Status send(Stream& stream, std::span<WritePart> parts, int attached);
  void send_queued(loop::Id id);
  void withdraw_attachment(int socket);
  static void finish_write(Stream& stream, Status status);
  StreamEvent serve(loop::Id id, std::span<char> read_buffer);
  StreamEvent finish_connecting(Stream& stream);
  StreamEvent accept(const Stream& stream);
  StreamEvent read(Stream& stream, std::span<char> buffer);
  static StreamEvent cancel(Stream& stream);
  static StreamEvent complete_write(Stream& stream);
  static bool has_requests(const Stream& stream);
  void update(loop::Id id);

  loop::Handles& handles_;
  world::Network& network_;
  std::vector<Stream> streams_;
  // The streams that have ever queued a descriptor.
  std::set<loop::Id> senders_;
  std::vector<std::span<const char>> chunks_;
};

}  // namespace gyre::host
