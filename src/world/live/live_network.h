#pragma once

#include <unordered_map>
#include <unordered_set>

#include "world/live/live_reactor.h"
#include "world/network.h"

namespace gyre::world {

// The kernel's sockets.
class LiveNetwork final : public Network {
 public:
  explicit LiveNetwork(LiveReactor& reactor) : reactor_(reactor) {}
  ~LiveNetwork() override;

  Status open(Family family) override;
  Status adopt(int descriptor) override;
  Status bind(int socket, const Address& address) override;
  Status listen(int socket, int backlog) override;
  Status accept(int socket) override;
  Status connect(int socket, const Address& address) override;
  Status take_error(int socket) override;
  Status read(int socket, std::span<char> into, int* attached) override;
  Status write(int socket, Chunks chunks, int attached) override;
  Status shut_down(int socket) override;
  void close(int socket) override;
  Status set_option(int socket, SocketOption option, int value) override;
  Result<Address> address(int socket, bool of_peer) override;
  std::string explain_refusal(const Address& address) override;
  void watch(int socket, loop::Id handle, Interest interest) override;
  Readiness readiness(int socket) override;
  Result<std::vector<std::string>> find_addresses(const NameQuery& query) override;
  Result<std::tuple<std::string, std::string>> find_names(const Address& address) override;

 private:
  LiveReactor& reactor_;
  int spare_descriptor_ = kNoDescriptor;
  std::unordered_map<int, std::string> bound_paths_;
  // Adopted pipes and terminals, which the socket calls refuse.
  std::unordered_set<int> other_kinds_;
};

}  // namespace gyre::world
