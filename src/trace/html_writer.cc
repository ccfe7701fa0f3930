#include "trace/html_writer.h"

#include "trace/writers.h"

namespace gyre::trace {

// Only a '<' could end the element. JSON has it only inside strings, where the escape means the same.
void HtmlWriter::add(std::string_view id, std::string_view json) {
  html_.append(R"(<script type="application/json" id=")").append(id).append(R"(">)");
  for (std::size_t bracket = 0; (bracket = json.find('<')) != std::string_view::npos; json.remove_prefix(bracket + 1)) {
    html_.append(json.substr(0, bracket)).append("\\u003c");
  }
  html_.append(json).append("</script>\n");
}

std::string to_html(const Trace& trace, std::string_view viewer) {
  HtmlWriter writer(viewer);
  writer.add_trace(0, to_json(trace));
  return std::move(writer).finish();
}

}  // namespace gyre::trace
