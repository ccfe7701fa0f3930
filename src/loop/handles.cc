#include "loop/handles.h"

#include <algorithm>

namespace gyre::loop {

Id Handles::open(TaskKind kind) {
  ++referenced_count_;
  const Id handle = handles_.add({});
  seams_.tell(&Observer::handle_opened, Task{kind, handle});
  return handle;
}

void Handles::set_referenced(Id handle, bool referenced) {
  Handle& changed = handles_[handle];
  if (changed.closing || changed.referenced == referenced) return;
  changed.referenced = referenced;
  referenced ? ++referenced_count_ : --referenced_count_;
  seams_.tell(&Observer::reference_changed, Task{TaskKind::Ready, handle}, referenced);
}

void Handles::defer(Id handle) {
  if (is_closing(handle) || std::exchange(handles_[handle].is_deferred, true)) return;
  deferred_.push_back(handle);
  seams_.tell(&Observer::task_queued, Task{TaskKind::Deferred, handle});
}

void Handles::close(Id handle) {
  if (is_closing(handle)) return;
  set_referenced(handle, false);
  handles_[handle].closing = true;
  closing_.push_back(handle);
  seams_.tell(&Observer::task_queued, Task{TaskKind::Close, handle});
}

Batch Handles::run_ready(Id handle) {
  do {
    const bool completed = co_yield Task{TaskKind::Ready, handle};
    if (completed) co_yield kDrain;
  } while (!is_closing(handle) && take_repeat(handle));
}

// Source: libuv src/unix/core.c, uv__run_pending. Closing a handle withdraws what it has deferred.
Batch Handles::run_deferred() {
  for (const std::vector<Id> deferred = std::exchange(deferred_, {}); const Id handle : deferred) {
    handles_[handle].is_deferred = false;
    if (is_closing(handle)) continue;
    do {
      const bool completed = co_yield Task{TaskKind::Deferred, handle};
      if (completed) co_yield kDrain;
    } while (!is_closing(handle) && take_repeat(handle));
  }
}

// Source: libuv src/unix/core.c, uv__run_closing_handles. The list is a stack, and later closings wait a turn.
Batch Handles::run_closing() {
  std::erase_if(deferred_, [this](Id handle) { return is_closing(handle); });
  std::vector<Id> closing = std::exchange(closing_, {});
  std::ranges::reverse(closing);
  for (const Id handle : closing) {
    while (take_repeat(handle)) {
      const bool completed = co_yield Task{TaskKind::Deferred, handle};
      if (completed) co_yield kDrain;
    }
    const bool completed = co_yield Task{TaskKind::Close, handle};
    handles_.remove(handle);
    if (completed) co_yield kDrain;
  }
}

}  // namespace gyre::loop
