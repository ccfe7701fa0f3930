#include "loop/timer_lists.h"

namespace gyre::loop {

Id TimerLists::add_list(double delay, bool shared, Millis expiry) {
  const Id list = lists_.add({.delay = delay, .shared = shared});
  if (shared) shared_lists_.emplace(delay, list);
  heap_.emplace_back();
  settle(static_cast<std::uint32_t>(heap_.size() - 1), {expiry, next_sequence_++, list});
  return list;
}

void TimerLists::postpone_list(Id list, Millis expiry) {
  settle(lists_[list].heap_index, {expiry, next_sequence_++, list});
}

void TimerLists::remove_list(Id list) {
  const List& removed = lists_[list];
  if (removed.shared) {
    shared_lists_.erase(removed.delay);
    recent_list(removed.delay) = kNoId;
  }
  const HeapEntry last = heap_.back();
  heap_.pop_back();
  if (last.list != list) settle(removed.heap_index, last);
  lists_.remove(list);
}

// Moves the hole up or down the binary heap to where `entry` belongs.
void TimerLists::settle(std::uint32_t hole, HeapEntry entry) {
  while (hole > 0 && entry < heap_[(hole - 1) / 2]) {
    place(hole, heap_[(hole - 1) / 2]);
    hole = (hole - 1) / 2;
  }
  for (std::uint32_t child = (2 * hole) + 1; child < heap_.size(); child = (2 * hole) + 1) {
    if (child + 1 < heap_.size() && heap_[child + 1] < heap_[child]) ++child;
    if (entry < heap_[child]) break;
    place(hole, heap_[child]);
    hole = child;
  }
  place(hole, entry);
}

void TimerLists::place(std::uint32_t index, HeapEntry entry) {
  heap_[index] = entry;
  lists_[entry.list].heap_index = index;
}

}  // namespace gyre::loop
