// Builds the syntax tree of statements and patterns.

#include "frontend/syntax/ast_builder.h"

namespace sheer::syntax {

const ast::Node* AstBuilder::block(Grammar::BlockContext* rule) {
  if (!rule)
    return nullptr;
  auto nested = nest(rule);
  return makeNode(span(rule), ast::Block{each(rule->statement(), &AstBuilder::statement)});
}

const ast::Node* AstBuilder::statement(Grammar::StatementContext* rule) {
  if (rule->exception)
    return invalid(rule);
  if (auto* simple = as<Grammar::SimpleContext>(rule))
    return action(simple->action());
  if (auto* binding = as<Grammar::BindingContext>(rule))
    return makeNode(span(rule), ast::Let{.isMutable = has(rule, "var"),
                                         .pattern = pattern(binding->pattern()),
                                         .type = type(binding->type()),
                                         .value = expr(binding->expr()),
                                         .otherwise = block(binding->block())});
  if (auto* conditional = as<Grammar::ConditionalContext>(rule))
    return ifStatement(conditional->ifStatement());
  if (auto* labelled = as<Grammar::LabelledLoopContext>(rule))
    return loop(labelled);
  if (auto* match = as<Grammar::MatchStatementContext>(rule))
    return matchStatement(match);
  return block(as<Grammar::ScopeContext>(rule)->block());
}

const ast::Node* AstBuilder::action(Grammar::ActionContext* rule) {
  if (auto* leaving = as<Grammar::LeaveActionContext>(rule))
    return leave(leaving->leave());
  if (auto* attempt = as<Grammar::TryActionContext>(rule))
    return makeNode(span(rule), ast::Unary{UnaryOp::Try, postfix(attempt->postfix())});

  auto* effect = as<Grammar::EffectActionContext>(rule);
  const ast::Node* target = postfix(effect->postfix());
  if (!effect->assignOp())
    return target;
  ast::Assign assign{{}, span(effect->assignOp()), target, expr(effect->expr())};
  if (llvm::StringRef op = assign.opSpan.text().drop_back(); !op.empty())
    assign.op = binaryOperator(op);
  return makeNode(span(rule), assign);
}

const ast::Node* AstBuilder::leave(Grammar::LeaveContext* rule) {
  if (has(rule, "return"))
    return makeNode(span(rule), ast::Return{expr(rule->expr())});
  return makeNode(span(rule), ast::Jump{has(rule, "break"), optionalName(rule->NAME())});
}

const ast::Node* AstBuilder::ifStatement(Grammar::IfStatementContext* rule) {
  auto nested = nest(rule);
  return makeNode(span(rule), ast::If{false, condition(rule->condition()), block(rule->block(0)),
                                      rule->ifStatement() ? ifStatement(rule->ifStatement())
                                                          : block(rule->block(1))});
}

const ast::Node* AstBuilder::loop(Grammar::LabelledLoopContext* rule) {
  std::optional<ast::Name> label = optionalName(rule->NAME());
  if (auto* loop = as<Grammar::WhileLoopContext>(rule->loop()))
    return makeNode(span(rule),
                    ast::While{label, condition(loop->condition()), block(loop->block())});

  auto* loop = as<Grammar::ForLoopContext>(rule->loop());
  if (loop->NAME() && !is(loop->NAME(), "step"))
    diagnostics_.report(span(loop->NAME()), Message::Expected, "`step` or `{`",
                        "`" + span(loop->NAME()).text() + "`");
  return makeNode(span(rule), ast::For{.label = label,
                                       .first = pattern(loop->pattern(0)),
                                       .second = pattern(loop->pattern(1)),
                                       .subject = subject(loop->subject()),
                                       .to = expr(loop->expr(0)),
                                       .isInclusive = has(loop->rangeOp(), "..="),
                                       .step = expr(loop->expr(1)),
                                       .body = block(loop->block())});
}

const ast::Node* AstBuilder::matchStatement(Grammar::MatchStatementContext* rule) {
  auto nested = nest(rule);
  ast::Match match{false, subject(rule->subject()), {}};
  for (Grammar::StatementArmsContext* next = rule->statementArms(); next;
       next = next->statementArms())
    match.arms.push_back(
        arm(next->armHead(), next->action() ? action(next->action()) : block(next->block())));
  return makeNode(span(rule), std::move(match));
}

ast::Match::Arm AstBuilder::arm(Grammar::ArmHeadContext* head, const ast::Node* body) {
  return {choices(head->choices()), expr(head->expr()), body};
}

ast::Condition AstBuilder::condition(Grammar::ConditionContext* rule) {
  if (rule->choices())
    return {choices(rule->choices()), subject(rule->subject())};
  return {nullptr, expr(rule->expr())};
}

const ast::Node* AstBuilder::subject(Grammar::SubjectContext* rule) {
  return lentIfMarked(rule, rule->expr());
}

const ast::Pattern* AstBuilder::choices(Grammar::ChoicesContext* rule) {
  std::vector<const ast::Pattern*> all = each(rule->pattern(), &AstBuilder::pattern);
  return all.size() == 1 ? all.front() : makePattern(span(rule), ast::ChoicePattern{all});
}

const ast::Pattern* AstBuilder::pattern(Grammar::PatternContext* rule) {
  if (!rule)
    return nullptr;
  auto nested = nest(rule);
  Span where = span(rule);
  if (as<Grammar::NamePatternContext>(rule))
    return makePattern(where, ast::NamePattern{});
  if (auto* literals = as<Grammar::LiteralPatternContext>(rule))
    return makePattern(where, ast::LiteralPattern{signedLiteral(literals->literal(0)),
                                                  signedLiteral(literals->literal(1)),
                                                  has(literals->rangeOp(), "..=")});

  std::vector<const ast::Pattern*> parts =
      each(rule->getRuleContexts<Grammar::ChoicesContext>(), &AstBuilder::choices);
  if (as<Grammar::SomePatternContext>(rule))
    return makePattern(where, ast::SomePattern{parts.front()});
  if (auto* variant = as<Grammar::VariantPatternContext>(rule)) {
    ast::VariantPattern result{.name = span(variant->NAME().back()), .payload = parts};
    for (Terminal* name : variant->NAME())
      result.qualifiers.push_back(span(name));
    result.qualifiers.pop_back();
    return makePattern(where, std::move(result));
  }
  return parts.size() == 1 && !has(rule, ",") ? parts.front()
                                              : makePattern(where, ast::TuplePattern{parts});
}

const ast::Node* AstBuilder::signedLiteral(Grammar::LiteralContext* rule) {
  if (!rule)
    return nullptr;
  if (!is(before(rule), "-"))
    return literal(rule);
  return makeNode(span(before(rule)).to(span(rule)), ast::Unary{UnaryOp::Negate, literal(rule)});
}

} // namespace sheer::syntax
