#pragma once

#include <array>
#include <cstdint>
#include <unordered_map>
#include <vector>

#include "loop/slots.h"
#include "loop/task.h"

namespace gyre::loop {

// Whole milliseconds on a loop's clock.
using Millis = std::int64_t;

// Timer storage: FIFO lists, at most one shared list for each delay, in a heap by (expiry, sequence).
// It holds no rule on when a timer runs.
class TimerLists {
 public:
  struct Timer {
    Millis start = 0;
    Id list = kNoId;
    Id previous = kNoId;
    Id next = kNoId;
    bool repeats = false;
    bool referenced = true;
  };

  struct List {
    double delay = 0;
    bool shared = false;
    Id first = kNoId;
    Id last = kNoId;
    std::uint32_t heap_index = 0;
  };

  TimerLists() { recent_lists_.fill(kNoId); }

  Id add_timer(Timer timer) { return timers_.add(timer); }
  void remove_timer(Id timer) { timers_.remove(timer); }
  Timer& timer(Id id) { return timers_[id]; }

  void append(Id list, Id timer);
  void unlink(Id timer);

  // The shared list for `delay`, or kNoId.
  Id find_list(double delay);
  Id add_list(double delay, bool shared, Millis expiry);
  // The list also takes a fresh sequence number, and so loses ties.
  void postpone_list(Id list, Millis expiry);
  void remove_list(Id list);
  [[nodiscard]] const List& list(Id id) const { return lists_[id]; }

  [[nodiscard]] bool empty() const { return heap_.empty(); }
  [[nodiscard]] Id earliest_list() const { return heap_.front().list; }
  [[nodiscard]] Millis earliest_expiry() const { return heap_.front().expiry; }

 private:
  struct HeapEntry {
    Millis expiry;
    std::uint64_t sequence;
    Id list;

    bool operator<(const HeapEntry& other) const {
      return expiry != other.expiry ? expiry < other.expiry : sequence < other.sequence;
    }
  };

  Id& recent_list(double delay) { return recent_lists_[static_cast<std::uint32_t>(delay) % recent_lists_.size()]; }
  void settle(std::uint32_t hole, HeapEntry entry);
  void place(std::uint32_t index, HeapEntry entry);

  Slots<Timer> timers_;
  Slots<List> lists_;
  std::vector<HeapEntry> heap_;
  std::uint64_t next_sequence_ = 0;
  std::unordered_map<double, Id> shared_lists_;
  // A direct-mapped cache of shared_lists_, which every timer start consults.
  std::array<Id, 2048> recent_lists_{};
};

inline void TimerLists::append(Id list, Id timer) {
  List& owner = lists_[list];
  Timer& added = timers_[timer];
  added.list = list;
  added.previous = owner.last;
  added.next = kNoId;
  (owner.last == kNoId ? owner.first : timers_[owner.last].next) = timer;
  owner.last = timer;
}

inline void TimerLists::unlink(Id timer) {
  Timer& removed = timers_[timer];
  if (removed.list == kNoId) return;
  List& owner = lists_[removed.list];
  (removed.previous == kNoId ? owner.first : timers_[removed.previous].next) = removed.next;
  (removed.next == kNoId ? owner.last : timers_[removed.next].previous) = removed.previous;
  removed.list = kNoId;
}

inline Id TimerLists::find_list(double delay) {
  Id& recent = recent_list(delay);
  if (recent != kNoId && lists_[recent].delay == delay) return recent;
  const auto found = shared_lists_.find(delay);
  if (found == shared_lists_.end()) return kNoId;
  recent = found->second;
  return recent;
}

}  // namespace gyre::loop
