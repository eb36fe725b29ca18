// Function bodies, blocks, `let` and `return`.

#include "frontend/check/body_checker.h"

namespace sheer {

using typed::Expr;
using typed::Function;

void BodyChecker::checkFunction(const ast::Node& body) {
  for (Variable* parameter : function().parameters) {
    scopes_.declare(parameter);
    checker_.mention(parameter->span, parameter);
  }
  function().body = check(body);
  requireReturn(*function().body);
}

void BodyChecker::requireReturn(const Expr& body) {
  const Type* result = function().result;
  if (result->isUnit() || result->hasError || endsPath(body))
    return;
  Diagnostic& missing =
      report(body.span.slice(body.span.text().size() - 1, 1), Message::MissingReturn, *result);
  if (result->isResult() && result->element()->isUnit())
    missing.help = "end with `return .Ok(());`";
}

Expr* BodyChecker::checkStatement(const ast::Node& node) {
  Expr* expr = check(node);
  const Type* type = expr->type;
  noteChange(*expr);
  if (type->isUnit() || endsPath(*expr))
    return expr;
  bool hasEffect = node.as<ast::Call>() || node.as<ast::Unwrap>() || node.as<ast::Unary>();
  if (type->isResult() || !hasEffect)
    return fail(node.span, type->isResult() ? Message::UnusedResult : Message::UnusedValue);
  warnOfDroppedValue(*expr);
  return makeBlock(node.span, {borrow(expr)});
}

Expr* BodyChecker::check(const ast::Block& syntax, Site site) {
  auto scope = scopes_.open();
  typed::Exprs statements;
  for (const ast::Node* statement : syntax.statements)
    statements.push_back(checkStatement(*statement));
  warnOfUnreachable(syntax.statements, statements);
  return makeBlock(site.span, std::move(statements));
}

Expr* BodyChecker::makeBlock(Span span, typed::Exprs statements, Expr* result) {
  bool ends = llvm::any_of(statements, [](const Expr* statement) { return endsPath(*statement); });
  const Type* type = result ? result->type : ends ? types_.never : types_.unit;
  return make(span, type, typed::Block{std::move(statements), result});
}

Expr* BodyChecker::check(const ast::Let& syntax, Site site) {
  const Type* declared = syntax.type ? checker_.resolve(*syntax.type, environment_) : nullptr;
  Expr* value = checkInitialiser(syntax, declared);
  const Type* type = declared && !syntax.otherwise ? declared : value->type;
  // A `let` can be another name for what it is given; a `var` needs a value of its own, and
  // nothing tracks changes behind a raw pointer.
  const auto* place = value->as<typed::Access>();
  bool needsOwn = syntax.isMutable || (place && place->isThroughPointer());
  typed::Let let{nullptr, needsOwn ? value : borrow(value)};
  Variable::Kind kind = syntax.isMutable ? Variable::Kind::Var : Variable::Kind::Let;
  if (!syntax.otherwise) {
    let.pattern = bindAlways(*syntax.pattern, type, kind);
    if (const auto* name = let.pattern->as<typed::AnyPattern>();
        name && name->variable && place && place->variable)
      checker_.usage.markAsCopy(*name->variable, value->span);
    return make(site.span, types_.unit, let);
  }

  Binder binder{kind, /*isRefutable=*/true, {}, {}};
  let.pattern = checkTest(*syntax.pattern, type, binder);
  let.otherwise = check(*syntax.otherwise);
  if (!endsPath(*let.otherwise))
    report(syntax.otherwise->span, Message::ElseGoesOn);
  declare(*let.pattern);
  return make(site.span, types_.unit, let);
}

Expr* BodyChecker::checkInitialiser(const ast::Let& syntax, const Type* declared) {
  Span name = syntax.pattern->span;
  if (!syntax.value && (!declared || !syntax.isMutable))
    return fail(name, Message::NeedsValue, name.text());
  if (!syntax.value) {
    Expr* zero = zeroValue(declared, name);
    return zero ? zero : fail(syntax.type->span, Message::NoZeroValue, *declared);
  }
  Expr* value = check(*syntax.value, declared);
  // In `let n: int = text.parse_int() else ...` the type is that of the value inside.
  bool isInside =
      syntax.otherwise && value->type->is(TypeKind::Optional) && value->type->element() == declared;
  return declared && !isInside ? coerce(value, declared) : value;
}

Expr* BodyChecker::check(const ast::Return& syntax, Site site) {
  if (isOutsideFunction_ && frames_.size() == 1)
    return fail(site.span, Message::OutsideFunction, "return");
  return function().is(Function::Kind::TopLevel) ? returnFromTopLevel(syntax, site.span)
                                                 : makeReturn(syntax.value, site.span);
}

/// The first `return` of a lambda decides its result, unless the context has.
Expr* BodyChecker::makeReturn(const ast::Node* value, Span span) {
  const Type*& result = function().result;
  Expr* returned = value ? check(*value, result ? result : frames_.back().resultHint)
                         : make(span, types_.unit, typed::Construct{});
  if (returned->type->isNever())
    return returned;
  if (!result)
    result = returned->type;
  if (result->isUnit() && !serves(returned->type, result) && function().is(Function::Kind::Named)) {
    report(returned->span, Message::ReturnsNothing, function().name, *returned->type).culprit =
        &function();
    return invalid(span);
  }
  return make(span, types_.never, typed::Return{coerce(returned, result)});
}

} // namespace sheer
