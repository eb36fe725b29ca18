#include "frontend/source/read_file.h"

#include "frontend/source/limits.h"

#include <llvm/ADT/ScopeExit.h>
#include <llvm/Support/FileSystem.h>

namespace sheer {

llvm::Expected<SourceFile> readSourceFile(llvm::StringRef path) {
  namespace fs = llvm::sys::fs;
  auto failure = [&](const llvm::Twine& why) {
    return llvm::createStringError("cannot read `" + path + "`: " + why);
  };
  llvm::Expected<fs::file_t> file =
      path == "-" ? fs::getStdinHandle() : fs::openNativeFileForRead(path);
  if (!file)
    return failure(llvm::toString(file.takeError()));
  llvm::scope_exit close([&] {
    if (path != "-")
      std::ignore = fs::closeFile(*file);
  });

  // Piece by piece, so that an endless stream is refused like a huge file.
  std::string text;
  std::vector<char> piece(fs::DefaultReadChunkSize);
  while (text.size() <= limits::fileBytes) {
    llvm::Expected<size_t> size = fs::readNativeFile(*file, piece);
    if (!size)
      return failure(llvm::toString(size.takeError()));
    if (*size == 0)
      return SourceFile(path == "-" ? "<stdin>" : path.str(), text);
    text.append(piece.data(), *size);
  }
  return failure("it is over the limit of " + llvm::Twine(limits::fileBytes >> 20) + " MiB");
}

} // namespace sheer
