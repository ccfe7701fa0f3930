// The program's readings of its loop's clock.

#include <chrono>

#include "host/common/natives.h"
#include "loop/clock.h"

namespace gyre::host {
namespace {

using engine::bind;

// Doubles keep nanoseconds exact for 104 days, so the caller's origin is taken off first.
double milliseconds_since(loop::Clock& clock, std::int64_t origin_in_microseconds) {
  return std::chrono::duration<double, std::milli>(clock.read() - std::chrono::microseconds(origin_in_microseconds))
      .count();
}

std::tuple<std::int64_t, std::int64_t> origin(loop::Clock& clock) {
  using std::chrono::microseconds;
  return {std::chrono::floor<microseconds>(clock.now()).count(),
          std::chrono::floor<microseconds>(clock.read_wall()).count()};
}

engine::Value nanoseconds(engine::Agent& agent, loop::Clock& clock) {
  return v8::BigInt::New(agent.isolate(), clock.read().count());
}

constexpr std::array kFunctions{
    bind<&milliseconds_since>("millisecondsSince"),
    bind<&origin>("origin"),
    bind<&nanoseconds>("nanoseconds"),
};

}  // namespace

engine::NativeModule time_natives() { return {"host/common/time", kFunctions}; }

}  // namespace gyre::host
