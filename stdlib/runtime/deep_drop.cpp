// Freeing a tree is recursive, and a list of ten million nodes is a very deep tree. The first call
// that finds itself too deep allows as much depth again, once. What lies deeper still is put on a
// list, which that call works off.

#include "stdlib/runtime/fast_paths.h"

#include <cstring>
#include <new>

namespace sheer::runtime {
namespace {

struct Postponed {
  Postponed* next;
  void (*destroy)(void*);
  /// Room for the largest header, which is an array's.
  std::array<int64_t, 3> value;
};

bool isWorkingOff;
Postponed* postponed;

} // namespace

void sheer_drop_deep(void (*destroy)(void*), void* value, int64_t size) {
  postponed = new (sheer_allocate(sizeof(Postponed))) Postponed{postponed, destroy, {}};
  memcpy(postponed->value.data(), value, size);
  if (isWorkingOff)
    return;
  isWorkingOff = true;
  sheer_heap.dropsLeft = Heap().dropsLeft;
  while (Postponed* first = postponed) {
    postponed = first->next;
    first->destroy(first->value.data());
    sheer_free(first, sizeof(Postponed));
  }
  sheer_heap.dropsLeft = 0;
  isWorkingOff = false;
}

} // namespace sheer::runtime
