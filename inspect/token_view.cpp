#include "inspect/source_views.h"

#include <llvm/Support/FormatVariadic.h>

namespace sheer::inspect {

void printTokens(llvm::ArrayRef<syntax::Token> tokens, llvm::raw_ostream& out) {
  for (const auto& [kind, span] : tokens) {
    auto [line, column] = span.position();
    llvm::StringRef firstLine = span.text().take_front(span.text().find_first_of("\r\n"));
    out << llvm::formatv("{0,-8} {1,-8} {2}{3}\n", llvm::formatv("{0}:{1}", line, column), kind,
                         firstLine, firstLine == span.text() ? "" : " ...");
  }
}

} // namespace sheer::inspect
