// A short compilation spends a fifth of its time in the page faults of a growing heap. This asks
// for the start of the heap to be made of huge pages, before LLVM's own constructors run.

#include <cstdint>
#include <cstdlib>
#include <malloc.h>
#include <sys/mman.h>

namespace {

constexpr size_t hugePage = 2 << 20;

/// Volatile, so that the compiler cannot drop the calls of malloc.
char* volatile block;

/// Gives how far the first huge page inside the block was from its start.
size_t allocateHugeAndFree(size_t size) {
  block = static_cast<char*>(malloc(size));
  size_t gap = -reinterpret_cast<uintptr_t>(block) % hugePage;
  madvise(block + gap, size - hugePage, MADV_HUGEPAGE);
  free(block);
  return gap;
}

[[gnu::constructor(101)]] void useHugePages() {
  // Once glibc has freed a large block, it serves and keeps any smaller one in its ordinary heap.
  allocateHugeAndFree(13 * hugePage);
  size_t gap = allocateHugeAndFree(12 * hugePage);
  // Taking up the gap makes the next allocation start in a huge page.
  block = static_cast<char*>(malloc(gap));
}

/// glibc's "fast bins" put off the merging of small free blocks, which is slow once a large tree is
/// freed.
[[gnu::constructor(102)]] void mergeFreeBlocksAtOnce() {
  mallopt(M_MXFAST, 0);
}

} // namespace
