#pragma once

#include <list>
#include <memory>
#include <unordered_map>

#include "loop/chooser.h"
#include "world/file_pool.h"
#include "world/files.h"

namespace gyre::world {

// Puts off the effects of file requests until something could tell whether they have happened, and then asks a Chooser.
// So operations on different files, and those that only read, raise no question. The default is the order of the calls.
class RacingFiles final : public Files {
 public:
  RacingFiles(std::unique_ptr<Files> files, loop::Clock& clock, loop::Chooser& chooser)
      : files_(std::move(files)), clock_(clock), chooser_(chooser) {}

  // `agent` only tells whose request it is.
  void put_off(const void* agent, loop::Id request, FileWork work);
  // These requests are about to be reported.
  void finish(const void* agent, std::span<const loop::Task> arrived);
  // Asks nothing.
  void finish_all_of(const void* agent);
  // A watcher can tell of any change.
  void serve_watchers();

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
  Result<VolumeStatus> volume_status(const std::string& path) override { return files_->volume_status(path); }
  Status truncate(int descriptor, std::int64_t size) override;
  Status flush(int descriptor, bool data_only) override { return files_->flush(descriptor, data_only); }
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
  Result<std::string> working_directory() override { return files_->working_directory(); }
  Status change_directory(const std::string& path) override;
  std::optional<TerminalSize> terminal_size(int descriptor) override { return files_->terminal_size(descriptor); }

 private:
  // Something that is about to be done to files.
  struct Access {
    std::string_view name;
    std::span<const Subject> files;
    bool writes = false;
    // A call that blocks comes after every request so far.
    std::uint64_t sequence = UINT64_MAX;
  };

  struct Held {
    const void* agent;
    loop::Id request;
    FileWork work;
    std::uint64_t sequence;
    // Without injected delays.
    loop::Duration called_at;
    bool is_waiting_for_others = false;
    // When a call that blocks last went ahead of it. The calls that follow at once do so too, by default.
    std::optional<loop::Duration> overtaken_at;
  };

  Files& after(std::string_view name, bool writes, std::initializer_list<Subject> files);
  void let_others_go_first(const Access& access);
  bool goes_first(Held& held, const Access& access);
  void make_next_effect(Held& held, bool asks);
  void make_all_effects(Held& held, bool asks);
  bool conflict(const Access& access, const FileWork& work);
  std::string resolve(const Subject& file);

  std::unique_ptr<Files> files_;
  loop::Clock& clock_;
  loop::Chooser& chooser_;
  // Oldest first.
  std::list<Held> held_;
  std::uint64_t next_sequence_ = 0;
  bool is_making_effect_ = false;
  std::unordered_map<int, std::string> open_paths_;
  std::unordered_map<Status, std::string> watched_paths_;
};

}  // namespace gyre::world
