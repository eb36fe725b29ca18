#include "frontend/syntax/parse.h"

#include "frontend/source/limits.h"
#include "frontend/syntax/ast_builder.h"

#include <llvm/ADT/StringExtras.h>

namespace sheer::syntax {
namespace {

Span wholeOf(const SourceFile& file) {
  return Span{&file}.slice(0, file.text().size());
}

llvm::StringRef kindOf(size_t type, llvm::StringRef text) {
  switch (type) {
  case Grammar::NAME: return "name";
  case Grammar::INTEGER: return "integer";
  case Grammar::FLOAT: return "float";
  case Grammar::CHAR: return "char";
  case Grammar::STRING: return "string";
  case Grammar::FORMAT_STRING: return "format";
  case Grammar::SHEBANG:
  case Grammar::LINE_COMMENT:
  case Grammar::BLOCK_COMMENT: return "comment";
  case Grammar::UNKNOWN: return "unknown";
  default: return llvm::isAlpha(text.front()) ? "keyword" : "symbol";
  }
}

} // namespace

std::vector<Token> tokenise(const SourceFile& file, Diagnostics& diagnostics) {
  std::vector<Token> result;
  if (!checkEncoding(file, diagnostics))
    return result;
  TokenStream tokens(wholeOf(file), diagnostics);
  for (const antlr4::Token* token : tokens.antlr().getTokens())
    if (Span span = tokens.span(token); token->getType() != antlr4::Token::EOF)
      result.push_back({kindOf(token->getType(), span.text()), span});
  return result;
}

std::unique_ptr<ast::File> parse(const SourceFile& file, Diagnostics& diagnostics) {
  auto tree = std::make_unique<ast::File>();
  if (!checkEncoding(file, diagnostics))
    return tree;
  TokenStream tokens(wholeOf(file), diagnostics);
  Parser parser(tokens, diagnostics);
  AstBuilder builder(*tree, tokens, diagnostics);
  try {
    // ANTLR's tree is large, so each item's is freed before the next is parsed.
    while (!parser.isAtEnd()) {
      tree->items.push_back(builder.item(parser.item()));
      parser.getTreeTracker().reset();
    }
  } catch (const TooDeep& error) {
    diagnostics.report(error.span, Message::OverLimit, "the nesting here",
                       counted(limits::nesting, "level"));
  }
  return tree;
}

} // namespace sheer::syntax
