#include "host/browser/network/network.h"

#include <algorithm>

namespace gyre::host {
namespace {

using engine::bind;
using Kind = world::HttpEvent::Kind;

}  // namespace

engine::OwnedBytes to_bytes(std::string_view text) {
  engine::OwnedBytes bytes{std::make_unique_for_overwrite<char[]>(text.size()), text.size()};  // NOLINT(*-c-arrays)
  std::ranges::copy(text, bytes.data.get());
  return bytes;
}

const Site& Network::site() const {
  if (!site_) throw engine::ScriptError{.message = "Only the network process reads a tab's site"};
  return *site_;
}

std::optional<engine::OwnedBytes> Network::read_site_file(const std::string& path) const {
  const std::optional<std::string> content = site().read(path);
  return content ? std::optional(to_bytes(*content)) : std::nullopt;
}

std::uint64_t Network::start(std::string method, std::string url, std::vector<std::string> headers,
                             std::optional<std::string> body) {
  const std::uint64_t request = ++requests_started_;
  open_requests_.insert(request);
  http_.start({request, std::move(method), std::move(url), std::move(headers), std::move(body)});
  return request;
}

void Network::cancel(std::uint64_t request) {
  if (open_requests_.erase(request) > 0) http_.cancel(request);
}

std::vector<Network::Event> Network::take_events(bool blocks) {
  std::vector<Event> events;
  for (const auto& [request, kind, bytes] : http_.take_events(blocks && is_busy())) {
    if (!open_requests_.contains(request)) continue;
    if (kind == Kind::End || kind == Kind::Failure) open_requests_.erase(request);
    events.emplace_back(request, kind, to_bytes(bytes));
  }
  return events;
}

engine::NativeModule Network::natives() {
  static constexpr std::array kFunctions{
      bind<&Network::has_site>("hasSite"),
      bind<&Network::find_site_file>("findSiteFile"),
      bind<&Network::read_site_file>("readSiteFile"),
      bind<&Network::start>("startRequest"),
      bind<&Network::cancel>("cancelRequest"),
      bind<&Network::take_events>("takeEvents"),
  };
  return {"host/browser/network/network", kFunctions};
}

}  // namespace gyre::host
