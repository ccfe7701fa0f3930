#pragma once

#include <sys/stat.h>

#include <map>
#include <memory>
#include <optional>
#include <set>
#include <tuple>

#include "loop/clock.h"
#include "world/files.h"
#include "world/simulated/file_content.h"

namespace gyre::world {

struct Inode;
using InodePointer = std::shared_ptr<Inode>;

// A file of any type. One from the disk is in memory only while it is in use, or once it has changed.
struct Inode {
  FileStatus status;
  // Empty for a file that the program made.
  std::string disk_path;
  // Where it was last seen.
  InodePointer parent;
  std::string name;
  // Its status is no longer the disk's.
  bool is_changed = false;
  // More has changed than its links or entries.
  bool is_edited = false;
  // It is what an inherited descriptor writes to, reached by a name such as /dev/stdout.
  bool is_output = false;

  std::optional<FileContent> content;
  std::string link_target;
  // The entries that differ from the disk's. Null stands for one that was removed.
  std::map<std::string, InodePointer> entries;

  [[nodiscard]] bool is_directory() const { return S_ISDIR(status.mode); }
  [[nodiscard]] bool is_link() const { return S_ISLNK(status.mode); }
  [[nodiscard]] bool is_regular() const { return S_ISREG(status.mode); }
  // Reads and writes go to the real thing.
  [[nodiscard]] bool is_special() const { return is_output || (!is_directory() && !is_regular()); }
};

// Where a path leads.
struct Place {
  InodePointer directory;
  // The last component. It may be "." or "..", or empty for the root.
  std::string name;
  // Null if the directory has no such entry.
  InodePointer inode;
  bool has_trailing_slash = false;

  [[nodiscard]] bool is_entry() const { return !name.empty() && name != "." && name != ".."; }
};

// Ends an operation of the overlay. It is caught before it leaves OverlayFiles.
struct FileFailure {
  int error_number;
};

// The names and attributes of an overlay: the disk's, with the changes on top. Methods may throw FileFailure.
class OverlayTree {
 public:
  using DescriptorLookup = std::function<InodePointer(int)>;

  OverlayTree(Files& disk, loop::Clock& clock, std::uint64_t size_limit, DescriptorLookup find_descriptor);
  OverlayTree(const OverlayTree&) = delete;
  OverlayTree& operator=(const OverlayTree&) = delete;
  ~OverlayTree();

  // Source: Linux, path_resolution(7).
  Place locate(const std::string& path, bool follow_link);
  // The same for a file that must exist.
  InodePointer find(const std::string& path, bool follow_link);
  std::vector<DirectoryEntry> list(const Inode& directory);
  std::string link_target(const Inode& link);
  static std::string path_of(const Inode* directory, const std::string& name = "");

  const InodePointer& working_directory();
  void enter(InodePointer directory) { working_directory_ = std::move(directory); }
  Quota& quota() { return quota_; }

  // `wanted` is made of R_OK, W_OK and X_OK.
  void require_access(const Inode& inode, int wanted);
  void require_owner(const Inode& inode) const;
  void require_removable(const Place& place);
  [[nodiscard]] bool is_superuser() const { return user_ == 0; }
  [[nodiscard]] bool is_in_group(std::uint64_t group) const;

  InodePointer create(const Place& place, mode_t mode);
  void add_link(const Place& place, const InodePointer& inode);
  void remove_link(const Place& place);
  void move(const Place& from, const Place& to);
  // Records a change to the content, or only to the attributes.
  void edit(const InodePointer& inode, bool of_content);

  Status watch(InodePointer inode, ChangeListener listener);
  void unwatch(Status id);

  [[nodiscard]] std::vector<std::string> changed_paths() const;

 private:
  // The device, the inode number and the time of birth.
  using Identity = std::tuple<std::uint64_t, std::uint64_t, std::int64_t, std::int64_t>;

  Place walk(InodePointer start, const std::string& path, bool follow_link, int& links_left);
  InodePointer step(const InodePointer& directory, const std::string& name);
  InodePointer from_disk(const std::string& disk_path, bool follow_link = false);
  InodePointer behind_descriptor_link(const Inode& link);
  void set_entry(const Place& place, const InodePointer& inode);
  void stamp(const InodePointer& inode, bool of_content);
  void notify(const InodePointer& inode, const FileChange& change) const;

  Files& disk_;
  loop::Clock& clock_;
  DescriptorLookup find_descriptor_;
  Quota quota_;
  uid_t user_;
  // The effective group comes first.
  std::vector<gid_t> groups_;
  std::string descriptor_directory_;
  // Far above the numbers that disks use, and still exact as a double.
  std::uint64_t next_inode_number_ = std::uint64_t{1} << 48U;

  // Every name of a file on the disk leads to one Inode.
  std::map<Identity, std::weak_ptr<Inode>> from_disk_;
  std::set<InodePointer> changed_;
  InodePointer root_;
  InodePointer working_directory_;
  std::map<Status, InodePointer> watched_;
  std::map<std::pair<const Inode*, Status>, ChangeListener> listeners_;
  Status next_watch_ = 0;
};

// Gives the value, or throws the error as a FileFailure.
template <typename T>
T or_fail(Result<T> result) {
  if (const Status status = status_of(result); status < 0) throw FileFailure{static_cast<int>(-status)};
  return std::get<T>(std::move(result));
}

inline void fail_if(bool condition, int error_number) {
  if (condition) throw FileFailure{error_number};
}

inline int or_fail(Status status) {
  fail_if(status < 0, static_cast<int>(-status));
  return static_cast<int>(status);
}

}  // namespace gyre::world
