#pragma once

#include <map>
#include <memory>
#include <unordered_map>

#include "loop/clock.h"
#include "world/files.h"
#include "world/simulated/overlay_tree.h"

namespace gyre::world {

// Reads through to another file system, and keeps every change in memory. Results and errors are those of Linux.
// Only the descriptors that the process inherited, terminals, named pipes and /dev/null and its kin are really written.
// One thread at a time may use it.
class OverlayFiles final : public Files {
 public:
  // Past `size_limit` bytes, a change fails with ENOSPC. `clock` gives the timestamps.
  OverlayFiles(std::unique_ptr<Files> disk, loop::Clock& clock, std::uint64_t size_limit);
  ~OverlayFiles() override;

  // The paths that differ from the disk, in order. A new directory stands for all that it holds.
  [[nodiscard]] std::vector<std::string> changed_paths() const { return tree_.changed_paths(); }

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
  struct OpenFile {
    InodePointer inode;
    int flags = 0;
    std::int64_t position = 0;
  };

  Status open_inode(const InodePointer& inode, int flags, bool is_new);
  Status open_special(Inode& inode, int flags);
  Status copy_content(int source, int target);
  OpenFile* find_open(int descriptor);
  FileContent& edit_content(const InodePointer& inode);
  InodePointer find_subject(const Subject& file);

  std::unique_ptr<Files> disk_;
  OverlayTree tree_;
  // Each key is a real descriptor, so that its number is taken. It is read-only unless the file is special.
  std::unordered_map<int, OpenFile> open_files_;
};

}  // namespace gyre::world
