// A Sheer library has one heap and one set of globals, so the threads of its caller take turns.

#include "stdlib/runtime/runtime.h"

#include <pthread.h>

namespace sheer::runtime {
namespace {

// C code that the library calls may call it in turn.
pthread_mutex_t turn = PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;

} // namespace

void sheer_enter_library() {
  pthread_mutex_lock(&turn);
}

void sheer_leave_library() {
  pthread_mutex_unlock(&turn);
}

} // namespace sheer::runtime
