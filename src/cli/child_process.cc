#include "cli/commands.h"
#include "cli/exit_code.h"
#include "cli/image.h"
#include "host/browser/tabs/browser_process.h"
#include "host/natives.h"
#include "world/links/process_link.h"
#include "world/live/live_world.h"

namespace gyre::cli {

void child_process(const std::string& type) {
  const std::unique_ptr<world::Link> browser = world::link_to_parent_process();
  if (!browser) fail(kUsageError, "only gyre itself starts a process with --process-type; see --tab");
  engine::Library library(embedded_image(), host::all_natives());
  world::LiveWorld world;
  host::run_child_process(type, {}, library, {world}, *browser);
  exit_now(0);
}

}  // namespace gyre::cli
