#include "engine/heap_pages.h"

#include <sys/mman.h>

namespace gyre::engine {
namespace {

constexpr std::size_t kHeapPage = std::size_t{256} << 10U;
constexpr std::size_t kHugePage = std::size_t{2} << 20U;

}  // namespace

void* HeapPages::AllocatePages(void* hint, std::size_t size, std::size_t alignment, Permission permission) {
  // Only the heap asks for this alignment: for its regular pages, and for one large object at a time.
  const bool is_for_heap = alignment == kHeapPage && (permission == kReadWrite || permission == kNoAccess);
  if (!is_for_heap || size != kHeapPage) {
    void* start = system_.AllocatePages(hint, size, alignment, permission);
    if (start != nullptr && is_for_heap && size > kHugePage) madvise(start, size, MADV_HUGEPAGE);
    return start;
  }

  const std::scoped_lock lock(mutex_);
  if (uncut_.empty()) {
    void* huge_page = system_.AllocatePages(hint, kHugePage, kHugePage, kReadWrite);
    if (huge_page == nullptr) return nullptr;
    madvise(huge_page, kHugePage, MADV_HUGEPAGE);
    uncut_ = {static_cast<char*>(huge_page), kHugePage};
  }
  void* page = uncut_.data();
  uncut_ = uncut_.subspan(kHeapPage);
  return page;
}

}  // namespace gyre::engine
