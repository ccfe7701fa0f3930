#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>

#include "engine/snapshot.h"
#include "loop/chooser.h"
#include "loop/observer.h"
#include "world/world.h"

namespace gyre::host {

// The glue of each host mirrors these values.
enum class SourceKind : std::uint8_t { File, Text, StandardInput, Worker };

// What every host is told about its run.
struct Program {
  SourceKind source_kind = SourceKind::File;
  // The path, or the code itself.
  std::string source;
  bool legacy_await = false;
  std::optional<std::size_t> heap_limit;
  // The program ends as if it were idle after this much of its own time.
  std::optional<loop::Duration> duration;
};

// How a run ends. One of these is called, once. If it returns, the run is terminated and unwound.
struct Ending {
  std::function<void(int code)> exit;
  // It may be called on another agent's thread, or from inside the garbage collector.
  std::function<void(std::string_view cause)> stop_at_limit;
};

inline constexpr std::string_view kOutOfMemory =
    "the program ran out of memory; --heap-limit sets the size of its heap";

class Worker;

struct Surroundings {
  world::World& world;
  loop::Chooser* chooser = nullptr;
  loop::Observer* observer = nullptr;
  // The worker that this run is, if any.
  Worker* worker = nullptr;
};

engine::HeapLimit heap_limit_for(const Program& program, const Ending& ending);

}  // namespace gyre::host
