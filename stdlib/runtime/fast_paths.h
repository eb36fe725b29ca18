// The common cases of allocating, freeing and writing are in fast_paths.cpp, from which the
// optimiser inlines them into programs. So all that they use must be a symbol that a program can
// link to.
#pragma once

#include "stdlib/runtime/runtime.h"

#include <array>

namespace sheer::runtime {

constexpr int64_t granule = 8;
constexpr int64_t largestSmallBlock = 256;

struct FreeBlock {
  FreeBlock* next;
};

struct Heap {
  /// Zero while the heap is being checked: then libc, and so valgrind, sees every block.
  int64_t largestPooled = largestSmallBlock;
  /// By size, in granules.
  std::array<FreeBlock*, largestSmallBlock / granule + 1> freeLists{};
  /// How many more nested drops may use the stack.
  int32_t dropsLeft = 200;
};

inline size_t granules(int64_t size) {
  return static_cast<size_t>(size + granule - 1) / granule;
}

/// Whether `text` can grow by `extra` bytes where it is, without another string seeing it.
inline bool hasRoom(const Text& text, int64_t extra) {
  return text.buffer && text.buffer->references == 1 &&
         extra <=
             reinterpret_cast<char*>(text.buffer) + text.buffer->size - (text.data + text.length);
}

/// Where the next bytes of `sink` go, if there is room for `length` of them; else null. glibc's own
/// `putc_unlocked` looks into a stream in this way. That of a terminal never shows any room.
[[gnu::always_inline]] inline char* placeFor(Text* sink, int64_t length) {
  if (sink ? !hasRoom(*sink, length) : length > stdout->_IO_write_end - stdout->_IO_write_ptr)
    return nullptr;
  char* place = sink ? const_cast<char*>(sink->data) + sink->length : stdout->_IO_write_ptr;
  __builtin_assume(place != nullptr);
  return place;
}

/// Counts `length` bytes at that place as written.
inline void advance(Text* sink, int64_t length) {
  if (sink)
    sink->length += length;
  else
    stdout->_IO_write_ptr += length;
}

extern "C" {

extern Heap sheer_heap;

// ---- heap.cpp
[[gnu::cold]] void* sheer_allocate_new(int64_t size);
[[gnu::cold]] void sheer_free_to_libc(void* block);

// ---- deep_drop.cpp
[[gnu::cold]] void sheer_drop_deep(void (*destroy)(void*), void* value, int64_t size);

// ---- text.cpp
[[gnu::cold]] void sheer_write_with_more_room(Text* sink, const char* data, int64_t length);
void sheer_write_encoded(Text* sink, uint32_t character);

} // extern "C"

} // namespace sheer::runtime
