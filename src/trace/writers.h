#pragma once

#include <string>

#include "trace/trace.h"

namespace gyre::trace {

// docs/trace.md describes it.
std::string to_json(const Trace& trace);

// In the JSON format that ui.perfetto.dev and Chromium's tools open.
std::string to_perfetto(const Trace& trace);

struct TextStyle {
  bool has_colour = false;
  std::size_t width = 110;
  // Otherwise a long run is abridged.
  bool is_full = false;
};

std::string to_text(const Trace& trace, TextStyle style);

}  // namespace gyre::trace
