#pragma once

#include <cstdint>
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
  virtual Result<std::string> working_directory() = 0;
  virtual Status change_directory(const std::string& path) = 0;
  // No value unless the descriptor is a terminal.
  virtual std::optional<TerminalSize> terminal_size(int descriptor) = 0;
};

}  // namespace gyre::world
