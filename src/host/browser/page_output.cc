// What leaves a page: printed lines, paints and the exit code.

#include "host/browser/page_output.h"

#include "host/common/conclusion.h"
#include "loop/browser_loop.h"

namespace gyre::host {
namespace {

using engine::bind;

bool print(Surroundings& surroundings, int descriptor, const std::string& text) {
  return surroundings.world.files().write(descriptor, text, -1) >= 0;
}

bool is_observed(Surroundings& surroundings) { return surroundings.observer != nullptr; }

void record_paint(Surroundings& surroundings, loop::BrowserLoop& loop, const std::string& text) {
  surroundings.observer->painted(surroundings.world.clock().now() - loop.start(), text);
}

constexpr std::array kFunctions{
    bind<&print>("print"),
    bind<&is_observed>("isObserved"),
    bind<&record_paint>("recordPaint"),
    bind<&Conclusion::exit>("exit"),
};

}  // namespace

engine::NativeModule page_output_natives() { return {"host/browser/page_output", kFunctions}; }

}  // namespace gyre::host
