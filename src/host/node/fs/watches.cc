// fs.watch. All watches share one handle that never closes, so a late wake-up cannot reach a reused id.

#include <deque>
#include <mutex>
#include <set>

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

// The watches of one agent, which end with it.
class Watches {
 public:
  Watches(world::Files& files, loop::Reactor& reactor, loop::Id handle) : files_(files), changes_(reactor, handle) {}
  Watches(const Watches&) = delete;
  Watches& operator=(const Watches&) = delete;
  ~Watches() {
    for (const world::Status id : ids_) files_.unwatch(id);
  }

  static world::Status watch(Watches* self, const std::string& path, double watcher) {
    const world::Status id = self->files_.watch(
        path, [self, watcher](world::FileChange change) { self->changes_.add(watcher, std::move(change)); });
    if (id >= 0) self->ids_.insert(id);
    return id;
  }

  static void unwatch(Watches* self, world::Status id) {
    if (self->ids_.erase(id) > 0) self->files_.unwatch(id);
  }

  static std::tuple<double, bool, std::vector<int>> take_change(Watches* self) { return self->changes_.take(); }

 private:
  world::Files& files_;
  ChangeQueue changes_;
  std::set<world::Status> ids_;
};

std::tuple<std::unique_ptr<Watches>, loop::Id> create_queue(loop::Handles& handles, world::Files& files,
                                                            loop::Reactor& reactor) {
  const loop::Id handle = handles.open();
  handles.set_referenced(handle, false);
  return {std::make_unique<Watches>(files, reactor, handle), handle};
}

constexpr std::array kFunctions{
    bind<&create_queue>("createQueue"),
    bind<&Watches::watch>("watch"),
    bind<&Watches::unwatch>("unwatch"),
    bind<&Watches::take_change>("takeChange"),
};

}  // namespace

engine::NativeModule watch_natives() { return {"host/node/fs/watches", kFunctions}; }

}  // namespace gyre::host
