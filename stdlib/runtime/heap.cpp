// The allocator. Compiled code always knows the size of what it frees, so small blocks need no
// header: each size has a list of free ones. Large blocks come from libc.

#include "stdlib/runtime/runtime.h"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <cstring>
#include <new>
#include <utility>

namespace sheer::runtime {
namespace {

constexpr int64_t granule = 8;
constexpr int64_t largestSmallBlock = 256;
constexpr int64_t chunkBytes = 64 << 10;

struct FreeBlock {
  FreeBlock* next;
};

/// Zero while the heap is being checked: then libc, and so valgrind, sees every block.
int64_t largestPooled = largestSmallBlock;
std::array<FreeBlock*, largestSmallBlock / granule + 1> freeLists;
char* chunkNext;
char* chunkEnd;

int64_t allocationCount;
int64_t allocatedBytes;
int64_t liveBlocks;

size_t granules(int64_t size) {
  return static_cast<size_t>(size + granule - 1) / granule;
}

[[gnu::noinline]] void* resizeInLibc(void* block, int64_t size) {
  void* resized = realloc(block, size);
  if (!resized)
    sheer_trap(noSite, "out of memory");
  ++allocationCount;
  allocatedBytes += size;
  liveBlocks += block ? 0 : 1;
  return resized;
}

[[gnu::noinline]] void* carve(size_t size) {
  if (std::cmp_less(chunkEnd - chunkNext, size)) {
    chunkNext = static_cast<char*>(resizeInLibc(nullptr, chunkBytes));
    chunkEnd = chunkNext + chunkBytes;
  }
  return std::exchange(chunkNext, chunkNext + size);
}

} // namespace

void setUpHeap() {
  if (getenv("SHEER_CHECK_HEAP"))
    largestPooled = 0;
}

void checkForLeaks() {
  if (largestPooled == 0 && liveBlocks != 0)
    sheer_trap(noSite, "%ld heap blocks were never freed", liveBlocks);
}

void* sheer_allocate(int64_t size) {
  if (size == 0)
    return nullptr;
  if (size > largestPooled)
    return resizeInLibc(nullptr, size);
  FreeBlock*& list = freeLists[granules(size)];
  return list ? std::exchange(list, list->next) : carve(granules(size) * granule);
}

void sheer_free(void* block, int64_t size) {
  if (size > largestPooled) {
    --liveBlocks;
    free(block);
  } else if (size != 0) {
    FreeBlock*& list = freeLists[granules(size)];
    list = new (block) FreeBlock{list};
  }
}

void* sheer_resize(void* block, int64_t size, int64_t newSize) {
  if (std::min(size, newSize) > largestPooled)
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
