#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <map>
#include <span>

#include "world/files.h"

namespace gyre::world {

// The overlay counts its memory in pages.
inline constexpr std::uint64_t kPageSize = 4096;

struct Quota {
  std::uint64_t free_pages = 0;
};

// The bytes of a file that has been written to. Only the pages that were touched are in memory.
class FileContent {
 public:
  // Reads the file as it is on the disk, at an offset.
  using Original = std::function<Status(std::span<char>, std::int64_t)>;

  FileContent(Quota& quota, std::uint64_t original_size) : quota_(quota), size_(original_size), kept_(original_size) {}
  FileContent(const FileContent&) = delete;
  FileContent& operator=(const FileContent&) = delete;
  ~FileContent() { quota_.free_pages += pages_.size(); }

  [[nodiscard]] std::uint64_t size() const { return size_; }
  [[nodiscard]] Status read(std::span<char> into, std::uint64_t offset, const Original& original) const;
  // Writes as much as the quota allows.
  Status write(std::span<const char> bytes, std::uint64_t offset, const Original& original);
  void resize(std::uint64_t size);

 private:
  using Page = std::array<char, kPageSize>;

  [[nodiscard]] Status read_untouched(std::span<char> into, std::uint64_t offset, const Original& original) const;

  Quota& quota_;
  std::map<std::uint64_t, Page> pages_;
  std::uint64_t size_;
  // How much of the original no truncation has cut off.
  std::uint64_t kept_;
};

}  // namespace gyre::world
