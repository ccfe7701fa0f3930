#include "host/common/program.h"

#include <uv.h>

#include <algorithm>

namespace gyre::host {

engine::HeapLimit heap_limit_for(const Program& program, const Ending& ending) {
  const std::uint64_t constrained = uv_get_constrained_memory();
  const std::uint64_t usable = std::min(uv_get_total_memory(), constrained > 0 ? constrained : UINT64_MAX);
  return {usable, program.heap_limit, [&ending] { ending.stop_at_limit(kOutOfMemory); }};
}

}  // namespace gyre::host
