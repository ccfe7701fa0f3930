#pragma once

#include <map>
#include <mutex>
#include <thread>

#include "world/files.h"

namespace gyre::world {

// Reports changes to real files, from a thread that starts with the first watch.
class FileWatcher {
 public:
  FileWatcher() = default;
  FileWatcher(const FileWatcher&) = delete;
  FileWatcher& operator=(const FileWatcher&) = delete;
  ~FileWatcher();

  Status add(const std::string& path, ChangeListener listener);
  void remove(Status id);

 private:
  Status start();
  void report_changes();

  int inotify_ = -1;
  int stop_signal_ = -1;
  std::thread thread_;
  std::mutex mutex_;
  // By inotify's number for a file, which its watches share, and then by id.
  std::map<int, std::map<Status, ChangeListener>> listeners_;
  std::map<Status, int> watched_files_;
  Status next_id_ = 0;
};

}  // namespace gyre::world
