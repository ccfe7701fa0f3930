#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <utility>

#include "world/links/link.h"

namespace gyre::host {

// The browser process's side of the network process: it passes requests and responses, and outlasts a crash.
class NetworkRouter {
 public:
  // Who has asked: a renderer's index, or any other number.
  using Client = std::size_t;
  using Deliver = std::function<void(Client client, world::Packet response)>;

  NetworkRouter(std::function<std::unique_ptr<world::Link>()> launch, Deliver deliver)
      : launch_(std::move(launch)), deliver_(std::move(deliver)), link_(launch_()) {}

  // A client reaches the files of `site_root` only.
  void request(Client client, const std::string& site_root, world::Packet request);
  void cancel(Client client, std::uint64_t request);
  void cancel_all(Client client);
  void respond(world::Packet response);
  // The network process has ended.
  void recover();

 private:
  using Origin = std::pair<Client, std::uint64_t>;

  std::function<std::unique_ptr<world::Link>()> launch_;
  Deliver deliver_;
  std::unique_ptr<world::Link> link_;
  bool has_responded_ = false;
  std::uint64_t last_id_ = 0;
  // The open requests, under the ids that the network process knows and under their clients'.
  std::map<std::uint64_t, Origin> origins_;
  std::map<Origin, std::uint64_t> ids_;
};

}  // namespace gyre::host
