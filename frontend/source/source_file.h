// Source text, and the byte ranges by which every later stage points back into it.
#pragma once

#include <llvm/ADT/StringRef.h>

#include <cstdint>
#include <string>
#include <vector>

namespace sheer {

/// A place as people count it: from 1, and in characters rather than bytes.
struct Position {
  unsigned line;
  unsigned column;
};

class SourceFile {
public:
  enum class Origin : uint8_t { User, Library };

  /// Drops a byte-order mark. `\n`, `\r\n` and `\r` each end a line.
  SourceFile(std::string name, llvm::StringRef text, Origin origin = Origin::User);

  llvm::StringRef name() const { return name_; }
  llvm::StringRef text() const { return text_; }
  bool isLibrary() const { return origin_ == Origin::Library; }

  Position position(uint32_t offset) const;
  /// The text of the line that holds `offset`, without its ending.
  llvm::StringRef lineAt(uint32_t offset) const;
  /// Empty if there is no such line.
  llvm::StringRef line(unsigned number) const {
    return number - 1 < lineStarts_.size() ? lineAt(lineStarts_[number - 1]) : "";
  }
  unsigned lineCount() const {
    return lineStarts_.size() - (lineStarts_.back() == text_.size() ? 1 : 0);
  }

private:
  unsigned lineIndex(uint32_t offset) const;

  std::string name_;
  std::string text_;
  Origin origin_;
  std::vector<uint32_t> lineStarts_{0};
  /// Offsets of the bytes that continue a character, so that a column needs no scan of its line.
  std::vector<uint32_t> continuationBytes_;
};

/// The bytes [begin, end) of a file.
struct Span {
  const SourceFile* file = nullptr;
  uint32_t begin = 0;
  uint32_t end = 0;

  llvm::StringRef text() const { return file->text().slice(begin, end); }
  Position position() const { return file->position(begin); }
  /// From the start of this span to the end of `last`.
  Span to(Span last) const { return {file, begin, last.end}; }
  Span slice(size_t offset, size_t length) const {
    auto first = static_cast<uint32_t>(begin + offset);
    return {file, first, static_cast<uint32_t>(first + length)};
  }
  /// The span of `part`, which is a view into this one's text.
  Span of(llvm::StringRef part) const { return slice(part.begin() - text().begin(), part.size()); }
  /// The empty span just after this one, where something missing belongs.
  Span after() const { return {file, end, end}; }
  bool contains(Span inner) const {
    return file == inner.file && begin <= inner.begin && inner.end <= end;
  }
  bool operator==(const Span&) const = default;
};

inline bool isContinuationByte(char byte) {
  return (static_cast<unsigned char>(byte) & 0xC0) == 0x80;
}

} // namespace sheer
