#include "world/socket_address.h"

#include <net/if.h>
#include <sys/un.h>
#include <uv.h>

#include <array>
#include <cstddef>

namespace gyre::world {

Status SocketAddress::assign(const Address& address) {
  if (address.family == Family::Ipv4) {
    size = sizeof(sockaddr_in);
    return uv_ip4_addr(address.host.c_str(), address.port, std::bit_cast<sockaddr_in*>(&storage));
  }
  if (address.family == Family::Ipv6) {
    size = sizeof(sockaddr_in6);
    return uv_ip6_addr(address.host.c_str(), address.port, std::bit_cast<sockaddr_in6*>(&storage));
  }
  auto& local = *std::bit_cast<sockaddr_un*>(&storage);
  if (address.host.empty() || address.host.size() > sizeof local.sun_path) return UV_EINVAL;
  local.sun_family = AF_UNIX;
  size = offsetof(sockaddr_un, sun_path) + address.host.copy(local.sun_path, sizeof local.sun_path);
  return 0;
}

Address SocketAddress::to_address() const {
  std::array<char, INET6_ADDRSTRLEN> text{};
  if (uv_ip_name(std::bit_cast<const sockaddr*>(&storage), text.data(), text.size()) != 0) return {};
  if (storage.ss_family == AF_INET) {
    return {Family::Ipv4, text.data(), ntohs(std::bit_cast<const sockaddr_in*>(&storage)->sin_port)};
  }
  const auto& ipv6 = *std::bit_cast<const sockaddr_in6*>(&storage);
  Address address{Family::Ipv6, text.data(), ntohs(ipv6.sin6_port)};
  if (IN6_IS_ADDR_LINKLOCAL(&ipv6.sin6_addr) && if_indextoname(ipv6.sin6_scope_id, text.data()) != nullptr) {
    address.host += std::string("%") + text.data();
  }
  return address;
}

}  // namespace gyre::world
