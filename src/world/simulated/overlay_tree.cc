#include "world/simulated/overlay_tree.h"

#include <fcntl.h>
#include <unistd.h>
#include <uv.h>

#include <algorithm>
#include <climits>

namespace gyre::world {
namespace {

// Source: Linux include/linux/namei.h, MAXSYMLINKS.
constexpr int kMostLinksInPath = 40;

std::string below(const std::string& directory, const std::string& name) {
  return directory == "/" ? directory + name : directory + '/' + name;
}

int entry_type(const Inode& inode) {
  static const std::map<mode_t, int> types{
      {S_IFREG, UV_DIRENT_FILE},    {S_IFDIR, UV_DIRENT_DIR},  {S_IFLNK, UV_DIRENT_LINK}, {S_IFIFO, UV_DIRENT_FIFO},
      {S_IFSOCK, UV_DIRENT_SOCKET}, {S_IFCHR, UV_DIRENT_CHAR}, {S_IFBLK, UV_DIRENT_BLOCK}};
  return types.at(inode.status.mode & S_IFMT);
}

}  // namespace

OverlayTree::OverlayTree(Files& disk, loop::Clock& clock, std::uint64_t size_limit, DescriptorLookup find_descriptor)
    : disk_(disk),
      clock_(clock),
      find_descriptor_(std::move(find_descriptor)),
      quota_{size_limit / kPageSize},
      user_(geteuid()),
      groups_(1 + getgroups(0, nullptr), getegid()),
      descriptor_directory_("/proc/" + std::to_string(getpid()) + "/fd"),
      root_(from_disk("/")) {
  groups_.resize(1 + getgroups(static_cast<int>(groups_.size() - 1), groups_.data() + 1));
}

// A directory and its entries point at each other.
OverlayTree::~OverlayTree() {
  for (const InodePointer& inode : changed_) inode->entries.clear();
}

Place OverlayTree::locate(const std::string& path, bool follow_link) {
  fail_if(path.empty(), ENOENT);
  fail_if(path.size() >= PATH_MAX, ENAMETOOLONG);
  int links_left = kMostLinksInPath;
  return walk(path.starts_with('/') ? root_ : working_directory(), path, follow_link, links_left);
}

InodePointer OverlayTree::find(const std::string& path, bool follow_link) {
  const Place place = locate(path, follow_link || path.ends_with('/'));
  fail_if(!place.inode, ENOENT);
  fail_if(place.has_trailing_slash && !place.inode->is_directory(), ENOTDIR);
  return place.inode;
}

// NOLINTNEXTLINE(misc-no-recursion): `links_left` bounds the depth.
Place OverlayTree::walk(InodePointer start, const std::string& path, bool follow_link, int& links_left) {
  if (path.starts_with('/')) start = root_;
  Place place{start, "", start};
  for (std::size_t from = path.find_first_not_of('/'); from != std::string::npos;) {
    const std::size_t end = path.find('/', from);
    fail_if(!place.inode, ENOENT);
    place.directory = place.inode;
    place.name = path.substr(from, end - from);
    place.inode = step(place.directory, place.name);
    from = path.find_first_not_of('/', end);
    if (!place.inode || !place.inode->is_link() || (from == std::string::npos && !follow_link)) continue;

    fail_if(--links_left < 0, ELOOP);
    if (place.directory->disk_path == descriptor_directory_) {
      place.inode = behind_descriptor_link(*place.inode);
    } else {
      place = walk(place.directory, link_target(*place.inode), true, links_left);
    }
    if (from != std::string::npos) place.has_trailing_slash = false;
  }
  place.has_trailing_slash |= path.ends_with('/');
  return place;
}

InodePointer OverlayTree::step(const InodePointer& directory, const std::string& name) {
  fail_if(!directory->is_directory(), ENOTDIR);
  const bool is_dots = name == "." || name == "..";
  // Otherwise the disk checks.
  if (directory->is_changed || is_dots) require_access(*directory, X_OK);
  if (is_dots) return name == ".." && directory->parent ? directory->parent : directory;
  fail_if(name.size() > NAME_MAX, ENAMETOOLONG);

  InodePointer inode;
  if (const auto entry = directory->entries.find(name); entry != directory->entries.end()) {
    inode = entry->second;
  } else if (!directory->disk_path.empty()) {
    inode = from_disk(below(directory->disk_path, name));
  }
  // A bind mount can show a directory inside itself.
  const Inode* ancestor = directory.get();
  while (ancestor != nullptr && ancestor != inode.get()) ancestor = ancestor->parent.get();
  if (inode && ancestor == nullptr) {
    inode->parent = directory;
    inode->name = name;
  }
  return inode;
}

InodePointer OverlayTree::from_disk(const std::string& disk_path, bool follow_link) {
  const auto found = disk_.status(disk_path, follow_link);
  if (status_of(found) == -ENOENT) return nullptr;
  const FileStatus status = or_fail(found);
  const Identity identity{status.device, status.inode, status.born.seconds, status.born.nanoseconds};
  InodePointer inode = from_disk_[identity].lock();
  if (!inode) {
    inode = InodePointer(new Inode(), [this, identity](const Inode* unused) {
      from_disk_.erase(identity);
      delete unused;
    });
    from_disk_[identity] = inode;
  }
  if (!inode->is_changed) {
    inode->status = status;
    inode->disk_path = disk_path;
  }
  return inode;
}

// The links in /proc/self/fd, to which /dev/stdout leads, stand for open files rather than for paths.
InodePointer OverlayTree::behind_descriptor_link(const Inode& link) {
  const int descriptor = std::stoi(link.name);
  if (InodePointer inode = find_descriptor_(descriptor)) return inode;
  if ((fcntl(descriptor, F_GETFL) & O_ACCMODE) == O_RDONLY) return from_disk(link.disk_path, true);
  auto output = std::make_shared<Inode>();
  output->status = or_fail(disk_.descriptor_status(descriptor));
  output->disk_path = link.disk_path;
  output->is_output = true;
  return output;
}

std::vector<DirectoryEntry> OverlayTree::list(const Inode& directory) {
  std::vector<DirectoryEntry> found;
  if (!directory.disk_path.empty()) found = or_fail(disk_.list(directory.disk_path));
  if (directory.entries.empty()) return found;
  std::erase_if(found, [&](const DirectoryEntry& entry) { return directory.entries.contains(entry.name); });
  for (const auto& [name, inode] : directory.entries) {
    if (inode) found.push_back({name, entry_type(*inode)});
  }
  std::ranges::sort(found, {}, &DirectoryEntry::name);
  return found;
}

std::string OverlayTree::link_target(const Inode& link) {
  return link.disk_path.empty() ? link.link_target : or_fail(disk_.read_link(link.disk_path));
}

std::string OverlayTree::path_of(const Inode* directory, const std::string& name) {
  std::string path = name.empty() ? "" : '/' + name;
  for (; directory->parent; directory = directory->parent.get()) path.insert(0, '/' + directory->name);
  return path.empty() ? "/" : path;
}

const InodePointer& OverlayTree::working_directory() {
  if (!working_directory_) {
    int links_left = kMostLinksInPath;
    working_directory_ = walk(root_, or_fail(disk_.working_directory()), true, links_left).inode;
    fail_if(!working_directory_, ENOENT);
  }
  return working_directory_;
}

void OverlayTree::require_access(const Inode& inode, int wanted) {
  if (!inode.is_changed) {
    or_fail(disk_.access(inode.disk_path, wanted));
    return;
  }
  std::uint64_t granted = inode.status.mode;
  if (is_superuser()) {
    granted = R_OK | W_OK | (inode.is_directory() || (granted & (S_IXUSR | S_IXGRP | S_IXOTH)) != 0 ? X_OK : 0);
  } else if (inode.status.user == user_) {
    granted >>= 6U;
  } else if (is_in_group(inode.status.group)) {
    granted >>= 3U;
  }
  fail_if((wanted & ~granted) != 0, EACCES);
}

void OverlayTree::require_owner(const Inode& inode) const {
  fail_if(!is_superuser() && inode.status.user != user_, EPERM);
}

void OverlayTree::require_removable(const Place& place) {
  require_access(*place.directory, W_OK | X_OK);
  const FileStatus& directory = place.directory->status;
  if ((directory.mode & S_ISVTX) != 0 && directory.user != user_) require_owner(*place.inode);
}

bool OverlayTree::is_in_group(std::uint64_t group) const { return std::ranges::find(groups_, group) != groups_.end(); }

InodePointer OverlayTree::create(const Place& place, mode_t mode) {
  const mode_t mask = umask(0);
  umask(mask);
  const FileStatus& directory = place.directory->status;
  const bool inherits_group = (directory.mode & S_ISGID) != 0;
  auto inode = std::make_shared<Inode>();
  inode->status = {.device = directory.device,
                   .mode = S_ISLNK(mode) ? mode : mode & ~mask,
                   .user = user_,
                   .group = inherits_group ? directory.group : groups_.front(),
                   .block_size = kPageSize,
                   .inode = next_inode_number_++};
  if (inode->is_regular()) inode->content.emplace(quota_, 0);
  if (inode->is_directory()) {
    inode->status.links = 1;
    inode->status.size = kPageSize;
    if (inherits_group) inode->status.mode |= S_ISGID;
  }
  add_link(place, inode);
  inode->status.accessed = inode->status.modified = inode->status.born = inode->status.changed;
  return inode;
}

void OverlayTree::add_link(const Place& place, const InodePointer& inode) {
  fail_if(place.directory->status.links == 0, ENOENT);
  require_access(*place.directory, W_OK | X_OK);
  fail_if(quota_.free_pages == 0, ENOSPC);
  set_entry(place, inode);
  ++inode->status.links;
  stamp(inode, false);
}

void OverlayTree::remove_link(const Place& place) {
  Inode& inode = *place.inode;
  if (!inode.is_directory()) notify(place.inode, {});
  set_entry(place, nullptr);
  inode.status.links = inode.is_directory() ? 0 : inode.status.links - 1;
  stamp(place.inode, false);
  if (inode.status.links > 0) return;
  changed_.erase(place.inode);
  notify(place.inode, {.is_rename = true});
}

void OverlayTree::move(const Place& from, const Place& to) {
  fail_if(quota_.free_pages == 0 && !from.directory->entries.contains(from.name), ENOSPC);
  set_entry(from, nullptr);
  set_entry(to, from.inode);
  stamp(from.inode, false);
  notify(from.inode, {.is_rename = true});
  if (!to.inode) return;
  to.inode->status.links = to.inode->is_directory() ? 0 : to.inode->status.links - 1;
  stamp(to.inode, false);
  notify(to.inode, {});
  if (to.inode->status.links == 0) changed_.erase(to.inode);
}

// Each name that the program has added takes one page of the quota.
void OverlayTree::set_entry(const Place& place, const InodePointer& inode) {
  Inode& directory = *place.directory;
  InodePointer& entry = directory.entries[place.name];
  quota_.free_pages += (entry ? 1 : 0) - (inode ? 1 : 0);
  entry = inode;
  if (place.inode && place.inode->is_directory()) --directory.status.links;
  if (inode) {
    if (inode->is_directory()) ++directory.status.links;
    inode->parent = place.directory;
    inode->name = place.name;
  } else if (directory.disk_path.empty() ||
             status_of(disk_.status(below(directory.disk_path, place.name), false)) < 0) {
    directory.entries.erase(place.name);
  }
  stamp(place.directory, true);
  notify(place.directory, {true, place.name});
}

void OverlayTree::edit(const InodePointer& inode, bool of_content) {
  inode->is_edited = true;
  stamp(inode, of_content);
  // As with libuv, any event of a directory counts as a rename.
  notify(inode, {inode->is_directory()});
  notify(inode->parent, {inode->is_directory(), inode->name});
}

void OverlayTree::stamp(const InodePointer& inode, bool of_content) {
  const loop::Duration now = clock_.read_wall();
  const auto seconds = std::chrono::floor<std::chrono::seconds>(now);
  inode->status.changed = {seconds.count(), (now - seconds).count()};
  if (of_content) inode->status.modified = inode->status.changed;
  inode->is_changed = true;
  if (inode->status.links > 0) changed_.insert(inode);
}

Status OverlayTree::watch(InodePointer inode, ChangeListener listener) {
  listeners_[{inode.get(), next_watch_}] = std::move(listener);
  watched_[next_watch_] = std::move(inode);
  return next_watch_++;
}

void OverlayTree::unwatch(Status id) {
  listeners_.erase({watched_.at(id).get(), id});
  watched_.erase(id);
}

void OverlayTree::notify(const InodePointer& inode, const FileChange& change) const {
  for (auto next = listeners_.lower_bound({inode.get(), 0});
       next != listeners_.end() && next->first.first == inode.get(); ++next) {
    next->second(change);
  }
}

std::vector<std::string> OverlayTree::changed_paths() const {
  std::set<std::string> paths;
  for (const InodePointer& inode : changed_) {
    if (inode->disk_path.empty()) continue;
    if (inode->is_edited) paths.insert(path_of(inode.get()));
    for (const auto& [name, entry] : inode->entries) {
      if (!entry || entry->disk_path != below(inode->disk_path, name)) paths.insert(path_of(inode.get(), name));
    }
  }
  return {paths.begin(), paths.end()};
}

}  // namespace gyre::world
