#include "editor/positions.h"

namespace sheer::editor {
namespace {

/// A character counts at its first byte. One of four bytes takes two units.
int unitsOf(char byte) {
  return isContinuationByte(byte) ? 0 : static_cast<unsigned char>(byte) >= 0xF0 ? 2 : 1;
}

lsp::Position positionOf(const SourceFile& file, uint32_t offset) {
  offset = std::min<uint32_t>(offset, file.text().size());
  int units = 0;
  for (const char* byte = file.lineAt(offset).begin(); byte < file.text().begin() + offset; ++byte)
    units += unitsOf(*byte);
  return {static_cast<int>(file.position(offset).line) - 1, units};
}

} // namespace

uint32_t offsetOf(const SourceFile& file, lsp::Position position) {
  if (std::cmp_greater_equal(static_cast<unsigned>(position.line), file.lineCount()))
    return file.text().size();
  llvm::StringRef rest = file.line(position.line + 1);
  for (int units = 0; !rest.empty() && (units < position.character || unitsOf(rest.front()) == 0);
       rest = rest.drop_front())
    units += unitsOf(rest.front());
  return rest.begin() - file.text().begin();
}

lsp::Range rangeOf(const SourceFile& file, uint32_t begin, uint32_t end) {
  return {positionOf(file, begin), positionOf(file, end)};
}

} // namespace sheer::editor
