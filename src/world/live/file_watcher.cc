#include "world/live/file_watcher.h"

#include <poll.h>
#include <sys/eventfd.h>
#include <sys/inotify.h>
#include <unistd.h>

#include <array>
#include <bit>
#include <cerrno>

namespace gyre::world {
namespace {

// Source: libuv src/unix/linux.c, uv_fs_event_start and uv__inotify_read.
constexpr std::uint32_t kEdits = IN_ATTRIB | IN_MODIFY;
constexpr std::uint32_t kEvents = kEdits | IN_CREATE | IN_DELETE | IN_DELETE_SELF | IN_MOVE | IN_MOVE_SELF;

}  // namespace

FileWatcher::~FileWatcher() {
  if (!thread_.joinable()) return;
  eventfd_write(stop_signal_, 1);
  thread_.join();
  close(inotify_);
  close(stop_signal_);
}

Status FileWatcher::add(const std::string& path, ChangeListener listener) {
  const std::scoped_lock lock(mutex_);
  if (const Status status = start(); status < 0) return status;
  const int file = inotify_add_watch(inotify_, path.c_str(), kEvents);
  if (file < 0) return -errno;
  listeners_[file][next_id_] = std::move(listener);
  watched_files_[next_id_] = file;
  return next_id_++;
}

void FileWatcher::remove(Status id) {
  const std::scoped_lock lock(mutex_);
  const int file = watched_files_.at(id);
  watched_files_.erase(id);
  listeners_[file].erase(id);
  if (!listeners_[file].empty()) return;
  listeners_.erase(file);
  inotify_rm_watch(inotify_, file);
}

Status FileWatcher::start() {
  if (thread_.joinable()) return 0;
  if (inotify_ < 0) inotify_ = inotify_init1(IN_CLOEXEC | IN_NONBLOCK);
  if (inotify_ < 0) return -errno;
  stop_signal_ = eventfd(0, EFD_CLOEXEC);
  if (stop_signal_ < 0) return -errno;
  thread_ = std::thread([this] {
    std::array<pollfd, 2> awaited{{{.fd = inotify_, .events = POLLIN}, {.fd = stop_signal_, .events = POLLIN}}};
    while (poll(awaited.data(), awaited.size(), -1) < 0 || awaited[1].revents == 0) report_changes();
  });
  return 0;
}

void FileWatcher::report_changes() {
  alignas(inotify_event) std::array<char, 4096> buffer{};
  const ssize_t size = read(inotify_, buffer.data(), buffer.size());
  const std::scoped_lock lock(mutex_);
  for (ssize_t offset = 0; offset < size;) {
    const auto* event = std::bit_cast<const inotify_event*>(&buffer.at(offset));
    offset += static_cast<ssize_t>(sizeof(inotify_event) + event->len);
    const auto found = listeners_.find(event->wd);
    if (found == listeners_.end()) continue;
    for (const auto& [id, listener] : found->second) {
      listener({(event->mask & ~kEdits) != 0, event->len > 0 ? event->name : ""});
    }
  }
}

}  // namespace gyre::world
