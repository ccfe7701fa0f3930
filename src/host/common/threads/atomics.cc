// What Atomics needs of a world in which agents take turns.

#include <chrono>

#include "host/common/natives.h"
#include "host/common/program.h"

namespace gyre::host {
namespace {

using engine::bind;
using Milliseconds = std::chrono::duration<double, std::milli>;

constexpr Milliseconds kForever = std::chrono::years(50);

bool takes_turns(Surroundings& surroundings) { return surroundings.world.turns() != nullptr; }

void touch(Surroundings& surroundings, bool may_be_polling) {
  surroundings.world.turns()->touch_shared_memory(may_be_polling);
}

bool wait_for_notify(engine::Agent& agent, Surroundings& surroundings, engine::Bytes memory, std::size_t offset,
                     double milliseconds) {
  std::optional<loop::Duration> timeout;
  if (Milliseconds(milliseconds) < kForever) timeout = std::chrono::ceil<loop::Duration>(Milliseconds(milliseconds));
  const bool was_notified = surroundings.world.turns()->wait_for_notify(memory.data() + offset, timeout);
  agent.unwind_if_halted();
  return was_notified;
}

double notify(Surroundings& surroundings, engine::Bytes memory, std::size_t offset, std::size_t most) {
  return static_cast<double>(surroundings.world.turns()->notify(memory.data() + offset, most));
}

constexpr std::array kFunctions{
    bind<&takes_turns>("takesTurns"),
    bind<&touch>("touch"),
    bind<&wait_for_notify>("waitForNotify"),
    bind<&notify>("notify"),
};

}  // namespace

engine::NativeModule atomics_natives() { return {"host/common/threads/atomics", kFunctions}; }

}  // namespace gyre::host
