// The text that LLVM's parser is given: the user's file with any old spellings replaced. It
// remembers the replacements, so that every position can be traced back to what the user wrote.
#pragma once

#include "frontend/source/diagnostics.h"

#include <map>
#include <string>
#include <vector>

namespace sheer::import {

struct Edit {
  Span span;
  std::string replacement;
  /// The note that explains it.
  Message reason;
};

class IrText {
public:
  /// An edit inside the span of another is ignored. Every line keeps its number.
  IrText(const SourceFile& file, llvm::ArrayRef<Edit> edits);

  const SourceFile& file() const { return file_; }
  /// Is followed by a zero byte, which LLVM's lexer needs.
  llvm::StringRef text() const { return shifts_.empty() ? file_.text() : edited_; }
  /// Where the byte at `offset` of `text()` comes from.
  uint32_t originalOffset(size_t offset) const;
  /// What has become of the line that holds `offset` of the file, without its comment.
  llvm::StringRef editedLine(uint32_t offset) const;
  /// Where each kind of edit is first made.
  const std::map<Message, Span>& firstEdits() const { return firstEdits_; }

private:
  /// The bytes of `original` became [begin, end) of the text.
  struct Shift {
    Span original;
    size_t begin;
    size_t end;
  };

  const SourceFile& file_;
  std::string edited_;
  std::vector<Shift> shifts_;
  std::map<Message, Span> firstEdits_;
};

} // namespace sheer::import
