#pragma once

#include <optional>
#include <string>

#include "world/files.h"

namespace gyre::host {

world::Result<std::string> read_to_end(world::Files& files, int descriptor);

// The files that a page may read: regular ones whose real path is inside one folder.
class Site {
 public:
  // `root` is a real path.
  Site(world::Files& files, std::string root);

  // Paths count from the root.
  [[nodiscard]] bool has_file(const std::string& path) const { return locate(path).has_value(); }
  // The path itself if it is a file's, and otherwise that of the index which it would have as a folder.
  [[nodiscard]] std::string find(const std::string& path) const { return has_file(path) ? path : path + "/index.html"; }
  [[nodiscard]] std::optional<std::string> read(const std::string& path) const;

 private:
  [[nodiscard]] std::optional<std::string> locate(const std::string& path) const;

  world::Files& files_;
  std::string root_;
};

}  // namespace gyre::host
