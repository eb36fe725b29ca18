// Which brackets are open at a point in code that may be wrong.
#pragma once

#include "frontend/source/source_file.h"

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/DenseMap.h>

#include <vector>

namespace sheer {

class OpenBrackets {
public:
  /// Empty unless `token` opens a bracket.
  static llvm::StringRef closerOf(Span token) {
    llvm::StringRef text = token.text();
    return text == "(" ? ")" : text == "[" ? "]" : text == "{" ? "}" : "";
  }

  /// Takes in the next token. One that closes a bracket further out also closes those inside it.
  void add(Span token) {
    if (llvm::StringRef closer = closerOf(token); !closer.empty()) {
      open_.push_back(token);
      ++awaited_[closer];
    }
    for (bool isDone = !awaits(token.text()); !isDone; open_.pop_back()) {
      isDone = nextCloser() == token.text();
      --awaited_[nextCloser()];
    }
  }

  llvm::ArrayRef<Span> all() const { return open_; }
  /// What closes the innermost; empty if none is open.
  llvm::StringRef nextCloser() const { return open_.empty() ? "" : closerOf(open_.back()); }
  bool awaits(llvm::StringRef closer) const { return awaited_.lookup(closer) > 0; }

private:
  std::vector<Span> open_;
  llvm::SmallDenseMap<llvm::StringRef, unsigned> awaited_;
};

} // namespace sheer
