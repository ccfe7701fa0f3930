#pragma once

#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <tuple>

#include "engine/binding.h"

namespace gyre::host {

// What blob: URLs name, and the script that an empty page runs. A page shares these with its workers.
class MemoryResources {
 public:
  static engine::NativeModule natives();

 private:
  void add(const std::string& url, std::string type, std::string bytes);
  void remove(const std::string& url);
  bool has(const std::string& url);
  std::optional<std::tuple<std::string, engine::OwnedBytes>> read(const std::string& url);

  std::mutex mutex_;
  std::map<std::string, std::pair<std::string, std::string>> by_url_;
};

}  // namespace gyre::host
