#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <tuple>
#include <unordered_set>
#include <vector>

#include "engine/binding.h"
#include "host/browser/network/site.h"
#include "world/http/http_client.h"

namespace gyre::host {

engine::OwnedBytes to_bytes(std::string_view text);

// Where a page's responses come from: its site, or other servers.
class Network {
 public:
  // A tab has no `site` to read by itself: `http` serves that too.
  Network(std::optional<Site> site, world::HttpClient& http) : site_(std::move(site)), http_(http) {}

  // Whether the client will wake the loop.
  [[nodiscard]] bool is_busy() const { return !open_requests_.empty(); }
  [[nodiscard]] bool keeps_real_time() const { return http_.keeps_real_time(); }

  static engine::NativeModule natives();

 private:
  using Event = std::tuple<std::uint64_t, world::HttpEvent::Kind, engine::OwnedBytes>;

  [[nodiscard]] bool has_site() const { return site_.has_value(); }
  [[nodiscard]] const Site& site() const;
  [[nodiscard]] std::string find_site_file(const std::string& path) const { return site().find(path); }
  [[nodiscard]] std::optional<engine::OwnedBytes> read_site_file(const std::string& path) const;
  std::uint64_t start(std::string method, std::string url, std::vector<std::string> headers,
                      std::optional<std::string> body);
  void cancel(std::uint64_t request);
  std::vector<Event> take_events(bool blocks);

  std::optional<Site> site_;
  world::HttpClient& http_;
  std::uint64_t requests_started_ = 0;
  std::unordered_set<std::uint64_t> open_requests_;
};

}  // namespace gyre::host
