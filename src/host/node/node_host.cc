#include "host/node/node_host.h"

#include "engine/modules.h"
#include "engine/snapshot.h"
#include "host/common/conclusion.h"
#include "host/common/tracing.h"
#include "host/node/messaging/node_workers.h"
#include "host/node/net/streams.h"
#include "host/node/process/environment.h"
#include "host/node/scheduling/scheduler.h"

namespace gyre::host {

void run_node_program(const NodeProgram& program, engine::Library& library, Surroundings surroundings,
                      const Ending& ending) {
  engine::RestoredIsolate isolate(library, kNodeEntryModule, heap_limit_for(program, ending));
  run_node_program(program, isolate.agent(), surroundings, ending);
}

void run_node_program(const NodeProgram& program, engine::Agent& agent, Surroundings surroundings,
                      const Ending& ending) {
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
  agent.provide(surroundings);
  const auto environment = program.environment ? program.environment : std::make_shared<Environment>();
  agent.provide(*environment);
  Threads threads(agent, surroundings, door_to(loop, world.reactor()), workers_of(program, agent, environment));
  loop.ports().collect_mail_with([&threads] { threads.post_office().collect(); });
  const Conclusion conclusion(agent, world, ending);
  engine::set_date_clock(&world.clock());
  const Tracing tracing(agent, surroundings);

  if (agent
          .call_hook("start", program.source_kind, program.source, program.arguments, program.options,
                     program.version == loop::NodeVersion::Node10, program.legacy_await)
          .IsEmpty() &&
      !agent.is_halted()) {
    throw std::runtime_error("the Node host did not start");
  }
  if (program.duration) loop.end_after(*program.duration);
  loop.run(scheduler);
  std::ignore = agent.call_hook("finish");
  world.stop_pool();
  engine::set_date_clock(nullptr);
  agent.service<engine::EngineTasks>().on_posted(nullptr);
}

}  // namespace gyre::host
