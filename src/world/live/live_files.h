#pragma once

#include "world/files.h"
#include "world/live/file_watcher.h"

namespace gyre::world {

// Takes each write to standard output or error, on the writer's thread.
using OutputSink = std::function<void(int descriptor, std::string_view bytes)>;

class LiveFiles final : public Files {
 public:
  // With a sink, nothing reaches the real standard output and error, and neither is a terminal.
  explicit LiveFiles(OutputSink output = nullptr) : output_(std::move(output)) {}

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
  Result<VolumeStatus> volume_status(const std::string& path) override;
  Status truncate(int descriptor, std::int64_t size) override;
  Status flush(int descriptor, bool data_only) override;
  Status make_directory(const std::string& path, int mode) override;
  Status remove_directory(const std::string& path) override;
  Status unlink(const std::string& path) override;
  Status rename(const std::string& from, const std::string& to) override;
  Status link(const std::string& existing, const std::string& path) override;
  Status symlink(const std::string& target, const std::string& path) override;
  Status copy_file(const std::string& from, const std::string& to, int flags) override;
  Status change_mode(const Subject& file, int mode) override;
  Status change_owner(const Subject& file, std::uint32_t user, std::uint32_t group) override;
  Status change_times(const Subject& file, double accessed, double modified) override;
  Status watch(const std::string& path, ChangeListener listener) override;
  void unwatch(Status id) override;
  Result<std::string> working_directory() override;
  Status change_directory(const std::string& path) override;
  std::optional<TerminalSize> terminal_size(int descriptor) override;

 private:
  [[nodiscard]] bool is_captured(int descriptor) const { return output_ && (descriptor == 1 || descriptor == 2); }

  OutputSink output_;
  FileWatcher watcher_;
};

}  // namespace gyre::world
