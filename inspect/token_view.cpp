#include "inspect/source_views.h"

#include <llvm/Support/FormatVariadic.h>

namespace sheer::inspect {

void printTokens(llvm::ArrayRef<syntax::Token> tokens, llvm::raw_ostream& out) {
  for (const syntax::Token& token : tokens) {
    auto [line, column] = token.span.position();
    llvm::StringRef firstLine =
        token.span.text().take_front(token.span.text().find_first_of("\r\n"));
    out << llvm::formatv("{0,-8} {1,-8} {2}{3}\n", llvm::formatv("{0}:{1}", line, column),
                         token.kind, firstLine, firstLine == token.span.text() ? "" : " ...");
  }
}

} // namespace sheer::inspect
