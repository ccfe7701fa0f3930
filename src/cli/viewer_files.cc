#include "cli/viewer_files.h"

asm(R"(
  .pushsection .rodata
gyre_viewer_begin:
  .incbin ")" GYRE_VIEWER R"(/viewer.html"
gyre_server_begin:
  .incbin ")" GYRE_VIEWER R"(/serve.js"
gyre_server_end:
  .popsection
)");

// NOLINTBEGIN(*-avoid-c-arrays)
extern "C" [[gnu::visibility("hidden")]] const char gyre_viewer_begin[];
extern "C" [[gnu::visibility("hidden")]] const char gyre_server_begin[];
extern "C" [[gnu::visibility("hidden")]] const char gyre_server_end[];
// NOLINTEND(*-avoid-c-arrays)

namespace gyre::cli {

std::string_view viewer_page() { return {gyre_viewer_begin, gyre_server_begin}; }

std::string_view playground_server() { return {gyre_server_begin, gyre_server_end}; }

}  // namespace gyre::cli
