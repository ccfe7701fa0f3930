#include "host/node/messaging/node_workers.h"

#include "host/node/process/environment.h"

namespace gyre::host {

PostOffice::Door door_to(loop::NodeLoop& loop, loop::Reactor& reactor) {
  return {.ring = [&reactor] { reactor.wake(loop::kMail); },
          .deliver =
              [&ports = loop.ports()](loop::Id port, PortLink::News news) {
                if (news.parcels > 0) ports.add_messages(port, news.parcels);
                if (news.is_hung_up) ports.hang_up(port);
              }};
}

Threads::BodyMaker workers_of(const NodeProgram& parent, engine::Agent& agent,
                              std::shared_ptr<Environment> environment) {
  return [&, environment = std::move(environment)](engine::Value settings, std::optional<std::size_t> heap_limit) {
    auto variables = engine::from_script<std::optional<std::vector<std::string>>>(agent.isolate(), settings);
    NodeProgram program = parent;
    program.source_kind = SourceKind::Worker;
    program.duration.reset();
    if (heap_limit) program.heap_limit = heap_limit;
    program.environment = variables ? std::make_shared<Environment>(*variables) : environment;
    return [program = std::move(program), &library = agent.service<engine::Library>()](Surroundings surroundings,
                                                                                       const Ending& ending) {
      run_node_program(program, library, surroundings, ending);
    };
  };
}

}  // namespace gyre::host
