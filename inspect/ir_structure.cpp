// `tokens` and `ast` for a file of IR, which LLVM's own lexer and parser read.

#include "inspect/ir_view.h"
#include "inspect/source_views.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/AsmParser/LLLexer.h>
#include <llvm/Support/SourceMgr.h>

namespace sheer::inspect {
namespace {

llvm::StringRef kindOf(llvm::lltok::Kind kind, llvm::StringRef text) {
  switch (kind) {
  case llvm::lltok::Type: return "type";
  case llvm::lltok::APSInt: return "integer";
  case llvm::lltok::APFloat: return "float";
  case llvm::lltok::StringConstant: return "string";
  case llvm::lltok::LabelStr:
  case llvm::lltok::LabelID: return "label";
  default:
    return text.starts_with("%")         ? "local"
           : text.starts_with("@")       ? "global"
           : llvm::isAlpha(text.front()) ? "keyword"
                                         : "symbol";
  }
}

} // namespace

std::vector<syntax::Token> tokeniseIr(const SourceFile& file) {
  llvm::SourceMgr sources;
  sources.AddNewSourceBuffer(llvm::MemoryBuffer::getMemBuffer(file.text()), {});
  llvm::SMDiagnostic error;
  llvm::LLVMContext context;
  llvm::LLLexer lexer(file.text(), sources, error, context);
  std::vector<syntax::Token> tokens;
  for (llvm::lltok::Kind kind = lexer.Lex();
       kind != llvm::lltok::Eof && kind != llvm::lltok::Error;) {
    const char* start = lexer.getLoc().getPointer();
    llvm::lltok::Kind current = std::exchange(kind, lexer.Lex());
    // The lexer gives only where a token starts. It ends before the next one, or before a comment.
    llvm::StringRef text(start, lexer.getLoc().getPointer() - start);
    text = text.take_front(text.find(';', text.take_until(llvm::isSpace).contains('"')
                                              ? text.find('"', text.find('"') + 1)
                                              : 0))
               .rtrim();
    tokens.push_back(
        {kindOf(current, text), Span{&file}.slice(start - file.text().begin(), text.size())});
  }
  return tokens;
}

void printIrTree(const Subject& subject, llvm::raw_ostream& out) {
  for (const Row& row : listIr(subject)) {
    llvm::StringRef text = llvm::StringRef(row.text).trim();
    if (llvm::isa_and_nonnull<llvm::Function>(row.value))
      out << "function " << text.drop_front(strlen("define ")).rtrim(" {") << '\n';
    else if (llvm::isa_and_nonnull<llvm::BasicBlock>(row.value))
      out << "  block " << text.drop_back() << '\n';
    else if (row.block)
      out << "  " << row.text << '\n';
  }
}

} // namespace sheer::inspect
