// fs.watch. All watches share one handle that never closes, so a late wake-up cannot reach a reused id.

#include <deque>
#include <mutex>

#include "host/node/natives.h"
#include "loop/handles.h"
#include "loop/reactor.h"
#include "world/files.h"

namespace gyre::host {
namespace {

using engine::bind;

// Source: Linux, the default of /proc/sys/fs/inotify/max_queued_events. Later changes are dropped, as they are there.
constexpr std::size_t kMostWaitingChanges = 16384;

// The handle is Ready once for each change that waits.
class ChangeQueue {
 public:
  ChangeQueue(loop::Reactor& reactor, loop::Id handle) : reactor_(reactor), handle_(handle) {}

  void add(double watcher, world::FileChange change) {
    const std::scoped_lock lock(mutex_);
    Entry entry{watcher, std::move(change)};
    if (waiting_.size() == kMostWaitingChanges || (!waiting_.empty() && waiting_.back() == entry)) return;
    waiting_.push_back(std::move(entry));
    reactor_.wake(handle_);
  }

  std::tuple<double, bool, std::vector<int>> take() {
    const std::scoped_lock lock(mutex_);
    const auto [watcher, change] = std::move(waiting_.at(0));
    waiting_.pop_front();
    return {watcher, change.is_rename, {change.name.begin(), change.name.end()}};
  }

 private:
  using Entry = std::pair<double, world::FileChange>;

  loop::Reactor& reactor_;
  loop::Id handle_;
  std::mutex mutex_;
  std::deque<Entry> waiting_;
};

struct SharedQueue {
  std::shared_ptr<ChangeQueue> changes;
};

std::tuple<std::unique_ptr<SharedQueue>, loop::Id> create_queue(loop::Handles& handles, loop::Reactor& reactor) {
  const loop::Id handle = handles.open();
  handles.set_referenced(handle, false);
  return {std::make_unique<SharedQueue>(std::make_shared<ChangeQueue>(reactor, handle)), handle};
}

world::Status watch(world::Files& files, SharedQueue* queue, const std::string& path, double watcher) {
  return files.watch(path, [changes = queue->changes, watcher](world::FileChange change) {
    changes->add(watcher, std::move(change));
  });
}

std::tuple<double, bool, std::vector<int>> take_change(SharedQueue* queue) { return queue->changes->take(); }

constexpr std::array kFunctions{
    bind<&create_queue>("createQueue"),
    bind<&watch>("watch"),
    bind<&world::Files::unwatch>("unwatch"),
    bind<&take_change>("takeChange"),
};

}  // namespace

engine::NativeModule watch_natives() { return {"host/node/fs/watches", kFunctions}; }

}  // namespace gyre::host
