#include "codegen/import/ir_text.h"

#include "codegen/import/tokens.h"

#include <algorithm>

namespace sheer::import {

IrText::IrText(const SourceFile& file, llvm::ArrayRef<Edit> edits) : file_(file) {
  if (edits.empty())
    return;
  // Of the edits that start together, insertions come first, and then the widest.
  std::multimap<std::tuple<uint32_t, bool, uint32_t>, const Edit*> ordered;
  for (const Edit& edit : edits)
    ordered.insert({{edit.span.begin, !edit.span.text().empty(), ~edit.span.end}, &edit});
  uint32_t copied = 0;
  for (const Edit& edit : llvm::make_pointee_range(llvm::make_second_range(ordered))) {
    if (edit.span.begin < copied)
      continue;
    edited_ += file.text().slice(copied, edit.span.begin);
    size_t begin = edited_.size();
    edited_ += edit.replacement;
    edited_.append(edit.span.text().count('\n'), '\n');
    shifts_.push_back({edit.span, begin, edited_.size()});
    firstEdits_.try_emplace(edit.reason, edit.span);
    copied = edit.span.end;
  }
  edited_ += file.text().substr(copied);
}

uint32_t IrText::originalOffset(size_t offset) const {
  auto next = std::ranges::upper_bound(shifts_, offset, {}, &Shift::begin);
  if (next == shifts_.begin())
    return offset;
  const Shift& shift = *std::prev(next);
  return offset < shift.end ? shift.original.begin : shift.original.end + (offset - shift.end);
}

llvm::StringRef IrText::editedLine(uint32_t offset) const {
  llvm::StringRef line = text();
  for (size_t above = file_.text().take_front(offset).count('\n'); above > 0; --above)
    line = line.split('\n').second;
  line = line.split('\n').first;
  size_t end = 0;
  for (llvm::StringRef token; !(token = nextToken(line, end)).empty();)
    end = token.end() - line.begin();
  return line.take_front(end).trim();
}

} // namespace sheer::import
