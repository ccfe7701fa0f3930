#pragma once

#include <cstddef>

#include "loop/chooser.h"
#include "loop/clock.h"
#include "loop/observer.h"
#include "loop/reactor.h"

namespace gyre::loop {

// All that a loop knows of its surroundings. Each must outlive the loop.
struct Seams {
  Clock& clock;
  Reactor& reactor;
  Chooser* chooser = nullptr;
  Observer* observer = nullptr;

  void let_clock_slip(ChoicePoint point) const {
    if (chooser != nullptr) [[unlikely]]
      clock.stall(chooser->delay(point));
  }

  [[nodiscard]] Duration chosen_delay(ChoicePoint point) const {
    return chooser != nullptr ? chooser->delay(point) : Duration::zero();
  }

  [[nodiscard]] std::size_t pick(ChoicePoint point, std::size_t options) const {
    return chooser != nullptr && options > 1 ? chooser->pick(point, options) : 0;
  }

  template <typename Event, typename... Arguments>
  void tell(Event event, Arguments... arguments) const {
    if (observer != nullptr) [[unlikely]]
      (observer->*event)(arguments...);
  }
};

}  // namespace gyre::loop
