#include "world/live/live_files.h"

#include <poll.h>
#include <sys/ioctl.h>
#include <sys/statfs.h>
#include <unistd.h>
#include <uv.h>

#include <array>
#include <cerrno>
#include <climits>

namespace gyre::world {
namespace {

// One of libuv's file calls, made without a loop or a callback so that it blocks.
class Call {
 public:
  template <typename Function, typename... Arguments>
  explicit Call(Function function, Arguments... arguments) {
    // Bad arguments are refused before the request has a result.
    if (const int status = function(nullptr, &request_, arguments..., nullptr); request_.result == 0) {
      request_.result = status;
    }
  }
  Call(const Call&) = delete;
  Call& operator=(const Call&) = delete;
  ~Call() { uv_fs_req_cleanup(&request_); }

  [[nodiscard]] Status status() const { return request_.result; }

  [[nodiscard]] Result<std::string> text() const {
    if (status() < 0) return error();
    return static_cast<const char*>(request_.ptr);
  }

  [[nodiscard]] Result<FileStatus> file_status() const {
    if (status() < 0) return error();
    const uv_stat_t& stat = request_.statbuf;
    const auto time = [](uv_timespec_t moment) { return FileTime{moment.tv_sec, moment.tv_nsec}; };
    return FileStatus{stat.st_dev,        stat.st_mode,       stat.st_nlink,      stat.st_uid,           stat.st_gid,
                      stat.st_rdev,       stat.st_blksize,    stat.st_ino,        stat.st_size,          stat.st_blocks,
                      time(stat.st_atim), time(stat.st_mtim), time(stat.st_ctim), time(stat.st_birthtim)};
  }

  Result<std::vector<DirectoryEntry>> entries() {
    if (status() < 0) return error();
    std::vector<DirectoryEntry> found;
    for (uv_dirent_t entry; uv_fs_scandir_next(&request_, &entry) == 0;) found.push_back({entry.name, entry.type});
    return found;
  }

 private:
  [[nodiscard]] Error error() const { return static_cast<Error>(status()); }

  uv_fs_t request_{};
};

// A standard stream may have been made non-blocking by another process.
template <typename Transfer>
Status transfer_when_ready(int descriptor, short event, Transfer transfer, uv_buf_t buffer, std::int64_t position) {
  for (;;) {
    const Status status = Call(transfer, descriptor, &buffer, 1U, position).status();
    if (status == UV_EINTR) continue;
    if (status != UV_EAGAIN || descriptor > STDERR_FILENO) return status;
    pollfd readiness{.fd = descriptor, .events = event};
    poll(&readiness, 1, -1);
  }
}

template <typename OnDescriptor, typename OnPath, typename... Arguments>
Status change(const Subject& file, OnDescriptor on_descriptor, OnPath on_path, Arguments... arguments) {
  if (file.descriptor >= 0) return Call(on_descriptor, file.descriptor, arguments...).status();
  return Call(on_path, file.path.c_str(), arguments...).status();
}

}  // namespace

Status LiveFiles::open(const std::string& path, int flags, int mode) {
  return Call(uv_fs_open, path.c_str(), flags, mode).status();
}

Status LiveFiles::close(int descriptor) { return Call(uv_fs_close, descriptor).status(); }

Status LiveFiles::read(int descriptor, std::span<char> into, std::int64_t position) {
  return transfer_when_ready(descriptor, POLLIN, uv_fs_read, {into.data(), into.size()}, position);
}

Status LiveFiles::write(int descriptor, std::span<const char> bytes, std::int64_t position) {
  if (is_captured(descriptor)) {
    output_(descriptor, {bytes.data(), bytes.size()});
    return std::ssize(bytes);
  }
  Status written = 0;
  do {
    const uv_buf_t buffer{const_cast<char*>(bytes.data()), bytes.size()};  // NOLINT(*-const-cast): libuv only reads it.
    const Status status =
        transfer_when_ready(descriptor, POLLOUT, uv_fs_write, buffer, position < 0 ? -1 : position + written);
    if (status <= 0) return written > 0 && status != UV_EPIPE ? written : status;
    written += status;
    bytes = bytes.subspan(status);
  } while (!bytes.empty());
  return written;
}

Result<FileStatus> LiveFiles::status(const std::string& path, bool follow_link) {
  return Call(follow_link ? uv_fs_stat : uv_fs_lstat, path.c_str()).file_status();
}

Result<FileStatus> LiveFiles::descriptor_status(int descriptor) { return Call(uv_fs_fstat, descriptor).file_status(); }

Status LiveFiles::access(const std::string& path, int mode) { return Call(uv_fs_access, path.c_str(), mode).status(); }

Result<std::vector<DirectoryEntry>> LiveFiles::list(const std::string& path) {
  return Call(uv_fs_scandir, path.c_str(), 0).entries();
}

Result<std::string> LiveFiles::read_link(const std::string& path) { return Call(uv_fs_readlink, path.c_str()).text(); }

Result<std::string> LiveFiles::real_path(const std::string& path) { return Call(uv_fs_realpath, path.c_str()).text(); }

Result<VolumeStatus> LiveFiles::volume_status(const std::string& path) {
  struct statfs volume{};
  if (statfs(path.c_str(), &volume) != 0) return static_cast<Error>(-errno);
  const auto fields = [](auto... field) { return VolumeStatus{static_cast<std::uint64_t>(field)...}; };
  return fields(volume.f_type, volume.f_bsize, volume.f_frsize, volume.f_blocks, volume.f_bfree, volume.f_bavail,
                volume.f_files, volume.f_ffree);
}

Status LiveFiles::truncate(int descriptor, std::int64_t size) {
  return Call(uv_fs_ftruncate, descriptor, size).status();
}

Status LiveFiles::flush(int descriptor, bool data_only) {
  return Call(data_only ? uv_fs_fdatasync : uv_fs_fsync, descriptor).status();
}

Status LiveFiles::make_directory(const std::string& path, int mode) {
  return Call(uv_fs_mkdir, path.c_str(), mode).status();
}

Status LiveFiles::remove_directory(const std::string& path) { return Call(uv_fs_rmdir, path.c_str()).status(); }

Status LiveFiles::unlink(const std::string& path) { return Call(uv_fs_unlink, path.c_str()).status(); }

Status LiveFiles::rename(const std::string& from, const std::string& to) {
  return Call(uv_fs_rename, from.c_str(), to.c_str()).status();
}

Status LiveFiles::link(const std::string& existing, const std::string& path) {
  return Call(uv_fs_link, existing.c_str(), path.c_str()).status();
}

Status LiveFiles::symlink(const std::string& target, const std::string& path) {
  return Call(uv_fs_symlink, target.c_str(), path.c_str(), 0).status();
}

Status LiveFiles::copy_file(const std::string& from, const std::string& to, int flags) {
  return Call(uv_fs_copyfile, from.c_str(), to.c_str(), flags).status();
}

Status LiveFiles::change_mode(const Subject& file, int mode) { return change(file, uv_fs_fchmod, uv_fs_chmod, mode); }

Status LiveFiles::change_owner(const Subject& file, std::uint32_t user, std::uint32_t group) {
  return change(file, uv_fs_fchown, file.follow_link ? uv_fs_chown : uv_fs_lchown, user, group);
}

Status LiveFiles::change_times(const Subject& file, double accessed, double modified) {
  return change(file, uv_fs_futime, file.follow_link ? uv_fs_utime : uv_fs_lutime, accessed, modified);
}

Status LiveFiles::watch(const std::string& path, ChangeListener listener) {
  return watcher_.add(path, std::move(listener));
}

void LiveFiles::unwatch(Status id) { watcher_.remove(id); }

Result<std::string> LiveFiles::working_directory() {
  std::array<char, PATH_MAX> path{};
  std::size_t size = path.size();
  if (const int status = uv_cwd(path.data(), &size); status < 0) return static_cast<Error>(status);
  return std::string(path.data(), size);
}

Status LiveFiles::change_directory(const std::string& path) { return uv_chdir(path.c_str()); }

std::optional<TerminalSize> LiveFiles::terminal_size(int descriptor) {
  winsize size{};
  if (is_captured(descriptor) || ioctl(descriptor, TIOCGWINSZ, &size) != 0) return std::nullopt;
  return TerminalSize{size.ws_col, size.ws_row};
}

}  // namespace gyre::world
