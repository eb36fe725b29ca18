// Builds the syntax tree of expressions.

#include "frontend/syntax/ast_builder.h"
#include "frontend/syntax/literals.h"

#include <llvm/ADT/StringExtras.h>

namespace sheer::syntax {

const ast::Node* AstBuilder::expr(Grammar::ExprContext* rule) {
  if (!rule)
    return nullptr;
  auto nested = nest(rule);
  if (as<Grammar::OperandContext>(rule))
    return postfix(childAt<Grammar::PostfixContext>(rule, 0));
  if (auto* operation = as<Grammar::BinaryContext>(rule))
    return binary(operation);
  if (auto* unary = as<Grammar::UnaryContext>(rule))
    return makeNode(span(rule),
                    ast::Unary{unaryOperator(span(rule->children[0]).text()), expr(unary->expr())});
  if (auto* cast = as<Grammar::WrappingCastContext>(rule))
    return makeNode(span(rule), ast::Cast{expr(cast->expr()), type(cast->type())});
  if (auto* choice = as<Grammar::ChoiceContext>(rule))
    return ifExpr(choice->ifExpr());
  if (auto* match = as<Grammar::MatchExprContext>(rule)) {
    ast::Match result{true, subject(match->subject()), {}};
    for (Grammar::ValueArmContext* next : match->valueArm())
      result.arms.push_back(
          arm(next->armHead(), next->expr() ? expr(next->expr()) : leave(next->leave())));
    return makeNode(span(rule), std::move(result));
  }
  if (auto* full = as<Grammar::BlockLambdaContext>(rule))
    return lambda(rule, full->lambdaHead(), type(full->type()), block(full->block()));
  auto* brief = as<Grammar::ExprLambdaContext>(rule);
  return lambda(rule, brief->lambdaHead(), nullptr, expr(brief->expr()));
}

const ast::Node* AstBuilder::binary(Grammar::BinaryContext* rule) {
  Span opSpan = span(rule->children[1]);
  ast::Binary result{binaryOperator(opSpan.text()), opSpan,
                     expr(childAt<Grammar::ExprContext>(rule, 0)),
                     expr(childAt<Grammar::ExprContext>(rule, 2))};
  auto hasOperand = [&](bool (*isOfKind)(BinaryOp)) {
    return llvm::any_of(std::array{result.left, result.right}, [&](const ast::Node* operand) {
      const auto* inner = operand->as<ast::Binary>();
      return inner && isOfKind(inner->op);
    });
  };
  if (isComparison(result.op) && hasOperand(isComparison))
    diagnostics_.report(opSpan, Message::ChainedComparison);
  if (result.op == BinaryOp::Fallback && hasOperand(isNumeric))
    diagnostics_.report(opSpan, Message::MixedFallback);
  return makeNode(span(rule), result);
}

const ast::Node* AstBuilder::ifExpr(Grammar::IfExprContext* rule) {
  auto nested = nest(rule);
  return makeNode(span(rule),
                  ast::If{true, condition(rule->condition()), expr(rule->expr(0)),
                          rule->ifExpr() ? ifExpr(rule->ifExpr()) : expr(rule->expr(1))});
}

const ast::Node* AstBuilder::lambda(Rule* rule, Grammar::LambdaHeadContext* head,
                                    const ast::Type* result, const ast::Node* body) {
  std::vector<ast::Lambda::Parameter> parameters;
  for (antlr4::tree::ParseTree* child : head->children) {
    if (auto* name = dynamic_cast<Grammar::PatternContext*>(child))
      parameters.push_back({pattern(name), false, nullptr});
    else if (auto* annotation = dynamic_cast<Grammar::TypeContext*>(child))
      parameters.back().type = type(annotation);
    else if (is(child, "&"))
      parameters.back().isLent = true;
  }
  return makeNode(span(rule), ast::Lambda{std::move(parameters), result, body});
}

const ast::Node* AstBuilder::postfix(Grammar::PostfixContext* rule) {
  size_t suffixes = rule->children.size() - 1;
  // `expr` has counted one level, which does for the first.
  auto nested = nest(rule, std::max<size_t>(suffixes, 1) - 1);
  const ast::Node* result = atom(childAt<Grammar::AtomContext>(rule, 0));
  for (size_t index = 1; index <= suffixes; ++index)
    result = suffix(result, childAt<Grammar::SuffixContext>(rule, index));
  return result;
}

const ast::Node* AstBuilder::suffix(const ast::Node* base, Grammar::SuffixContext* rule) {
  Span where = base->span.to(span(rule));
  if (auto* call = as<Grammar::CallContext>(rule)) {
    ast::Call result{base, {}};
    for (Grammar::ArgumentContext* argument : call->argument())
      result.arguments.push_back(
          {optionalName(argument->NAME()), lentIfMarked(argument, argument->expr())});
    return makeNode(where, std::move(result));
  }
  if (auto* brackets = as<Grammar::SubscriptContext>(rule))
    return subscript(base, brackets);
  if (as<Grammar::UnwrapContext>(rule))
    return makeNode(where, ast::Unwrap{base});

  // The lexer takes the `0.1` of `t.0.1` for a float.
  Span name = span(rule->children[1]);
  size_t dot = name.text().find('.');
  if (dot == llvm::StringRef::npos)
    return member(base, name);
  return member(member(base, name.slice(0, dot)), name.slice(dot + 1, 0).to(name));
}

const ast::Node* AstBuilder::subscript(const ast::Node* base, Grammar::SubscriptContext* rule) {
  Span where = base->span.to(span(rule));
  if (!rule->rangeOp())
    return makeNode(where, ast::Index{base, span(rule), expr(rule->expr(0))});
  ast::Slice slice{base, span(rule), nullptr, nullptr, has(rule->rangeOp(), "..=")};
  for (Grammar::ExprContext* bound : rule->expr())
    (before(bound) == rule->rangeOp() ? slice.to : slice.from) = expr(bound);
  if (slice.isInclusive && !slice.to)
    diagnostics_.report(span(rule->children.back()), Message::Expected, "an expression", "`]`");
  return makeNode(where, slice);
}

const ast::Node* AstBuilder::member(const ast::Node* base, Span name) {
  if (llvm::isDigit(name.text().front()) && !llvm::all_of(name.text(), llvm::isDigit))
    diagnostics_.report(name, Message::BadTupleIndex, name.text());
  return makeNode(base->span.to(name), ast::Member{base, name});
}

const ast::Node* AstBuilder::lentIfMarked(Rule* parent, Grammar::ExprContext* value) {
  if (!has(parent, "&"))
    return expr(value);
  return makeNode(span(before(value)).to(span(value)), ast::Lend{expr(value)});
}

const ast::Node* AstBuilder::atom(Grammar::AtomContext* rule) {
  Span where = span(rule);
  if (as<Grammar::NameContext>(rule))
    return makeNode(where, ast::Identifier{});
  if (auto* constant = as<Grammar::ConstantContext>(rule))
    return literal(constant->literal());
  if (as<Grammar::FormatStringContext>(rule))
    return makeNode(where,
                    formatValue(where, diagnostics_, [&](Span source) { return hole(source); }));
  if (auto* variant = as<Grammar::InferredVariantContext>(rule))
    return makeNode(where, ast::InferredVariant{span(variant->NAME())});
  if (auto* some = as<Grammar::SomeValueContext>(rule))
    return makeNode(where, ast::Some{expr(some->expr())});
  if (auto* group = as<Grammar::GroupContext>(rule)) {
    std::vector<const ast::Node*> parts = each(group->expr(), &AstBuilder::expr);
    return parts.size() == 1 && !has(rule, ",") ? makeNode(where, ast::Parenthesised{parts[0]})
                                                : makeNode(where, ast::Tuple{parts});
  }
  return collection(as<Grammar::CollectionContext>(rule));
}

const ast::Node* AstBuilder::collection(Grammar::CollectionContext* rule) {
  std::vector<const ast::Node*> parts = each(rule->expr(), &AstBuilder::expr);
  if (has(rule, ";"))
    return makeNode(span(rule), ast::Repeat{parts[0], parts[1]});
  if (!has(rule, ":") && !rule->mapTail())
    return makeNode(span(rule), ast::Array{std::move(parts)});

  if (rule->mapTail())
    llvm::append_range(parts, each(rule->mapTail()->expr(), &AstBuilder::expr));
  ast::Map map;
  for (auto [index, part] : llvm::enumerate(parts))
    (index % 2 == 0 ? map.keys : map.values).push_back(part);
  return makeNode(span(rule), std::move(map));
}

const ast::Node* AstBuilder::literal(Grammar::LiteralContext* rule) {
  Span where = span(rule);
  switch (rule->getStart()->getType()) {
  case Grammar::INTEGER:
    return makeNode(where, ast::IntegerLiteral{integerValue(where, diagnostics_)});
  case Grammar::FLOAT: return makeNode(where, ast::FloatLiteral{});
  case Grammar::CHAR: return makeNode(where, ast::CharLiteral{charValue(where, diagnostics_)});
  case Grammar::STRING:
    return makeNode(where, ast::StringLiteral{stringValue(where, diagnostics_)});
  default:
    return where.text() == "none" ? makeNode(where, ast::NoneLiteral{})
                                  : makeNode(where, ast::BoolLiteral{where.text() == "true"});
  }
}

/// A format string is one token, so the expression in a hole gets a parser of its own.
const ast::Node* AstBuilder::hole(Span source) {
  TokenStream tokens(source, diagnostics_);
  Parser parser(tokens, diagnostics_);
  Grammar::ExpressionContext* rule = parser.expression();
  if (rule->exception)
    return makeNode(source, ast::Invalid{});
  AstBuilder builder(tree_, tokens, diagnostics_);
  builder.depth_ = depth_;
  return builder.expr(rule->expr());
}

} // namespace sheer::syntax
