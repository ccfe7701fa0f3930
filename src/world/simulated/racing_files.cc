#include "world/simulated/racing_files.h"

#include <fcntl.h>

#include <algorithm>
#include <filesystem>
#include <format>

namespace gyre::world {
namespace {

// Source: libuv src/threadpool.c.
constexpr std::size_t kPoolThreads = 4;
// Each access looks at all that are held, so past this many the oldest is done at once.
constexpr std::size_t kMostHeld = 32;
constexpr loop::Duration kAtOnce = std::chrono::milliseconds(1);

bool contains(std::string_view directory, std::string_view path) {
  return path.starts_with(directory) && (path.size() == directory.size() || path[directory.size()] == '/');
}

}  // namespace

// What goes to a descriptor that the program did not open, such as standard output, must not wait.
void RacingFiles::put_off(const void* agent, loop::Id request, FileWork work) {
  const bool leaves_world = std::ranges::any_of(
      work.files, [&](const Subject& file) { return file.descriptor >= 0 && !open_paths_.contains(file.descriptor); });
  held_.push_back({agent, request, std::move(work), next_sequence_++, clock_.now() - chooser_.injected()});
  if (leaves_world || held_.size() > kMostHeld) make_all_effects(leaves_world ? held_.back() : held_.front(), false);
  held_.remove_if([](const Held& held) { return held.work.next_effect() == nullptr; });
}

void RacingFiles::finish(const void* agent, std::span<const loop::Task> arrived) {
  for (Held& held : held_) held.overtaken_at.reset();
  for (const loop::Task task : arrived) {
    const auto held = std::ranges::find_if(held_, [&](const Held& one) {
      return one.agent == agent && task == loop::Task{loop::TaskKind::Request, one.request};
    });
    if (held == held_.end()) continue;
    make_all_effects(*held, true);
    held_.erase(held);
  }
}

void RacingFiles::finish_all_of(const void* agent) {
  for (Held& held : held_) {
    if (held.agent == agent) make_all_effects(held, false);
  }
  held_.remove_if([&](const Held& held) { return held.agent == agent; });
}

void RacingFiles::serve_watchers() {
  if (held_.empty() || watched_paths_.empty()) return;
  std::vector<Subject> watched;
  for (const auto& [id, path] : watched_paths_) watched.push_back({.path = path});
  let_others_go_first({"watch", watched});
}

Files& RacingFiles::after(std::string_view name, bool writes, std::initializer_list<Subject> files) {
  if (!held_.empty() && !is_making_effect_) let_others_go_first({name, files, writes});
  return *files_;
}

// A request cannot begin while as many older ones as there are threads are still at work.
// NOLINTNEXTLINE(misc-no-recursion): each level has another request waiting, and few are held.
void RacingFiles::let_others_go_first(const Access& access) {
  std::size_t at_work = 0;
  for (Held& held : held_) {
    if (at_work == kPoolThreads) return;
    if (held.work.next_effect() == nullptr) continue;
    if (!held.is_waiting_for_others) {
      if (!conflict(access, held.work)) continue;
      while (held.work.next_effect() != nullptr && goes_first(held, access)) make_next_effect(held, true);
    }
    if (held.work.next_effect() != nullptr) ++at_work;
  }
}

bool RacingFiles::goes_first(Held& held, const Access& access) {
  const loop::Duration now = clock_.now() - chooser_.injected();
  const bool blocks = access.sequence == Access().sequence;
  const bool stays_behind = blocks && held.overtaken_at && now - *held.overtaken_at < kAtOnce;
  const bool usually_does = held.sequence < access.sequence && !stays_behind;
  const std::string_view effect = held.work.next_effect();
  const std::string own = effect == held.work.name ? std::format("the `{}`", effect)
                                                   : std::format("the {} of the `{}`", effect, held.work.name);
  const std::string subject = std::format("{} on {} to take effect {} the `{}`", own,
                                          std::filesystem::path(resolve(held.work.files.back())).filename().string(),
                                          usually_does ? "only after" : "before", access.name);
  const loop::Duration age = usually_does ? now - held.called_at : loop::Duration::zero();
  const bool does = usually_does == (chooser_.pick({loop::ChoicePoint::FileEffect, subject, age}, 2) == 0);
  if (blocks && !stays_behind && !does) held.overtaken_at = now;
  return does;
}

// NOLINTNEXTLINE(misc-no-recursion)
void RacingFiles::make_next_effect(Held& held, bool asks) {
  const FileWork& work = held.work;
  held.is_waiting_for_others = true;
  if (asks) let_others_go_first({work.name, work.files, work.writes, held.sequence});
  held.is_waiting_for_others = false;
  is_making_effect_ = true;
  // Nobody can tell when an operation closes its own descriptor.
  do {
    work.make_next_effect();
  } while (work.next_effect() != nullptr && work.next_effect() == std::string_view("close"));
  is_making_effect_ = false;
}

void RacingFiles::make_all_effects(Held& held, bool asks) {
  while (held.work.next_effect() != nullptr) make_next_effect(held, asks);
}

// Two uses of one descriptor share its position, and one may close it.
bool RacingFiles::conflict(const Access& access, const FileWork& work) {
  for (const Subject& first : access.files) {
    for (const Subject& second : work.files) {
      if (first.descriptor >= 0 && first.descriptor == second.descriptor) return true;
      if ((!access.writes && !work.writes) || access.name == "close" || work.name == "close") continue;
      const std::string one = resolve(first);
      const std::string other = resolve(second);
      if (!one.empty() && !other.empty() && (contains(one, other) || contains(other, one))) return true;
    }
  }
  return false;
}

// The real path of as much as exists, and then the rest as written. Empty for a descriptor from outside.
std::string RacingFiles::resolve(const Subject& file) {
  const auto opened = open_paths_.find(file.descriptor);
  if (file.descriptor >= 0 && opened == open_paths_.end()) return {};
  std::string rest;
  for (std::filesystem::path path = file.descriptor >= 0 ? opened->second : file.path;; path = path.parent_path()) {
    const Result<std::string> real = files_->real_path(path.empty() ? "." : path);
    if (const auto* found = std::get_if<std::string>(&real)) return *found + rest;
    if (!path.has_relative_path()) return rest;
    if (path.has_filename()) rest.insert(0, "/" + path.filename().string());
  }
}

Status RacingFiles::open(const std::string& path, int flags, int mode) {
  const Status descriptor = after("open", (flags & (O_CREAT | O_TRUNC)) != 0, {{path}}).open(path, flags, mode);
  if (descriptor >= 0) open_paths_[static_cast<int>(descriptor)] = path;
  return descriptor;
}

Status RacingFiles::close(int descriptor) {
  const Status status = after("close", false, {{"", descriptor}}).close(descriptor);
  open_paths_.erase(descriptor);
  return status;
}

Status RacingFiles::read(int descriptor, std::span<char> into, std::int64_t position) {
  return after("read", false, {{"", descriptor}}).read(descriptor, into, position);
}

Status RacingFiles::write(int descriptor, std::span<const char> bytes, std::int64_t position) {
  return after("write", true, {{"", descriptor}}).write(descriptor, bytes, position);
}

Result<FileStatus> RacingFiles::status(const std::string& path, bool follow_link) {
  return after("stat", false, {{path}}).status(path, follow_link);
}

Result<FileStatus> RacingFiles::descriptor_status(int descriptor) {
  return after("fstat", false, {{"", descriptor}}).descriptor_status(descriptor);
}

Status RacingFiles::access(const std::string& path, int mode) {
  return after("access", false, {{path}}).access(path, mode);
}

Result<std::vector<DirectoryEntry>> RacingFiles::list(const std::string& path) {
  return after("readdir", false, {{path}}).list(path);
}

Result<std::string> RacingFiles::read_link(const std::string& path) {
  return after("readlink", false, {{path}}).read_link(path);
}

Result<std::string> RacingFiles::real_path(const std::string& path) {
  return after("realpath", false, {{path}}).real_path(path);
}

Status RacingFiles::truncate(int descriptor, std::int64_t size) {
  return after("truncate", true, {{"", descriptor}}).truncate(descriptor, size);
}

Status RacingFiles::make_directory(const std::string& path, int mode) {
  return after("mkdir", true, {{path}}).make_directory(path, mode);
}

Status RacingFiles::remove_directory(const std::string& path) {
  return after("rmdir", true, {{path}}).remove_directory(path);
}

Status RacingFiles::unlink(const std::string& path) { return after("unlink", true, {{path}}).unlink(path); }

Status RacingFiles::rename(const std::string& from, const std::string& to) {
  const Status status = after("rename", true, {{from}, {to}}).rename(from, to);
  for (auto& [descriptor, path] : open_paths_) {
    if (status == 0 && contains(from, path)) path.replace(0, from.size(), to);
  }
  return status;
}

Status RacingFiles::link(const std::string& existing, const std::string& path) {
  return after("link", true, {{existing}, {path}}).link(existing, path);
}

Status RacingFiles::symlink(const std::string& target, const std::string& path) {
  return after("symlink", true, {{path}}).symlink(target, path);
}

Status RacingFiles::copy_file(const std::string& from, const std::string& to, int flags) {
  return after("copyFile", true, {{from}, {to}}).copy_file(from, to, flags);
}

Status RacingFiles::change_mode(const Subject& file, int mode) {
  return after("chmod", true, {file}).change_mode(file, mode);
}

Status RacingFiles::change_owner(const Subject& file, std::uint32_t user, std::uint32_t group) {
  return after("chown", true, {file}).change_owner(file, user, group);
}

Status RacingFiles::change_times(const Subject& file, double accessed, double modified) {
  return after("utimes", true, {file}).change_times(file, accessed, modified);
}

Status RacingFiles::watch(const std::string& path, ChangeListener listener) {
  const Status id = after("watch", false, {{path}}).watch(path, std::move(listener));
  if (id >= 0) watched_paths_[id] = path;
  return id;
}

void RacingFiles::unwatch(Status id) {
  watched_paths_.erase(id);
  files_->unwatch(id);
}

// The requests that are held may have relative paths.
Status RacingFiles::change_directory(const std::string& path) {
  for (Held& held : held_) make_all_effects(held, false);
  return files_->change_directory(path);
}

}  // namespace gyre::world
