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
      clock.slip(chooser->delay({point}));
  }

  [[nodiscard]] Duration chosen_delay(const Question& question) const {
    return chooser != nullptr ? chooser->delay(question) : Duration::zero();
  }

  [[nodiscard]] std::size_t pick(ChoicePoint point, std::size_t options) const {
    return chooser != nullptr && options > 1 ? chooser->pick({point}, options) : 0;
  }

  void note(Timing::Kind kind, const void* queue, Task task = {}, Duration time = {}) const {
    if (chooser != nullptr) [[unlikely]]
      chooser->note({kind, queue, task, time});
  }

  [[nodiscard]] Duration injected() const { return chooser != nullptr ? chooser->injected() : Duration::zero(); }

  template <typename Event, typename... Arguments>
  void tell(Event event, Arguments... arguments) const {
    if (observer != nullptr) [[unlikely]]
      (observer->*event)(arguments...);
  }
};

}  // namespace gyre::loop
