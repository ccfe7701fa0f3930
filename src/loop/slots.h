#pragma once

#include <cstddef>
#include <vector>

#include "loop/task.h"

namespace gyre::loop {

// Values in one flat array, named by ids that are reused after `remove`.
template <typename T>
class Slots {
 public:
  [[gnu::always_inline]] Id add(T value) {
    if (free_.empty()) {
      values_.push_back(std::move(value));
      return static_cast<Id>(values_.size() - 1);
    }
    const Id id = free_.back();
    free_.pop_back();
    values_[id] = std::move(value);
    return id;
  }

  void remove(Id id) { free_.push_back(id); }

  [[nodiscard]] std::size_t size() const { return values_.size() - free_.size(); }
  T& operator[](Id id) { return values_[id]; }
  const T& operator[](Id id) const { return values_[id]; }

 private:
  std::vector<T> values_;
  std::vector<Id> free_;
};

}  // namespace gyre::loop
