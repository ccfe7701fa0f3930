#pragma once

#include <cstddef>
#include <deque>
#include <memory>
#include <string>

#include "world/network.h"

namespace gyre::world {

// One end of a connection in memory, or a listener. It follows Linux, down to which call reports which error.
class MemorySocket {
 public:
  // Told whenever a socket may have become ready.
  class Listener {
   public:
    Listener() = default;
    Listener(const Listener&) = delete;
    Listener& operator=(const Listener&) = delete;
    virtual ~Listener() = default;
    virtual void socket_changed(MemorySocket& socket) = 0;
  };

  // How much may be written and not yet read.
  static constexpr std::size_t kTcpCapacity = std::size_t{2} << 20U;
  static constexpr std::size_t kUnixCapacity = std::size_t{208} << 10U;

  MemorySocket(Listener& listener, Family family) : local{family}, listener_(listener) {}
  MemorySocket(const MemorySocket&) = delete;
  MemorySocket& operator=(const MemorySocket&) = delete;
  // Closes the connection, and resets those that were never accepted.
  ~MemorySocket();

  Status listen();
  // Returns the other end, which waits in `server` to be accepted.
  MemorySocket& connect_to(MemorySocket& server);
  void fail_to_connect(Status error);
  std::unique_ptr<MemorySocket> accept();
  Status read(std::span<char> into);
  Status write(Chunks chunks);
  Status shut_down();
  Status take_error();

  // As from epoll: only what is asked for, unless the connection is over.
  [[nodiscard]] Readiness readiness(Interest interest) const;
  [[nodiscard]] bool is_fresh() const { return state_ == State::Fresh; }
  [[nodiscard]] bool is_listening() const { return state_ == State::Listening; }
  [[nodiscard]] bool is_connected() const { return state_ == State::Connected; }

  Address local;
  Address remote;
  bool resets_on_close = false;
  int descriptor = kNoDescriptor;

 private:
  enum class State : std::uint8_t { Fresh, Listening, Connected, Finished };

  [[nodiscard]] bool is_unix() const { return local.family == Family::Unix; }
  [[nodiscard]] std::size_t capacity() const { return is_unix() ? kUnixCapacity : kTcpCapacity; }
  [[nodiscard]] std::size_t unread() const { return received_.size() - read_offset_; }
  void receive_end();
  void receive_reset();

  Listener& listener_;
  State state_ = State::Fresh;
  MemorySocket* peer_ = nullptr;
  std::deque<std::unique_ptr<MemorySocket>> unaccepted_;
  std::string received_;
  std::size_t read_offset_ = 0;
  Status error_ = 0;
  bool received_end_ = false;
  bool sent_end_ = false;
};

}  // namespace gyre::world
