#pragma once

#include <string>
#include <vector>

#include "trace/trace.h"

namespace gyre::trace {

// One callback of a run, as it is told to a reader.
struct Scene {
  struct Line {
    enum class Kind : std::uint8_t { Stdout, Stderr, Paint };
    Kind kind;
    std::string text;
    Index site = kNone;
  };

  Index job = kNone;
  Index agent = 0;
  Duration time{};
  // Empty for a further callback of a task that has a scene already.
  std::string kind;
  std::string what;
  std::string why;
  // A job that it goes ahead of, if that is worth saying.
  std::string overtook;
  // What could have changed the order, and how late it was.
  std::string unless;
  std::string late;
  std::vector<Line> lines;
};

// Leaves out the tasks in which the program takes no part.
std::vector<Scene> tell(const Trace& trace);

// Leaves out a file's folder where that is clear, and shortens FILE:LINE to "line LINE" if there is only one file.
std::string with_short_places(const Trace& trace, std::string text);

}  // namespace gyre::trace
