// The names that a CommonJS module exports, from merve.

#include "host/node/natives.h"

// libnode exports merve's C API but ships no header for it.
// NOLINTBEGIN(readability-identifier-naming)
extern "C" {
struct merve_string {
  const char* data;
  std::size_t length;
};
void* merve_parse_commonjs(const char* input, std::size_t length, void* error_location);
void merve_free(void* analysis);
std::size_t merve_get_exports_count(void* analysis);
merve_string merve_get_export_name(void* analysis, std::size_t index);
std::size_t merve_get_reexports_count(void* analysis);
merve_string merve_get_reexport_name(void* analysis, std::size_t index);
}
// NOLINTEND(readability-identifier-naming)

namespace gyre::host {
namespace {

using Names = std::vector<std::string>;

std::tuple<Names, Names> find_exports(const std::string& source) {
  const std::unique_ptr<void, decltype(&merve_free)> analysis(
      merve_parse_commonjs(source.data(), source.size(), nullptr), merve_free);
  const auto collect = [&](auto count, auto name_at) {
    Names names(count(analysis.get()));
    for (std::size_t index = 0; index < names.size(); ++index) {
      const merve_string name = name_at(analysis.get(), index);
      names[index].assign(name.data, name.length);
    }
    return names;
  };
  return {collect(merve_get_exports_count, merve_get_export_name),
          collect(merve_get_reexports_count, merve_get_reexport_name)};
}

constexpr std::array kFunctions{engine::bind<&find_exports>("findExports")};

}  // namespace

engine::NativeModule commonjs_lexer_natives() { return {"host/node/modules/commonjs_lexer", kFunctions}; }

}  // namespace gyre::host
