#include "frontend/source/source_file.h"

#include <algorithm>

namespace sheer {

SourceFile::SourceFile(std::string name, llvm::StringRef text, Origin origin)
    : name_(std::move(name)), origin_(origin) {
  text.consume_front("\xEF\xBB\xBF");
  text_ = text.str();
  for (uint32_t offset = 0; offset < text_.size(); ++offset) {
    char byte = text_[offset];
    if (byte == '\n' || (byte == '\r' && text_[offset + 1] != '\n'))
      lineStarts_.push_back(offset + 1);
    else if (isContinuationByte(byte))
      continuationBytes_.push_back(offset);
  }
}

unsigned SourceFile::lineIndex(uint32_t offset) const {
  return std::ranges::upper_bound(lineStarts_, offset) - lineStarts_.begin() - 1;
}

Position SourceFile::position(uint32_t offset) const {
  unsigned index = lineIndex(offset);
  uint32_t start = lineStarts_[index];
  unsigned continuations = std::ranges::lower_bound(continuationBytes_, offset) -
                           std::ranges::lower_bound(continuationBytes_, start);
  return {index + 1, offset - start - continuations + 1};
}

llvm::StringRef SourceFile::lineAt(uint32_t offset) const {
  llvm::StringRef rest = text().drop_front(lineStarts_[lineIndex(offset)]);
  return rest.take_front(rest.find_first_of("\r\n"));
}

} // namespace sheer
