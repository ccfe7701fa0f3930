#include "host/natives.h"

#include "engine/library.h"
#include "engine/modules.h"
#include "engine/natives.h"
#include "engine/platform.h"
#include "engine/realms.h"
#include "host/browser/network/memory_resources.h"
#include "host/browser/network/network.h"
#include "host/browser/page_output.h"
#include "host/browser/scheduling/page_scheduler.h"
#include "host/browser/tabs/renderer.h"
#include "host/common/natives.h"
#include "host/common/threads/threads.h"
#include "host/node/natives.h"

namespace gyre::host {

std::vector<engine::NativeModule> all_natives() {
  std::vector modules = node_natives();
  modules.insert(modules.end(), {
                                    engine::EngineTasks::natives(),
                                    engine::Library::natives(),
                                    engine::Modules::natives(),
                                    engine::context_natives(),
                                    engine::heap_natives(),
                                    engine::probe_natives(),
                                    engine::promise_natives(),
                                    engine::serializer_natives(),
                                    engine::Realms::natives(),
                                    engine::script_natives(),
                                    engine::structured_clone_natives(),
                                    engine::value_natives(),
                                    PostOffice::natives(),
                                    Threads::natives(),
                                    atomics_natives(),
                                    byte_natives(),
                                    random_natives(),
                                    time_natives(),
                                    unicode_natives(),
                                    url_natives(),
                                    MemoryResources::natives(),
                                    Network::natives(),
                                    PageScheduler::natives(),
                                    Renderer::natives(),
                                    page_output_natives(),
                                });
  return modules;
}

}  // namespace gyre::host
