#include "host/browser/network/site.h"

#include <fcntl.h>
#include <sys/stat.h>

#include <array>

namespace gyre::host {

world::Result<std::string> read_to_end(world::Files& files, int descriptor) {
  std::string content;
  std::array<char, 65'536> buffer{};
  for (;;) {
    const world::Status count = files.read(descriptor, buffer, -1);
    if (count < 0) return static_cast<world::Error>(count);
    if (count == 0) return content;
    content.append(buffer.data(), count);
  }
}

Site::Site(world::Files& files, std::string root) : files_(files), root_(std::move(root)) {
  if (!root_.ends_with('/')) root_ += '/';
}

std::optional<std::string> Site::read(const std::string& path) const {
  const std::optional<std::string> real_path = locate(path);
  const world::Status descriptor = real_path ? files_.open(*real_path, O_RDONLY | O_NOFOLLOW, 0) : -1;
  if (descriptor < 0) return std::nullopt;
  world::Result<std::string> result = read_to_end(files_, static_cast<int>(descriptor));
  files_.close(static_cast<int>(descriptor));
  auto* content = std::get_if<std::string>(&result);
  return content != nullptr ? std::optional(std::move(*content)) : std::nullopt;
}

std::optional<std::string> Site::locate(const std::string& path) const {
  if (path.find('\0') != std::string::npos) return std::nullopt;
  const world::Result<std::string> resolved = files_.real_path(root_ + path);
  const auto* real_path = std::get_if<std::string>(&resolved);
  if (real_path == nullptr || !real_path->starts_with(root_)) return std::nullopt;
  const world::Result<world::FileStatus> result = files_.status(*real_path, false);
  const auto* status = std::get_if<world::FileStatus>(&result);
  return status != nullptr && S_ISREG(status->mode) ? std::optional(*real_path) : std::nullopt;
}

}  // namespace gyre::host
