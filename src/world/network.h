#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <tuple>
#include <vector>

#include "loop/task.h"
#include "world/files.h"

namespace gyre::world {

// src/host/node/net/addresses.js mirrors these values.
enum class Family : std::uint8_t { Unix = 0, Ipv4 = 4, Ipv6 = 6 };

struct Address {
  Family family = Family::Unix;
  // An IP address or a path.
  std::string host;
  int port = 0;
};

// src/host/node/net/tcp_binding.js mirrors these values.
enum class SocketOption : std::uint8_t {
  NoDelay,
  KeepAlive,
  KeepAliveDelay,
  KeepAliveInterval,
  KeepAliveCount,
  TypeOfService,
  Ipv6Only,
  ReusePort,
  ResetOnClose,
};

struct Interest {
  bool reads = false;
  bool writes = false;
  // The program stays alive for this.
  bool is_awaited = false;

  [[nodiscard]] bool any() const { return reads || writes; }
  friend bool operator==(const Interest&, const Interest&) = default;
};

// An error or a hang-up makes a socket readable and writable too.
struct Readiness {
  bool readable = false;
  bool writable = false;
};

struct NameQuery {
  std::string name;
  // 4, 6, or 0 for both.
  int family = 0;
  // The AI_ flags of getaddrinfo.
  int hints = 0;
};

using Chunks = std::span<const std::span<const char>>;

inline constexpr int kNoDescriptor = -1;

// Stream sockets, with the calls and errors of POSIX. Nothing blocks but the two lookups, which any thread may call.
// A call that a world does not allow throws Refused.
class Network {
 public:
  Network() = default;
  Network(const Network&) = delete;
  Network& operator=(const Network&) = delete;
  virtual ~Network() = default;

  virtual Status open(Family family) = 0;
  // Lets a socket, pipe or terminal that the process was given serve as a socket.
  virtual Status adopt(int descriptor) = 0;
  // A path stays taken until the socket is closed.
  virtual Status bind(int socket, const Address& address) = 0;
  virtual Status listen(int socket, int backlog) = 0;
  virtual Status accept(int socket) = 0;
  // After a zero the socket becomes writable, and `take_error` gives the outcome.
  virtual Status connect(int socket, const Address& address) = 0;
  virtual Status take_error(int socket) = 0;
  // A Unix socket can carry a descriptor with its bytes. Without `attached`, one that arrives is dropped.
  virtual Status read(int socket, std::span<char> into, int* attached) = 0;
  virtual Status write(int socket, Chunks chunks, int attached) = 0;
  virtual Status shut_down(int socket) = 0;
  virtual void close(int socket) = 0;
  virtual Status set_option(int socket, SocketOption option, int value) = 0;
  virtual Result<Address> address(int socket, bool of_peer) = 0;
  // What a user should know of a refused connection besides its error, or nothing.
  virtual std::string explain_refusal(const Address& address) = 0;

  // Each poll reports `handle` as Ready for as long as the socket is ready for something of interest.
  virtual void watch(int socket, loop::Id handle, Interest interest) = 0;
  // What the last poll found.
  virtual Readiness readiness(int socket) = 0;

  virtual Result<std::vector<std::string>> find_addresses(const NameQuery& query) = 0;
  // The host's name and the service's.
  virtual Result<std::tuple<std::string, std::string>> find_names(const Address& address) = 0;
};

}  // namespace gyre::world
