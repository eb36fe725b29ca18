#include "codegen/native/memory_file.h"

#include <llvm/Support/MemoryBuffer.h>

#include <sys/mman.h>
#include <unistd.h>

namespace sheer::native {

MemoryFile::MemoryFile(llvm::StringRef bytes)
    : descriptor_(memfd_create("sheer", MFD_CLOEXEC)), stream_(descriptor_, /*shouldClose=*/true),
      path_("/proc/" + std::to_string(getpid()) + "/fd/" + std::to_string(descriptor_)) {
  stream_ << bytes;
  stream_.flush();
  stream_.clear_error(); // its reader will report a file that is cut short
}

std::string MemoryFile::contents() const {
  auto buffer = llvm::MemoryBuffer::getFile(path_);
  return buffer ? (*buffer)->getBuffer().str() : "";
}

std::string MemoryFile::capture(llvm::function_ref<void()> action) const {
  int original = dup(STDOUT_FILENO);
  dup2(descriptor_, STDOUT_FILENO);
  action();
  llvm::outs().flush();
  dup2(original, STDOUT_FILENO);
  close(original);
  return contents();
}

} // namespace sheer::native
