#include "stdlib/runtime/fast_paths.h"

#include <cstring>
#include <new>
#include <utility>

namespace sheer::runtime {

void* sheer_allocate(int64_t size) {
  FreeBlock** list = size <= largestSmallBlock ? &sheer_heap.freeLists[granules(size)] : nullptr;
  return list && *list ? std::exchange(*list, (*list)->next) : sheer_allocate_new(size);
}

void sheer_free(void* block, int64_t size) {
  if (size > sheer_heap.largestPooled) {
    sheer_free_to_libc(block);
  } else if (size != 0) {
    FreeBlock*& list = sheer_heap.freeLists[granules(size)];
    list = new (block) FreeBlock{list};
  }
}

void sheer_drop_nested(void (*destroy)(void*), void* value, int64_t size) {
  if (sheer_heap.dropsLeft == 0)
    return sheer_drop_deep(destroy, value, size);
  --sheer_heap.dropsLeft;
  destroy(value);
  ++sheer_heap.dropsLeft;
}

void sheer_write(Text* sink, const char* data, int64_t length) {
  if (length == 0)
    return;
  char* place = placeFor(sink, length);
  if (!place)
    return sheer_write_with_more_room(sink, data, length);
  advance(sink, length);
  memcpy(place, data, length);
}

void sheer_write_char(Text* sink, uint32_t character) {
  char* place = character < 0x80 ? placeFor(sink, 1) : nullptr;
  if (!place)
    return sheer_write_encoded(sink, character);
  advance(sink, 1);
  *place = static_cast<char>(character);
}

} // namespace sheer::runtime
