#pragma once

#include <llvm/Support/raw_ostream.h>

namespace sheer::native {

/// A file for tools that take only files. It is in memory, so an interrupted run leaves no trace.
class MemoryFile {
public:
  explicit MemoryFile(llvm::StringRef bytes = "");

  /// Other processes, such as a debugger, can open it by this name too.
  const char* path() const { return path_.c_str(); }
  std::string contents() const;
  /// Takes in what `action` writes to standard output, and gives it.
  std::string capture(llvm::function_ref<void()> action) const;

private:
  int descriptor_;
  llvm::raw_fd_ostream stream_;
  std::string path_;
};

} // namespace sheer::native
