#include "cli/image.h"

asm(R"(
  .pushsection .rodata
  .balign 64
gyre_image_begin:
  .incbin ")" GYRE_IMAGE R"("
gyre_image_end:
  .popsection
)");

// NOLINTBEGIN(*-avoid-c-arrays)
extern "C" [[gnu::visibility("hidden")]] const char gyre_image_begin[];
extern "C" [[gnu::visibility("hidden")]] const char gyre_image_end[];
// NOLINTEND(*-avoid-c-arrays)

namespace gyre::cli {

std::string_view embedded_image() { return {gyre_image_begin, gyre_image_end}; }

}  // namespace gyre::cli
