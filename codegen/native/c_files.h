// The objects, archives and shared libraries that a program is linked with, besides libc and libm.
#pragma once

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/StringSet.h>
#include <llvm/Support/Error.h>

namespace sheer::native {

struct CFile {
  /// Absolute.
  std::string path;
  bool isShared;
};
using CFiles = std::vector<CFile>;

/// Whether `name` ends as that of an object, an archive or a shared library does.
bool isCFileName(llvm::StringRef name);

/// The files at `paths`, and then those that `-l` names, from `folders` or the system's own.
llvm::Expected<CFiles> findCFiles(llvm::ArrayRef<std::string> paths,
                                  llvm::ArrayRef<std::string> libraries,
                                  llvm::ArrayRef<std::string> folders);

llvm::StringSet<> symbolsDefinedIn(const CFiles& files);

} // namespace sheer::native
