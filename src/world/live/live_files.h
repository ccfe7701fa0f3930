#pragma once

#include "world/files.h"

namespace gyre::world {

class LiveFiles final : public Files {
 public:
  Status open(const std::string& path, int flags, int mode) override;
  Status close(int descriptor) override;
  Status read(int descriptor, std::span<char> into, std::int64_t position) override;
  Status write(int descriptor, std::span<const char> bytes, std::int64_t position) override;
  Result<FileStatus> status(const std::string& path, bool follow_link) override;
  Result<FileStatus> descriptor_status(int descriptor) override;
  Status access(const std::string& path, int mode) override;
  Result<std::vector<DirectoryEntry>> list(const std::string& path) override;
  Result<std::string> read_link(const std::string& path) override;
  Result<std::string> real_path(const std::string& path) override;
  Result<std::string> working_directory() override;
  Status change_directory(const std::string& path) override;
  std::optional<TerminalSize> terminal_size(int descriptor) override;
};

}  // namespace gyre::world
