#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "engine/library.h"
#include "loop/chooser.h"
#include "loop/node_version.h"
#include "loop/observer.h"
#include "world/world.h"

namespace gyre::host {

inline constexpr std::string_view kNodeEntryModule = "host/node/boot";

// process/settings.js mirrors these values.
enum class SourceKind : std::uint8_t { File, Text, StandardInput };

struct NodeProgram {
  SourceKind source_kind = SourceKind::File;
  // The path, or the code itself.
  std::string source;
  std::vector<std::string> arguments;
  // gyre's own options, for `process.execArgv`.
  std::vector<std::string> options;
  loop::NodeVersion version = loop::NodeVersion::Current;
  bool legacy_await = false;
  std::optional<std::size_t> heap_limit;
};

// How a run ends. Neither function may return: as in Node, nothing is unwound or freed first.
struct Ending {
  std::function<void(int code)> exit;
  std::function<void()> out_of_memory;
};

struct Surroundings {
  world::World& world;
  loop::Chooser* chooser = nullptr;
  loop::Observer* observer = nullptr;
};

void run_node_program(const NodeProgram& program, engine::Library& library, Surroundings surroundings, Ending ending);

// The same in an agent that has just run the entry module. If `ending.exit` returns at the natural end, so does this.
void run_node_program(const NodeProgram& program, engine::Agent& agent, Surroundings surroundings, Ending ending);

}  // namespace gyre::host
