#pragma once

#include <sys/socket.h>

#include <bit>

#include "world/network.h"

namespace gyre::world {

// An Address as the kernel takes it.
struct SocketAddress {
  sockaddr_storage storage{};
  socklen_t size = sizeof storage;

  Status assign(const Address& address);
  // An IP address is in its canonical form.
  [[nodiscard]] Address to_address() const;
  sockaddr* get() { return std::bit_cast<sockaddr*>(&storage); }
};

}  // namespace gyre::world
