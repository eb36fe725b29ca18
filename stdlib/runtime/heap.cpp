// The allocator. Compiled code always knows the size of what it frees, so small blocks need no
// header: each size has a list of free ones. Large blocks come from libc.

#include "stdlib/runtime/fast_paths.h"

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <malloc.h>
#include <sys/mman.h>
#include <utility>

namespace sheer::runtime {
namespace {

constexpr int64_t page = 4 << 10;
constexpr int64_t hugePage = 2 << 20;

char* chunkNext;
char* chunkEnd;
int64_t chunkBytes = 64 << 10;

int64_t allocationCount;
int64_t allocatedBytes;
int64_t liveBlocks;

/// One fault, and one entry of the processor's address cache, then serve 512 times as much memory.
void preferHugePages(void* block) {
  size_t offset = reinterpret_cast<uintptr_t>(block) % page;
  madvise(static_cast<char*>(block) - offset, offset + malloc_usable_size(block), MADV_HUGEPAGE);
}

[[gnu::noinline]] void* resizeInLibc(void* block, int64_t size) {
  void* resized = realloc(block, size);
  if (!resized)
    sheer_trap(noSite, "out of memory");
  if (size >= hugePage)
    preferHugePages(resized);
  ++allocationCount;
  allocatedBytes += size;
  liveBlocks += block ? 0 : 1;
  return resized;
}

} // namespace

constinit Heap sheer_heap;

void setUpHeap() {
  if (getenv("SHEER_CHECK_HEAP"))
    sheer_heap.largestPooled = 0;
}

bool sheer_is_heap_checked() {
  return sheer_heap.largestPooled == 0;
}

void checkForLeaks() {
  if (sheer_is_heap_checked() && liveBlocks != 0)
    sheer_trap(noSite, "%ld heap blocks were never freed", liveBlocks);
}

void* sheer_allocate_new(int64_t size) {
  if (size == 0)
    return nullptr;
  if (size > sheer_heap.largestPooled)
    return resizeInLibc(nullptr, size);
  size_t rounded = granules(size) * granule;
  if (std::cmp_less(chunkEnd - chunkNext, rounded)) {
    // Chunks grow, so that only a program with much data gets huge pages.
    chunkNext = static_cast<char*>(resizeInLibc(nullptr, chunkBytes));
    chunkEnd = chunkNext + chunkBytes;
    chunkBytes = std::min(2 * chunkBytes, 16 * hugePage);
  }
  return std::exchange(chunkNext, chunkNext + rounded);
}

void sheer_free_to_libc(void* block) {
  --liveBlocks;
  free(block);
}

void* sheer_resize(void* block, int64_t size, int64_t newSize) {
  if (std::min(size, newSize) > sheer_heap.largestPooled)
    return resizeInLibc(block, newSize);
  void* resized = sheer_allocate(newSize);
  if (block && resized)
    memcpy(resized, block, std::min(size, newSize));
  sheer_free(block, size);
  return resized;
}

int64_t sheer_allocation_count() {
  return allocationCount;
}

int64_t sheer_allocated_bytes() {
  return allocatedBytes;
}

} // namespace sheer::runtime
