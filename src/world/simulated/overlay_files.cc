// Where several errors apply, the order of the checks decides. Source: Linux fs/namei.c and fs/open.c.

#include "world/simulated/overlay_files.h"

#include <fcntl.h>
#include <linux/major.h>
#include <sys/sysmacros.h>
#include <unistd.h>
#include <uv.h>

#include <algorithm>
#include <climits>
#include <cmath>
#include <limits>

namespace gyre::world {
namespace {

constexpr std::uint64_t kPermissionBits = 07777;
constexpr std::uint32_t kUnchangedId = std::numeric_limits<std::uint32_t>::max();
// As on ext4.
constexpr std::int64_t kLargestFile = std::int64_t{1} << 44U;

template <typename Operation>
auto attempt(Operation operation) {
  using Value = std::invoke_result_t<Operation>;
  if constexpr (std::is_class_v<Value>) {
    try {
      return Result<Value>(operation());
    } catch (const FileFailure& failure) {
      return Result<Value>(static_cast<Error>(-failure.error_number));
    }
  } else {
    try {
      if constexpr (std::is_void_v<Value>) {
        operation();
        return Status{0};
      } else {
        return Status{operation()};
      }
    } catch (const FileFailure& failure) {
      return Status{-failure.error_number};
    }
  }
}

bool reads(int flags) { return (flags & O_ACCMODE) != O_WRONLY; }
bool writes(int flags) { return (flags & O_ACCMODE) != O_RDONLY; }

// Whether what is written to it is stored nowhere. Source: Linux Documentation/admin-guide/devices.txt.
bool is_harmless_to_write(const FileStatus& file) {
  if (!S_ISCHR(file.mode)) return !S_ISBLK(file.mode);
  constexpr std::array<unsigned, 5> kNullZeroFullAndRandom{3, 5, 7, 8, 9};
  const unsigned driver = major(file.special_device);
  if (driver == MEM_MAJOR) return std::ranges::count(kNullZeroFullAndRandom, minor(file.special_device)) > 0;
  return driver == TTY_MAJOR || driver == TTYAUX_MAJOR ||
         (driver >= UNIX98_PTY_SLAVE_MAJOR && driver < UNIX98_PTY_SLAVE_MAJOR + UNIX98_PTY_MAJOR_COUNT);
}

FileStatus current_status(const Inode& inode) {
  FileStatus status = inode.status;
  if (inode.content) {
    status.size = inode.content->size();
    status.blocks = (status.size + kPageSize - 1) / kPageSize * (kPageSize / S_BLKSIZE);
  }
  return status;
}

// libuv keeps whole microseconds.
FileTime file_time(double seconds) {
  const double whole = std::floor(std::clamp(seconds, -1e18, 1e18));
  return {static_cast<std::int64_t>(whole),
          static_cast<std::int64_t>(std::fmod(seconds - whole, 1) * 1e9) / 1000 * 1000};
}

// For a name that is about to be made.
Place vacant(Place place, bool may_end_in_slash) {
  fail_if(place.inode != nullptr, EEXIST);
  fail_if(place.has_trailing_slash && !may_end_in_slash, ENOENT);
  return place;
}

bool is_within(const Inode* inode, const InodePointer& ancestor) {
  while (inode != nullptr && inode != ancestor.get()) inode = inode->parent.get();
  return inode != nullptr;
}

FileContent::Original original_behind(Files& disk, int descriptor) {
  return [&disk, descriptor](std::span<char> into, std::int64_t offset) { return disk.read(descriptor, into, offset); };
}

}  // namespace

OverlayFiles::OverlayFiles(std::unique_ptr<Files> disk, loop::Clock& clock, std::uint64_t size_limit)
    : disk_(std::move(disk)), tree_(*disk_, clock, size_limit, [this](int descriptor) {
        const OpenFile* file = find_open(descriptor);
        return file != nullptr ? file->inode : nullptr;
      }) {}

OverlayFiles::~OverlayFiles() {
  for (const auto& [descriptor, file] : open_files_) disk_->close(descriptor);
}

OverlayFiles::OpenFile* OverlayFiles::find_open(int descriptor) {
  const auto found = open_files_.find(descriptor);
  return found != open_files_.end() ? &found->second : nullptr;
}

Status OverlayFiles::open(const std::string& path, int flags, int mode) {
  return attempt([&] {
    fail_if((flags & O_TMPFILE) == O_TMPFILE, EOPNOTSUPP);
    const bool follows_link = (flags & O_NOFOLLOW) == 0;
    if ((flags & O_CREAT) == 0) return open_inode(tree_.find(path, follows_link), flags, false);

    fail_if((flags & O_DIRECTORY) != 0, EINVAL);
    const bool must_be_new = (flags & O_EXCL) != 0;
    const Place place = tree_.locate(path, follows_link && !must_be_new && !path.ends_with('/'));
    fail_if(place.is_entry() && place.has_trailing_slash, EISDIR);
    if (!place.inode) return open_inode(tree_.create(place, S_IFREG | (mode & kPermissionBits)), flags, true);
    fail_if(must_be_new, EEXIST);
    fail_if(place.inode->is_directory(), EISDIR);
    return open_inode(place.inode, flags, false);
  });
}

Status OverlayFiles::open_inode(const InodePointer& inode, int flags, bool is_new) {
  const bool truncates = (flags & O_TRUNC) != 0;
  fail_if((flags & O_DIRECTORY) != 0 && !inode->is_directory(), ENOTDIR);
  fail_if(inode->is_link(), ELOOP);
  fail_if(inode->is_directory() && (writes(flags) || truncates), EISDIR);
  if (!is_new) tree_.require_access(*inode, (reads(flags) ? R_OK : 0) | (writes(flags) || truncates ? W_OK : 0));

  Status descriptor = -ENOENT;
  if (inode->is_special()) {
    descriptor = or_fail(open_special(*inode, flags));
  } else if (!inode->disk_path.empty()) {
    descriptor = disk_->open(inode->disk_path, O_RDONLY, 0);
    if (!inode->is_changed && reads(flags)) or_fail(descriptor);
  }
  if (descriptor < 0) descriptor = or_fail(disk_->open("/dev/null", O_RDONLY, 0));
  open_files_[static_cast<int>(descriptor)] = {inode, flags};
  if (truncates && !is_new && !inode->is_special()) edit_content(inode).resize(0);
  return descriptor;
}

Status OverlayFiles::open_special(Inode& inode, int flags) {
  fail_if(writes(flags) && !inode.is_output && !is_harmless_to_write(inode.status), EROFS);
  return disk_->open(inode.disk_path, flags & ~(O_CREAT | O_EXCL | O_NOFOLLOW), 0);
}

FileContent& OverlayFiles::edit_content(const InodePointer& inode) {
  tree_.edit(inode, true);
  return inode->content ? *inode->content : inode->content.emplace(tree_.quota(), inode->status.size);
}

Status OverlayFiles::close(int descriptor) {
  open_files_.erase(descriptor);
  return disk_->close(descriptor);
}

Status OverlayFiles::read(int descriptor, std::span<char> into, std::int64_t position) {
  OpenFile* file = find_open(descriptor);
  if (file == nullptr || file->inode->is_special()) return disk_->read(descriptor, into, position);
  if (!reads(file->flags)) return -EBADF;
  if (file->inode->is_directory()) return -EISDIR;
  const std::int64_t offset = position < 0 ? file->position : position;
  const auto& content = file->inode->content;
  const Status count = content ? content->read(into, offset, original_behind(*disk_, descriptor))
                               : disk_->read(descriptor, into, offset);
  if (position < 0 && count > 0) file->position += count;
  return count;
}

Status OverlayFiles::write(int descriptor, std::span<const char> bytes, std::int64_t position) {
  OpenFile* file = find_open(descriptor);
  if (file == nullptr || file->inode->is_special()) return disk_->write(descriptor, bytes, position);
  if (!writes(file->flags)) return -EBADF;
  if (bytes.empty()) return 0;
  if (position >= kLargestFile) return -EFBIG;
  FileContent& content = edit_content(file->inode);
  std::int64_t offset = position < 0 ? file->position : position;
  if ((file->flags & O_APPEND) != 0) offset = static_cast<std::int64_t>(content.size());
  const Status count = content.write(bytes, offset, original_behind(*disk_, descriptor));
  if (position < 0 && count > 0) file->position = offset + count;
  return count;
}

Status OverlayFiles::truncate(int descriptor, std::int64_t size) {
  const OpenFile* file = find_open(descriptor);
  if (file == nullptr || file->inode->is_special()) return disk_->truncate(descriptor, size);
  if (size < 0 || !writes(file->flags)) return -EINVAL;
  if (size >= kLargestFile) return -EFBIG;
  edit_content(file->inode).resize(size);
  return 0;
}

Status OverlayFiles::flush(int descriptor, bool data_only) {
  const OpenFile* file = find_open(descriptor);
  return file == nullptr || file->inode->is_special() ? disk_->flush(descriptor, data_only) : 0;
}

Result<FileStatus> OverlayFiles::status(const std::string& path, bool follow_link) {
  return attempt([&] { return current_status(*tree_.find(path, follow_link)); });
}

Result<FileStatus> OverlayFiles::descriptor_status(int descriptor) {
  const OpenFile* file = find_open(descriptor);
  if (file == nullptr || !file->inode->is_changed) return disk_->descriptor_status(descriptor);
  return current_status(*file->inode);
}

Status OverlayFiles::access(const std::string& path, int mode) {
  return attempt([&] { tree_.require_access(*tree_.find(path, true), mode); });
}

Result<std::vector<DirectoryEntry>> OverlayFiles::list(const std::string& path) {
  return attempt([&] {
    const InodePointer directory = tree_.find(path, true);
    fail_if(!directory->is_directory(), ENOTDIR);
    if (directory->is_changed) tree_.require_access(*directory, R_OK);
    return tree_.list(*directory);
  });
}

Result<std::string> OverlayFiles::read_link(const std::string& path) {
  return attempt([&] {
    const InodePointer link = tree_.find(path, false);
    fail_if(!link->is_link(), EINVAL);
    return tree_.link_target(*link);
  });
}

Result<std::string> OverlayFiles::real_path(const std::string& path) {
  return attempt([&] {
    if (!path.starts_with('/')) or_fail(working_directory());
    const InodePointer inode = tree_.find(path, true);
    return inode->parent ? OverlayTree::path_of(inode.get()) : or_fail(disk_->real_path(inode->disk_path));
  });
}

Result<VolumeStatus> OverlayFiles::volume_status(const std::string& path) {
  return attempt([&] {
    InodePointer inode = tree_.find(path, true);
    while (inode->disk_path.empty()) inode = inode->parent;
    return or_fail(disk_->volume_status(inode->disk_path));
  });
}

Status OverlayFiles::make_directory(const std::string& path, int mode) {
  return attempt(
      [&] { tree_.create(vacant(tree_.locate(path, false), true), S_IFDIR | (mode & (ACCESSPERMS | S_ISVTX))); });
}

Status OverlayFiles::remove_directory(const std::string& path) {
  return attempt([&] {
    const Place place = tree_.locate(path, false);
    fail_if(place.name == "..", ENOTEMPTY);
    fail_if(place.name == ".", EINVAL);
    fail_if(place.name.empty(), EBUSY);
    fail_if(!place.inode, ENOENT);
    tree_.require_removable(place);
    fail_if(!place.inode->is_directory(), ENOTDIR);
    fail_if(!tree_.list(*place.inode).empty(), ENOTEMPTY);
    tree_.remove_link(place);
  });
}

Status OverlayFiles::unlink(const std::string& path) {
  return attempt([&] {
    const Place place = tree_.locate(path, false);
    fail_if(!place.is_entry(), EISDIR);
    fail_if(!place.inode, ENOENT);
    fail_if(place.has_trailing_slash, place.inode->is_directory() ? EISDIR : ENOTDIR);
    tree_.require_removable(place);
    fail_if(place.inode->is_directory(), EISDIR);
    tree_.remove_link(place);
  });
}

Status OverlayFiles::rename(const std::string& from, const std::string& to) {
  return attempt([&] {
    const Place source = tree_.locate(from, false);
    const Place target = tree_.locate(to, false);
    fail_if(source.directory->status.device != target.directory->status.device, EXDEV);
    fail_if(!source.is_entry() || !target.is_entry(), EBUSY);
    fail_if(!source.inode || target.directory->status.links == 0, ENOENT);
    const bool is_directory = source.inode->is_directory();
    fail_if(is_within(target.directory.get(), source.inode), EINVAL);
    fail_if(is_within(source.directory.get(), target.inode), ENOTEMPTY);
    fail_if(!is_directory && (source.has_trailing_slash || target.has_trailing_slash), ENOTDIR);
    if (source.inode == target.inode) return;

    tree_.require_removable(source);
    if (target.inode) {
      tree_.require_removable(target);
      fail_if(target.inode->is_directory() != is_directory, is_directory ? ENOTDIR : EISDIR);
    } else {
      tree_.require_access(*target.directory, W_OK | X_OK);
    }
    // Its ".." changes.
    if (is_directory && source.directory != target.directory) tree_.require_access(*source.inode, W_OK);
    fail_if(is_directory && target.inode && !tree_.list(*target.inode).empty(), ENOTEMPTY);
    tree_.move(source, target);
  });
}

Status OverlayFiles::link(const std::string& existing, const std::string& path) {
  return attempt([&] {
    const InodePointer inode = tree_.find(existing, false);
    const Place place = vacant(tree_.locate(path, false), false);
    fail_if(inode->status.device != place.directory->status.device, EXDEV);
    tree_.require_access(*place.directory, W_OK | X_OK);
    fail_if(inode->is_directory(), EPERM);
    tree_.add_link(place, inode);
  });
}

Status OverlayFiles::symlink(const std::string& target, const std::string& path) {
  return attempt([&] {
    fail_if(target.empty(), ENOENT);
    fail_if(target.size() >= PATH_MAX, ENAMETOOLONG);
    const InodePointer link = tree_.create(vacant(tree_.locate(path, false), false), S_IFLNK | ACCESSPERMS);
    link->link_target = target;
    link->status.size = target.size();
  });
}

// Source: libuv src/unix/fs.c, uv__fs_copyfile. A copy that fails is removed.
Status OverlayFiles::copy_file(const std::string& from, const std::string& to, int flags) {
  const int source = static_cast<int>(open(from, O_RDONLY, 0));
  if (source < 0) return source;
  const int exclusive = (flags & UV_FS_COPYFILE_EXCL) != 0 ? O_EXCL : 0;
  const int target = static_cast<int>(open(to, O_WRONLY | O_CREAT | exclusive, DEFFILEMODE));
  Status status = target;
  if (target >= 0) {
    status = copy_content(source, target);
    close(target);
    if (status < 0) unlink(to);
  }
  close(source);
  return status;
}

Status OverlayFiles::copy_content(int source, int target) {
  return attempt([&] {
    const InodePointer original = find_open(source)->inode;
    if (original == find_open(target)->inode) return;
    or_fail(truncate(target, 0));
    or_fail(change_mode({.descriptor = target}, static_cast<int>(original->status.mode)));
    std::vector<char> buffer(16 * kPageSize);
    for (std::uint64_t left = current_status(*original).size; left > 0;) {
      std::span<const char> part(buffer.data(), or_fail(read(source, buffer, -1)));
      left = part.empty() ? 0 : left - std::min(left, part.size());
      while (!part.empty()) part = part.subspan(or_fail(write(target, part, -1)));
    }
  });
}

// The attributes of an inherited descriptor belong to a real file that the overlay does not know.
InodePointer OverlayFiles::find_subject(const Subject& file) {
  if (file.descriptor < 0) return tree_.find(file.path, file.follow_link);
  if (const OpenFile* open_file = find_open(file.descriptor)) return open_file->inode;
  or_fail(disk_->descriptor_status(file.descriptor));
  throw FileFailure{EROFS};
}

Status OverlayFiles::change_mode(const Subject& file, int mode) {
  return attempt([&] {
    const InodePointer inode = find_subject(file);
    tree_.require_owner(*inode);
    inode->status.mode = (inode->status.mode & S_IFMT) | (mode & kPermissionBits);
    tree_.edit(inode, false);
  });
}

Status OverlayFiles::change_owner(const Subject& file, std::uint32_t user, std::uint32_t group) {
  return attempt([&] {
    const InodePointer inode = find_subject(file);
    FileStatus& status = inode->status;
    if (user != kUnchangedId || group != kUnchangedId) tree_.require_owner(*inode);
    if (user == kUnchangedId) user = status.user;
    if (group == kUnchangedId) group = status.group;
    const bool is_allowed = user == status.user && (group == status.group || tree_.is_in_group(group));
    fail_if(!is_allowed && !tree_.is_superuser(), EPERM);
    status.user = user;
    status.group = group;
    tree_.edit(inode, false);
  });
}

Status OverlayFiles::change_times(const Subject& file, double accessed, double modified) {
  return attempt([&] {
    const InodePointer inode = find_subject(file);
    tree_.require_owner(*inode);
    tree_.edit(inode, false);
    // To libuv, NaN means "as it is" and infinity means "now".
    const auto set = [&](FileTime& time, double seconds) {
      if (!std::isnan(seconds)) time = std::isinf(seconds) ? inode->status.changed : file_time(seconds);
    };
    set(inode->status.accessed, accessed);
    set(inode->status.modified, modified);
  });
}

Status OverlayFiles::watch(const std::string& path, ChangeListener listener) {
  return attempt([&] { return tree_.watch(tree_.find(path, true), std::move(listener)); });
}

void OverlayFiles::unwatch(Status id) { tree_.unwatch(id); }

Result<std::string> OverlayFiles::working_directory() {
  return attempt([&] {
    const InodePointer& directory = tree_.working_directory();
    fail_if(directory->status.links == 0, ENOENT);
    return OverlayTree::path_of(directory.get());
  });
}

Status OverlayFiles::change_directory(const std::string& path) {
  return attempt([&] {
    InodePointer directory = tree_.find(path, true);
    fail_if(!directory->is_directory(), ENOTDIR);
    tree_.require_access(*directory, X_OK);
    tree_.enter(std::move(directory));
  });
}

std::optional<TerminalSize> OverlayFiles::terminal_size(int descriptor) { return disk_->terminal_size(descriptor); }

}  // namespace gyre::world
