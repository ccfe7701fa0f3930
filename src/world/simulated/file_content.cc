#include "world/simulated/file_content.h"

#include <algorithm>
#include <cerrno>

namespace gyre::world {

Status FileContent::read(std::span<char> into, std::uint64_t offset, const Original& original) const {
  const std::size_t count = std::min(into.size(), size_ - std::min(offset, size_));
  for (into = into.first(count); !into.empty();) {
    const std::size_t start = offset % kPageSize;
    const auto part = into.first(std::min(into.size(), kPageSize - start));
    if (const auto page = pages_.find(offset / kPageSize); page != pages_.end()) {
      std::copy_n(page->second.begin() + start, part.size(), part.begin());
    } else if (const Status status = read_untouched(part, offset, original); status < 0) {
      return status;
    }
    offset += part.size();
    into = into.subspan(part.size());
  }
  return static_cast<Status>(count);
}

Status FileContent::write(std::span<const char> bytes, std::uint64_t offset, const Original& original) {
  Status written = 0;
  while (!bytes.empty()) {
    const std::size_t start = offset % kPageSize;
    auto page = pages_.find(offset / kPageSize);
    if (page == pages_.end()) {
      Page fresh;
      const Status status = quota_.free_pages == 0 ? -ENOSPC : read_untouched(fresh, offset - start, original);
      if (status < 0) return written > 0 ? written : status;
      page = pages_.emplace(offset / kPageSize, fresh).first;
      --quota_.free_pages;
    }
    const std::size_t count = std::min(bytes.size(), kPageSize - start);
    std::copy_n(bytes.begin(), count, page->second.begin() + start);
    bytes = bytes.subspan(count);
    offset += count;
    written += static_cast<Status>(count);
    size_ = std::max(size_, offset);
  }
  return written;
}

void FileContent::resize(std::uint64_t size) {
  size_ = size;
  kept_ = std::min(kept_, size);
  const std::size_t pages_before = pages_.size();
  pages_.erase(pages_.lower_bound((size + kPageSize - 1) / kPageSize), pages_.end());
  quota_.free_pages += pages_before - pages_.size();
  if (const auto last = pages_.find(size / kPageSize); last != pages_.end()) {
    std::ranges::fill(std::span(last->second).subspan(size % kPageSize), 0);
  }
}

Status FileContent::read_untouched(std::span<char> into, std::uint64_t offset, const Original& original) const {
  std::ranges::fill(into, 0);
  if (offset >= kept_) return 0;
  return original(into.first(std::min(into.size(), kept_ - offset)), static_cast<std::int64_t>(offset));
}

}  // namespace gyre::world
