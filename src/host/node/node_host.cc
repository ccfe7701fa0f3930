#include "host/node/node_host.h"

#include <uv.h>

#include <algorithm>

#include "engine/modules.h"
#include "engine/snapshot.h"
#include "host/node/net/streams.h"
#include "host/node/scheduling/scheduler.h"

namespace gyre::host {
namespace {

std::uint64_t usable_memory() {
  const std::uint64_t constrained = uv_get_constrained_memory();
  return std::min(uv_get_total_memory(), constrained > 0 ? constrained : UINT64_MAX);
}

}  // namespace

void run_node_program(const NodeProgram& program, engine::Library& library, Surroundings surroundings, Ending ending) {
  engine::RestoredIsolate isolate(library, kNodeEntryModule,
                                  {usable_memory(), program.heap_limit, ending.out_of_memory});
  run_node_program(program, isolate.agent(), surroundings, ending);
}

void run_node_program(const NodeProgram& program, engine::Agent& agent, Surroundings surroundings, Ending ending) {
  world::World& world = surroundings.world;
  const v8::HandleScope scope(agent.isolate());
  engine::Modules modules(agent);
  loop::NodeLoop loop({world.clock(), world.reactor(), surroundings.chooser, surroundings.observer}, program.version);
  Scheduler scheduler(agent, loop, world, agent.service<engine::EngineTasks>());
  agent.provide(world.clock());
  agent.provide(world.files());
  agent.provide(world.reactor());
  Streams streams(loop.handles(), world.network());
  agent.provide(streams);
  agent.provide(world.network());
  agent.provide(world.processes());
  agent.provide(ending);
  engine::set_date_clock(&world.clock());

  if (agent
          .call_hook("start", program.source_kind, program.source, program.arguments, program.options,
                     program.version == loop::NodeVersion::Node10, program.legacy_await)
          .IsEmpty()) {
    throw std::runtime_error("the Node host did not start");
  }
  loop.run(scheduler);
  std::ignore = agent.call_hook("finish");
}

}  // namespace gyre::host
