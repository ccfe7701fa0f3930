#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <variant>
#include <vector>

namespace gyre::world {

// A negative errno value, as libuv reports it.
enum class Error : int {};  // NOLINT(performance-enum-size)

template <typename T>
using Result = std::variant<Error, T>;

// Zero, a count or a descriptor; or a negative errno value.
using Status = std::int64_t;

template <typename T>
Status status_of(const Result<T>& result) {
  const auto* error = std::get_if<Error>(&result);
  return error != nullptr ? static_cast<Status>(*error) : 0;
}

struct FileTime {
  std::int64_t seconds = 0;
  std::int64_t nanoseconds = 0;
};

struct FileStatus {
  std::uint64_t device = 0;
  std::uint64_t mode = 0;
  std::uint64_t links = 0;
  std::uint64_t user = 0;
  std::uint64_t group = 0;
  std::uint64_t special_device = 0;
  std::uint64_t block_size = 0;
  std::uint64_t inode = 0;
  std::uint64_t size = 0;
  std::uint64_t blocks = 0;
  FileTime accessed;
  FileTime modified;
  FileTime changed;
  FileTime born;
};

struct DirectoryEntry {
  std::string name;
  // As in libuv's uv_dirent_type_t.
  int type = 0;
};

// The file whose mode, owner or times are to change.
struct Subject {
  std::string path;
  // If it is not negative, the path is not used.
  int descriptor = -1;
  bool follow_link = true;
};

// The fields of statfs, in the order of Node's fs.StatFs.
using VolumeStatus = std::vector<std::uint64_t>;

struct FileChange {
  // Otherwise the content or the attributes have changed.
  bool is_rename = false;
  // An entry of the watched directory. Empty for the watched file itself.
  std::string name;

  friend bool operator==(const FileChange&, const FileChange&) = default;
};

// It may be called on any thread, and must not use the file system.
using ChangeListener = std::function<void(FileChange)>;

struct TerminalSize {
  int columns = 0;
  int rows = 0;
};

// A file system. Calls block, and may come from any thread. Flags and modes are those of POSIX.
class Files {
 public:
  Files() = default;
  Files(const Files&) = delete;
  Files& operator=(const Files&) = delete;
  virtual ~Files() = default;

  virtual Status open(const std::string& path, int flags, int mode) = 0;
  virtual Status close(int descriptor) = 0;
  // A negative position means the descriptor's own.
  virtual Status read(int descriptor, std::span<char> into, std::int64_t position) = 0;
  // Writes everything, however slowly the other end of a pipe reads.
  virtual Status write(int descriptor, std::span<const char> bytes, std::int64_t position) = 0;
  virtual Result<FileStatus> status(const std::string& path, bool follow_link) = 0;
  virtual Result<FileStatus> descriptor_status(int descriptor) = 0;
  virtual Status access(const std::string& path, int mode) = 0;
  // Sorted by name, without "." and "..".
  virtual Result<std::vector<DirectoryEntry>> list(const std::string& path) = 0;
  virtual Result<std::string> read_link(const std::string& path) = 0;
  virtual Result<std::string> real_path(const std::string& path) = 0;
  virtual Result<VolumeStatus> volume_status(const std::string& path) = 0;

  virtual Status truncate(int descriptor, std::int64_t size) = 0;
  virtual Status flush(int descriptor, bool data_only) = 0;
  virtual Status make_directory(const std::string& path, int mode) = 0;
  virtual Status remove_directory(const std::string& path) = 0;
  virtual Status unlink(const std::string& path) = 0;
  virtual Status rename(const std::string& from, const std::string& to) = 0;
  virtual Status link(const std::string& existing, const std::string& path) = 0;
  virtual Status symlink(const std::string& target, const std::string& path) = 0;
  // The flags are libuv's UV_FS_COPYFILE values.
  virtual Status copy_file(const std::string& from, const std::string& to, int flags) = 0;
  virtual Status change_mode(const Subject& file, int mode) = 0;
  // An id with all bits set leaves that one as it is.
  virtual Status change_owner(const Subject& file, std::uint32_t user, std::uint32_t group) = 0;
  // In seconds since the Unix epoch.
  virtual Status change_times(const Subject& file, double accessed, double modified) = 0;

  // Returns an id for `unwatch`, after which the listener is not called again.
  virtual Status watch(const std::string& path, ChangeListener listener) = 0;
  virtual void unwatch(Status id) = 0;

  virtual Result<std::string> working_directory() = 0;
  virtual Status change_directory(const std::string& path) = 0;
  // No value unless the descriptor is a terminal.
  virtual std::optional<TerminalSize> terminal_size(int descriptor) = 0;
};

}  // namespace gyre::world
