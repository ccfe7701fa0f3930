#include "host/browser/network/memory_resources.h"

#include "host/browser/network/network.h"

namespace gyre::host {

void MemoryResources::add(const std::string& url, std::string type, std::string bytes) {
  const std::scoped_lock lock(mutex_);
  by_url_[url] = {std::move(type), std::move(bytes)};
}

void MemoryResources::remove(const std::string& url) {
  const std::scoped_lock lock(mutex_);
  by_url_.erase(url);
}

bool MemoryResources::has(const std::string& url) {
  const std::scoped_lock lock(mutex_);
  return by_url_.contains(url);
}

std::optional<std::tuple<std::string, engine::OwnedBytes>> MemoryResources::read(const std::string& url) {
  const std::scoped_lock lock(mutex_);
  const auto found = by_url_.find(url);
  if (found == by_url_.end()) return std::nullopt;
  return std::tuple(found->second.first, to_bytes(found->second.second));
}

engine::NativeModule MemoryResources::natives() {
  using engine::bind;
  static constexpr std::array kFunctions{
      bind<&MemoryResources::add>("addResource"),
      bind<&MemoryResources::remove>("removeResource"),
      bind<&MemoryResources::has>("hasResource"),
      bind<&MemoryResources::read>("readResource"),
  };
  return {"host/browser/network/memory_resources", kFunctions};
}

}  // namespace gyre::host
