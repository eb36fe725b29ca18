// Most tutorials print IR that today's LLVM refuses. This rewrites the spellings of LLVM 3 to 14,
// and tells the reader once about each kind, so that they learn the new one.
#pragma once

#include "codegen/import/ir_text.h"
#include "codegen/import/tokens.h"

namespace sheer::import {

/// The text of `file` in today's spelling.
IrText upgrade(const SourceFile& file, Diagnostics& diagnostics);

/// Collects the edits that the rules ask for.
class Editor {
public:
  explicit Editor(const Tokens& tokens) : tokens_(tokens) {}

  /// Replaces the tokens [first, end).
  void replace(size_t first, size_t end, const llvm::Twine& text, Message reason) {
    edits_.push_back({tokens_.span(first).to(tokens_.span(end - 1)), text.str(), reason});
  }
  /// Removes the tokens [first, end), and the spaces after them.
  void remove(size_t first, size_t end, Message reason) {
    replace(first, end, "", reason);
    Span& span = edits_.back().span;
    span.end += span.file->text().substr(span.end).take_while(isBlank).size();
  }
  void insertBefore(size_t index, const llvm::Twine& text, Message reason) {
    edits_.push_back({tokens_.span(index).slice(0, 0), text.str(), reason});
  }
  void insertAfter(size_t index, const llvm::Twine& text, Message reason) {
    edits_.push_back({tokens_.span(index).after(), text.str(), reason});
  }

  const std::vector<Edit>& edits() const { return edits_; }

private:
  static bool isBlank(char letter) { return letter == ' '; }

  const Tokens& tokens_;
  std::vector<Edit> edits_;
};

// The rules, in old_pointers.cpp and old_syntax.cpp.

void upgradePointers(const Tokens& tokens, Editor& editor);
void upgradeMetadata(const Tokens& tokens, Editor& editor);
void upgradeRareSyntax(const Tokens& tokens, Editor& editor);

/// The token after the type that starts at `first`.
size_t endOfType(const Tokens& tokens, size_t first);
/// The tokens [first, end) on one line, with `ptr` for each pointer type.
std::string withOpaquePointers(const Tokens& tokens, size_t first, size_t end);

} // namespace sheer::import
