#include "driver/repl/shared_memory.h"

#include <llvm/Support/MathExtras.h>

#include <sys/mman.h>

namespace sheer::repl {

Region::Region(size_t size, Kind kind, const char* contents) : size_(size), contents_(contents) {
  bool isShared = kind == Kind::Shared;
  void* mapped = mmap(nullptr, size, PROT_READ | PROT_WRITE | (isShared ? PROT_EXEC : 0),
                      MAP_ANONYMOUS | MAP_NORESERVE | (isShared ? MAP_SHARED : MAP_PRIVATE), -1, 0);
  if (mapped == MAP_FAILED)
    runtime::sheer_trap(runtime::noSite, "out of memory");
  start_ = static_cast<char*>(mapped);
}

llvm::Expected<char*> Region::allocate(size_t size, size_t alignment) {
  size_t offset = llvm::alignTo(used, alignment);
  if (offset + size > size_)
    return llvm::createStringError("the session's %s are over the limit of %zu MiB", contents_,
                                   size_ >> 20);
  used = offset + size;
  return start_ + offset;
}

} // namespace sheer::repl
