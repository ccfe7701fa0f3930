#pragma once

#include <memory>
#include <string>
#include <vector>

#include "engine/library.h"
#include "host/common/program.h"
#include "loop/node_version.h"

namespace gyre::host {

inline constexpr std::string_view kNodeEntryModule = "host/node/boot";

class Environment;

struct NodeProgram : Program {
  std::vector<std::string> arguments;
  // gyre's own options, for `process.execArgv`.
  std::vector<std::string> options;
  loop::NodeVersion version = loop::NodeVersion::Current;
  // Null for that of the process.
  std::shared_ptr<Environment> environment;
};

void run_node_program(const NodeProgram& program, engine::Library& library, Surroundings surroundings,
                      const Ending& ending);

// The same in an agent that has just run the entry module.
void run_node_program(const NodeProgram& program, engine::Agent& agent, Surroundings surroundings,
                      const Ending& ending);

}  // namespace gyre::host
