// Turns ANTLR's parse tree into our syntax tree, with one function for each rule of Sheer.g4. It
// also reports the few things that the grammar accepts and the language does not. A function that
// is given null, for a part that was left out, returns null.
#pragma once

#include "frontend/source/limits.h"
#include "frontend/syntax/ast.h"
#include "frontend/syntax/parser.h"

#include <llvm/Support/SaveAndRestore.h>

namespace sheer::syntax {

class AstBuilder {
public:
  AstBuilder(ast::File& tree, TokenStream& tokens, Diagnostics& diagnostics)
      : tree_(tree), tokens_(tokens), diagnostics_(diagnostics) {}

  ast::Item item(Grammar::ItemContext* rule);
  const ast::Node* expr(Grammar::ExprContext* rule);
  const ast::Node* invalid(antlr4::ParserRuleContext* rule) {
    return makeNode(span(rule), ast::Invalid{});
  }

private:
  using Rule = antlr4::ParserRuleContext;
  using Terminal = antlr4::tree::TerminalNode;

  // build_declarations.cpp
  ast::Item::Kind declaration(Grammar::DeclarationContext* rule);
  ast::Function signature(Grammar::SignatureContext* rule, bool isMethod, bool isExtern);
  ast::Function function(Grammar::FunctionContext* rule, bool isMethod);
  ast::Record record(Grammar::StructDeclContext* rule);
  ast::Record record(Grammar::EnumDeclContext* rule);
  std::vector<ast::Name> generics(Grammar::GenericsContext* rule);
  const ast::Type* type(Grammar::TypeContext* rule);
  ast::FunctionType functionType(Grammar::FunctionTypeContext* rule);

  // build_statements.cpp
  const ast::Node* block(Grammar::BlockContext* rule);
  const ast::Node* statement(Grammar::StatementContext* rule);
  const ast::Node* action(Grammar::ActionContext* rule);
  const ast::Node* leave(Grammar::LeaveContext* rule);
  const ast::Node* ifStatement(Grammar::IfStatementContext* rule);
  const ast::Node* loop(Grammar::LabelledLoopContext* rule);
  const ast::Node* matchStatement(Grammar::MatchStatementContext* rule);
  ast::Match::Arm arm(Grammar::ArmHeadContext* head, const ast::Node* body);
  ast::Condition condition(Grammar::ConditionContext* rule);
  const ast::Node* subject(Grammar::SubjectContext* rule);
  const ast::Pattern* choices(Grammar::ChoicesContext* rule);
  const ast::Pattern* pattern(Grammar::PatternContext* rule);
  const ast::Node* signedLiteral(Grammar::LiteralContext* rule);

  // build_expressions.cpp
  const ast::Node* binary(Grammar::BinaryContext* rule);
  const ast::Node* ifExpr(Grammar::IfExprContext* rule);
  const ast::Node* lambda(Rule* rule, Grammar::LambdaHeadContext* head, const ast::Type* result,
                          const ast::Node* body);
  const ast::Node* postfix(Grammar::PostfixContext* rule);
  const ast::Node* suffix(const ast::Node* base, Grammar::SuffixContext* rule);
  const ast::Node* subscript(const ast::Node* base, Grammar::SubscriptContext* rule);
  const ast::Node* member(const ast::Node* base, Span name);
  const ast::Node* lentIfMarked(Rule* parent, Grammar::ExprContext* value);
  const ast::Node* atom(Grammar::AtomContext* rule);
  const ast::Node* collection(Grammar::CollectionContext* rule);
  const ast::Node* literal(Grammar::LiteralContext* rule);
  const ast::Node* hole(Span source);

  // ---- Looking at the parse tree

  Span span(antlr4::tree::ParseTree* tree) const {
    antlr4::misc::Interval range = tree->getSourceInterval();
    antlr4::CommonTokenStream& stream = tokens_.antlr();
    return tokens_.span(stream.get(range.a))
        .to(tokens_.span(stream.get(std::max(range.a, range.b))));
  }
  std::optional<ast::Name> optionalName(Terminal* name) const {
    return name ? std::optional(span(name)) : std::nullopt;
  }
  /// Whether `child` is the token `text`.
  bool is(antlr4::tree::ParseTree* child, llvm::StringRef text) const {
    return child && child->children.empty() && span(child).text() == text;
  }
  /// Whether `rule` itself, rather than a rule inside it, has the token `text`.
  bool has(Rule* rule, llvm::StringRef text) const {
    return rule && llvm::any_of(rule->children, [&](auto* child) { return is(child, text); });
  }
  /// The sibling just before `child`, or null.
  static antlr4::tree::ParseTree* before(antlr4::tree::ParseTree* child) {
    auto found = llvm::find(child->parent->children, child);
    return found == child->parent->children.begin() ? nullptr : *(found - 1);
  }
  /// Applies the member function `build` to each of `rules`.
  template <typename Built, typename Context>
  std::vector<Built> each(const std::vector<Context*>& rules,
                          Built (AstBuilder::*build)(Context*)) {
    std::vector<Built> built;
    built.reserve(rules.size());
    for (Context* rule : rules)
      built.push_back((this->*build)(rule));
    return built;
  }

  // ---- Making nodes

  const ast::Node* makeNode(Span where, ast::Node::Kind kind) {
    return &tree_.nodes.emplace_back(ast::Node{{where, std::move(kind)}});
  }
  const ast::Pattern* makePattern(Span where, ast::Pattern::Kind kind) {
    return &tree_.patterns.emplace_back(ast::Pattern{{where, std::move(kind)}});
  }
  const ast::Type* makeType(Span where, ast::Type::Kind kind) {
    return &tree_.types.emplace_back(ast::Type{{where, std::move(kind)}});
  }
  /// Counts `levels` of nesting for as long as the result lives. Later stages recurse on the tree,
  /// so this limit protects them too.
  [[nodiscard]] llvm::SaveAndRestore<size_t> nest(Rule* rule, size_t levels = 1) {
    if (depth_ + levels > limits::nesting)
      throw TooDeep{tokens_.span(rule->getStart())};
    return {depth_, depth_ + levels};
  }

  ast::File& tree_;
  TokenStream& tokens_;
  Diagnostics& diagnostics_;
  size_t depth_ = 0;
};

/// `rule` as the labelled alternative `Alternative`, or null if it is another.
template <typename Alternative>
Alternative* as(antlr4::ParserRuleContext* rule) {
  // Comparing the exact type is several times quicker than a dynamic_cast that fails.
  return &typeid(*rule) == &typeid(Alternative) ? static_cast<Alternative*>(rule) : nullptr;
}

/// For the commonest rules: ANTLR's accessors find a child by trying a dynamic_cast on each.
template <typename Child>
Child* childAt(antlr4::ParserRuleContext* rule, size_t position) {
  return static_cast<Child*>(rule->children[position]);
}

} // namespace sheer::syntax
