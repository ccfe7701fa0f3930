// Host names and IP addresses.

#include <uv.h>

#include "host/node/net/natives.h"
#include "host/node/scheduling/scheduler.h"
#include "world/refused.h"

namespace gyre::host {
namespace {

using engine::bind;
using world::Family;
using world::Network;

// A lookup that the world refuses gives the message.
template <typename Lookup>
loop::Id look_up(Scheduler& scheduler, Lookup lookup) {
  return scheduler.start_request([lookup]() -> std::variant<std::string, std::invoke_result_t<Lookup>> {
    try {
      return lookup();
    } catch (const world::Refused& refusal) {
      return refusal.what();
    }
  });
}

loop::Id find_addresses(Scheduler& scheduler, Network& network, std::string name, int family, int hints) {
  return look_up(scheduler, [=, &network] { return network.find_addresses({name, family, hints}); });
}

loop::Id find_names(Scheduler& scheduler, Network& network, Family family, std::string host, int port) {
  return look_up(scheduler, [=, &network] { return network.find_names({family, host, port}); });
}

// The canonical text and the bytes.
std::optional<std::tuple<std::string, std::vector<std::uint8_t>>> parse_address(Family family,
                                                                                const std::string& text) {
  const int domain = family == Family::Ipv4 ? AF_INET : AF_INET6;
  std::vector<std::uint8_t> bytes(family == Family::Ipv4 ? sizeof(in_addr) : sizeof(in6_addr));
  if (uv_inet_pton(domain, text.c_str(), bytes.data()) != 0) return std::nullopt;
  std::array<char, INET6_ADDRSTRLEN> canonical{};
  uv_inet_ntop(domain, bytes.data(), canonical.data(), canonical.size());
  return std::tuple(std::string(canonical.data()), std::move(bytes));
}

constexpr std::array kFunctions{
    bind<&find_addresses>("findAddresses"),
    bind<&find_names>("findNames"),
    bind<&parse_address>("parseAddress"),
};

}  // namespace

engine::NativeModule name_natives() { return {"host/node/net/names", kFunctions}; }

}  // namespace gyre::host
