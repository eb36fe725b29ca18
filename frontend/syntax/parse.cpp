#include "frontend/syntax/parse.h"

#include "frontend/source/limits.h"
#include "frontend/source/stages.h"
#include "frontend/syntax/ast_builder.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Parallel.h>
#include <llvm/Support/ThreadPool.h>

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

std::vector<Token> listTokens(TokenStream& tokens) {
  std::vector<Token> result;
  for (const antlr4::Token* token : tokens.antlr().getTokens())
    if (Span span = tokens.span(token); token->getType() != antlr4::Token::EOF)
      result.push_back({kindOf(token->getType(), span.text()), span});
  return result;
}

void noteRoles(antlr4::ParserRuleContext& rule, const Parser& parser, std::vector<Token>& tokens) {
  size_t first = rule.getStart()->getTokenIndex();
  llvm::StringRef name = parser.getRuleNames()[rule.getRuleIndex()];
  tokens[first].startsEntry |=
      llvm::is_contained({"item", "statement", "armHead", "field", "variant"}, name) ||
      (name == "function" && dynamic_cast<Grammar::ImplDeclContext*>(rule.parent));
  auto* owner = name == "block" ? static_cast<antlr4::ParserRuleContext*>(rule.parent) : &rule;
  for (antlr4::tree::ParseTree* child : rule.children) {
    if (auto* inner = dynamic_cast<antlr4::ParserRuleContext*>(child)) {
      noteRoles(*inner, parser, tokens);
      continue;
    }
    Token& token =
        tokens[static_cast<antlr4::tree::TerminalNode*>(child)->getSymbol()->getTokenIndex()];
    token.rule = name;
    token.startsRule = child == rule.children.front();
    token.owner = owner->getStart()->getTokenIndex();
  }
}

/// The rest of the input as an expression; or null, with nothing consumed, if it is something else.
const ast::Node* parseFinalExpression(TokenStream& tokens, AstBuilder& builder,
                                      Diagnostics& diagnostics) {
  size_t start = tokens.antlr().index();
  Diagnostics errors;
  Parser parser(tokens, errors);
  // This spares most statements an exception, which takes longer than parsing them.
  const antlr4::atn::ATN& automaton = parser.getATN();
  if (!automaton.nextTokens(automaton.ruleToStartState[Grammar::RuleExpr])
           .contains(tokens.antlr().LA(1)))
    return nullptr;
  Grammar::ExprContext* rule = parser.expr();
  // An error inside it is what the user needs to hear, unless a statement would have been right.
  llvm::StringRef first = tokens.span(rule->getStart()).text();
  if (errors.hasErrors() && first != "if" && first != "match") {
    diagnostics.append(errors);
    tokens.antlr().seek(tokens.antlr().size() - 1);
    return builder.invalid(rule);
  }
  if (tokens.span(parser.getCurrentToken()).text() == ";")
    tokens.antlr().consume();
  if (!rule->exception && !errors.hasErrors() && parser.isAtEnd())
    return builder.expr(rule);
  tokens.antlr().seek(start);
  return nullptr;
}

std::unique_ptr<ast::File> parseItems(Span source, Diagnostics& diagnostics, bool isInput) {
  auto tree = std::make_unique<ast::File>();
  TokenStream tokens(source, diagnostics, isInput ? "\n;" : "");
  Parser parser(tokens, diagnostics);
  AstBuilder builder(*tree, tokens, diagnostics);
  try {
    while (!parser.isAtEnd()) {
      tree->result = isInput ? parseFinalExpression(tokens, builder, diagnostics) : nullptr;
      if (!tree->result)
        tree->items.push_back(builder.item(parser.item()));
      // ANTLR's tree is large, so each item's is freed before the next is parsed.
      parser.getTreeTracker().reset();
    }
  } catch (const TooDeep& error) {
    diagnostics.report(error.span, Message::OverLimit, "the nesting here",
                       counted(limits::nesting, "level"));
  }
  return tree;
}

/// Cuts `rest` before lines that start with `fn`, which are nearly always the starts of items.
std::vector<Span> piecesOf(Span rest) {
  constexpr size_t leastBytes = 16 << 10;
  std::vector<Span> pieces;
  for (size_t cut = 0; (cut = rest.text().find("\nfn ", leastBytes)) != llvm::StringRef::npos;) {
    pieces.push_back(rest.slice(0, cut + 1));
    rest.begin = pieces.back().end;
  }
  pieces.push_back(rest);
  return pieces;
}

/// Pieces need less memory than the whole, and can be parsed at the same time. Null if one has an
/// error, which may only mean that a cut fell inside a comment or a block.
std::unique_ptr<ast::File> parsePieces(llvm::ArrayRef<Span> pieces) {
  auto tree = std::make_unique<ast::File>();
  tree->pieces.resize(pieces.size());
  std::atomic<bool> hasErrors;
  auto parsePiece = [&](size_t index) {
    Diagnostics errors;
    tree->pieces[index] =
        hasErrors ? nullptr : parseItems(pieces[index], errors, /*isInput=*/false);
    if (errors.hasErrors())
      hasErrors = true;
  };
  // The threads stay, since what each has learnt of the grammar serves for the next file.
  static llvm::DefaultThreadPool& threads = *new llvm::DefaultThreadPool(llvm::parallel::strategy);
  for (size_t index = 0; index < pieces.size(); ++index)
    threads.async(parsePiece, index);
  threads.wait();
  if (hasErrors)
    return nullptr;
  for (const std::unique_ptr<ast::File>& piece : tree->pieces)
    std::ranges::move(piece->items, std::back_inserter(tree->items));
  return tree;
}

std::unique_ptr<ast::File> parseFile(const SourceFile& file, Diagnostics& diagnostics,
                                     bool isInput) {
  StageTimer timer(Stage::Parse);
  if (!checkEncoding(file, diagnostics))
    return std::make_unique<ast::File>();
  std::vector<Span> pieces = piecesOf(wholeOf(file));
  std::unique_ptr<ast::File> tree = pieces.size() > 2 && !isInput ? parsePieces(pieces) : nullptr;
  return tree ? std::move(tree) : parseItems(wholeOf(file), diagnostics, isInput);
}

} // namespace

std::vector<Token> tokenise(const SourceFile& file, Diagnostics& diagnostics) {
  if (!checkEncoding(file, diagnostics))
    return {};
  TokenStream tokens(wholeOf(file), diagnostics);
  return listTokens(tokens);
}

std::vector<Token> parseTokens(const SourceFile& file) {
  Diagnostics none;
  TokenStream stream(wholeOf(file), none);
  std::vector<Token> tokens = listTokens(stream);
  for (Parser parser(stream, none); !parser.isAtEnd(); parser.getTreeTracker().reset())
    noteRoles(*parser.item(), parser, tokens);
  return tokens;
}

std::vector<llvm::StringRef> keywords() {
  static const std::vector<std::string> all = [] {
    antlr4::ANTLRInputStream nothing;
    grammar::SheerLexer lexer(&nothing);
    std::vector<std::string> words;
    for (size_t type = 0; type <= lexer.getVocabulary().getMaxTokenType(); ++type)
      if (std::string quoted(lexer.getVocabulary().getLiteralName(type));
          quoted.size() > 2 && llvm::isAlpha(quoted[1]))
        words.push_back(quoted.substr(1, quoted.size() - 2));
    return words;
  }();
  return {all.begin(), all.end()};
}

std::unique_ptr<ast::File> parse(const SourceFile& file, Diagnostics& diagnostics) {
  return parseFile(file, diagnostics, /*isInput=*/false);
}

std::unique_ptr<ast::File> parseInput(const SourceFile& file, Diagnostics& diagnostics) {
  return parseFile(file, diagnostics, /*isInput=*/true);
}

} // namespace sheer::syntax
