#pragma once

#include <v8-platform.h>

#include <cstddef>
#include <mutex>
#include <span>

namespace gyre::engine {

// V8's page allocator, but for cutting the heap's small pages out of huge ones. A heap that grows then takes one page
// fault in place of 512, and callbacks that are scattered over it miss the TLB far less.
class HeapPages final : public v8::PageAllocator {
 public:
  explicit HeapPages(v8::PageAllocator& system) : system_(system) {}

  using v8::PageAllocator::AllocatePages;
  void* AllocatePages(void* hint, std::size_t size, std::size_t alignment, Permission permission) override;

  // On POSIX each of these works on any part of a mapping.
  std::size_t AllocatePageSize() override { return system_.AllocatePageSize(); }
  std::size_t CommitPageSize() override { return system_.CommitPageSize(); }
  void SetRandomMmapSeed(std::int64_t seed) override { system_.SetRandomMmapSeed(seed); }
  void* GetRandomMmapAddr() override { return system_.GetRandomMmapAddr(); }
  bool FreePages(void* start, std::size_t size) override { return system_.FreePages(start, size); }
  bool ReleasePages(void* start, std::size_t size, std::size_t kept) override {
    return system_.ReleasePages(start, size, kept);
  }
  bool SetPermissions(void* start, std::size_t size, Permission to) override {
    return system_.SetPermissions(start, size, to);
  }
  bool RecommitPages(void* start, std::size_t size, Permission to) override {
    return system_.RecommitPages(start, size, to);
  }
  bool DiscardSystemPages(void* start, std::size_t size) override { return system_.DiscardSystemPages(start, size); }
  bool DecommitPages(void* start, std::size_t size) override { return system_.DecommitPages(start, size); }
  bool SealPages(void* start, std::size_t size) override { return system_.SealPages(start, size); }

 private:
  v8::PageAllocator& system_;
  std::mutex mutex_;
  std::span<char> uncut_;
};

}  // namespace gyre::engine
