// Freeing a tree is recursive, and a list of ten million nodes is a very deep tree. Past a fixed
// depth the rest is put on a list, which the outermost call works off.

#include "stdlib/runtime/runtime.h"

#include <array>
#include <cstring>
#include <new>

namespace sheer::runtime {
namespace {

constexpr int deepestRecursion = 200;

struct Postponed {
  Postponed* next;
  void (*destroy)(void*);
  /// Room for the largest header, which is an array's.
  std::array<int64_t, 3> value;
};

int depth;
Postponed* postponed;

[[gnu::noinline]] void postpone(void (*destroy)(void*), void* value, int64_t size) {
  postponed = new (sheer_allocate(sizeof(Postponed))) Postponed{postponed, destroy, {}};
  memcpy(postponed->value.data(), value, size);
}

[[gnu::noinline]] void workOffPostponed() {
  while (Postponed* first = postponed) {
    postponed = first->next;
    first->destroy(first->value.data());
    sheer_free(first, sizeof(Postponed));
  }
}

} // namespace

void sheer_drop_nested(void (*destroy)(void*), void* value, int64_t size) {
  if (depth == deepestRecursion)
    return postpone(destroy, value, size);
  ++depth;
  destroy(value);
  if (postponed && depth == 1)
    workOffPostponed();
  --depth;
}

} // namespace sheer::runtime
