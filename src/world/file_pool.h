#pragma once

#include <functional>
#include <string_view>
#include <vector>

#include "loop/task.h"
#include "world/files.h"

namespace gyre::world {

// A file operation that makes its effects one at a time.
struct FileWork {
  // Such as "writeFile".
  std::string_view name;
  // All that it may look at or change.
  std::vector<Subject> files;
  bool writes = false;
  // The system call that comes next, or null once it is done.
  std::function<const char*()> next_effect;
  std::function<void()> make_next_effect;
};

// A pool in which each effect happens at a moment of its own, between the call and the callback.
class FilePool {
 public:
  FilePool() = default;
  FilePool(const FilePool&) = delete;
  FilePool& operator=(const FilePool&) = delete;
  virtual ~FilePool() = default;

  // The Reactor reports `request` once the work is done.
  virtual void put_off(loop::Id request, FileWork work) = 0;
};

}  // namespace gyre::world
