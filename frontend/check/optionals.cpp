// `??` and `try`. Each is a `match` on an optional or a `Result`, with one arm for each variant.

#include "frontend/check/body_checker.h"

namespace sheer {

using typed::Expr;
using typed::Function;

bool BodyChecker::requireWrapper(const Expr& value, llvm::StringRef op) {
  if (value.type->is(TypeKind::Optional) || value.type->isResult())
    return true;
  if (!value.type->hasError)
    report(value.span, Message::NotOptional, op, *value.type);
  return false;
}

typed::Match::Arm BodyChecker::payloadArm(const Type* wrapper, unsigned variant, Span span) {
  typed::PartsPattern pattern{variant, {}};
  Expr* payload = nullptr;
  for (const Type* type : wrapper->variants[variant].payload) {
    Variable* variable = makeVariable("", span, type, Variable::Kind::Binding);
    pattern.parts.push_back(anyPattern(span, type, variable));
    payload = makeAccess(variable, span);
  }
  return {checker_.makePattern(span, wrapper, std::move(pattern)), nullptr, payload};
}

Expr* BodyChecker::checkFallback(const ast::Binary& syntax, Site site) {
  bool takesHint =
      site.hint && syntax.left->as<ast::Some>() && firmness(*syntax.left) != Firmness::Typed;
  Expr* subject =
      check(*syntax.left, takesHint ? types_.optional(withoutOptionals(site.hint)) : nullptr);
  if (!requireWrapper(*subject, "??"))
    return invalid(site.span);
  const Type* wrapper = subject->type;
  typed::Match::Arm present = payloadArm(wrapper, wrapper->successVariant(), syntax.left->span);

  // With an optional fallback, the whole is optional too.
  bool isNone = syntax.right->as<ast::NoneLiteral>() && !wrapper->element()->is(TypeKind::Optional);
  Expr* fallback =
      check(*syntax.right, isNone ? types_.optional(wrapper->element()) : wrapper->element());
  const Type* type = commonType({present.body, fallback}, nullptr);
  present.body = coerce(present.body, type);
  typed::Match::Arm absent{anyPattern(syntax.opSpan, wrapper), nullptr, coerce(fallback, type)};
  return make(site.span, type, typed::Match{borrow(subject), {present, absent}});
}

Expr* BodyChecker::checkTry(const ast::Node& operand, Site site) {
  Expr* subject = check(operand);
  if (!requireWrapper(*subject, "try"))
    return invalid(site.span);
  const Type* wrapper = subject->type;
  Span keyword = site.span.slice(0, 3);
  typed::Match::Arm success = payloadArm(wrapper, wrapper->successVariant(), site.span);
  typed::Match::Arm failure = payloadArm(wrapper, wrapper->failureVariant(), keyword);
  failure.body = coerce(propagateFailure(wrapper, failure.body, keyword), wrapper->element());
  if (failure.body->type->hasError)
    return failure.body;
  return make(site.span, wrapper->element(), typed::Match{borrow(subject), {success, failure}});
}

/// Hands a `none`, or an `Err` with its `message`, to the caller; without one, stops the program.
Expr* BodyChecker::propagateFailure(const Type* wrapper, Expr* message, Span span) {
  const Function& current = function();
  if (isOutsideFunction_ && frames_.size() == 1)
    return fail(span, Message::OutsideFunction, "try");
  if (current.is(Function::Kind::TopLevel) || current.is(Function::Kind::Test) ||
      (current.is(Function::Kind::Named) && current.name == "main"))
    return make(
        span, types_.never,
        typed::Intrinsic{typed::Intrinsic::Kind::Fail,
                         {message ? borrow(message) : makeText(span, "`try` found `none`")}});

  const Type* result = current.result;
  if (result && result->hasError)
    return invalid(span);
  if (!result || result->kind != wrapper->kind || result->record != wrapper->record) {
    Diagnostic& diagnostic = report(span, Message::TryMismatch, *wrapper,
                                    wrapper->isResult() ? "a `Result`" : "an optional");
    if (result && result->isResult())
      diagnostic.help = "turn it into a `Result` with `.ok_or(message)`";
    return invalid(span);
  }
  typed::Construct failure{result->failureVariant(),
                           message ? typed::Exprs{message} : typed::Exprs{}};
  return make(span, types_.never, typed::Return{make(span, result, std::move(failure))});
}

} // namespace sheer
