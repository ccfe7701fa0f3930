#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "trace/trace.h"

namespace gyre::trace {

// The viewer's page with its data, which viewer/main.tsx reads by these ids.
class HtmlWriter {
 public:
  explicit HtmlWriter(std::string_view viewer) : html_(viewer) {}

  void add_exploration(std::string_view json) { add("exploration", json); }
  // With no exploration, the one trace is that of outcome 0.
  void add_trace(std::size_t outcome, std::string_view json) { add("trace-" + std::to_string(outcome), json); }
  std::string finish() && { return std::move(html_); }

 private:
  void add(std::string_view id, std::string_view json);

  std::string html_;
};

std::string to_html(const Trace& trace, std::string_view viewer);

}  // namespace gyre::trace
