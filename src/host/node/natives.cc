#include "host/node/natives.h"

#include "host/node/net/natives.h"
#include "host/node/scheduling/scheduler.h"

namespace gyre::host {

std::vector<engine::NativeModule> node_natives() {
  std::vector modules = net_natives();
  modules.insert(modules.end(), {
                                    Scheduler::natives(),
                                    commonjs_lexer_natives(),
                                    descriptor_natives(),
                                    environment_natives(),
                                    file_natives(),
                                    process_natives(),
                                    system_natives(),
                                    watch_natives(),
                                    codec_natives(),
                                    digest_natives(),
                                });
  return modules;
}

}  // namespace gyre::host
