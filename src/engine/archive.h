#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace gyre::engine {

// Named byte strings in one block that is made at build time, by tools/pack_library.js or by `Archive::write`.
// Layout, in native 32-bit words: the count; then for each entry, sorted by name, the offset and size of its name and
// of its data; then the bytes. Reading the index touches no data, so unused entries are never paged in.
class Archive {
 public:
  struct Entry {
    std::string_view name;
    std::string_view data;
  };

  explicit Archive(std::string_view bytes);
  static std::string write(const std::map<std::string, std::string>& entries);

  [[nodiscard]] const std::vector<Entry>& entries() const { return entries_; }
  [[nodiscard]] const Entry* find(std::string_view name) const;

 private:
  std::vector<Entry> entries_;
};

}  // namespace gyre::engine
