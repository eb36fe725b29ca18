// `u8(x)`, which traps when the value does not fit, and `x as u8`, which never does.

#include "frontend/check/body_checker.h"
#include "frontend/check/folding.h"

namespace sheer {

using typed::Expr;

namespace {

bool canConvert(const Type& from, const Type& to) {
  if (from.isVector() && to.isVector())
    return from.laneCount() == to.laneCount() && canConvert(*from.lane(), *to.lane());
  if (to.isInteger() && (from.is(TypeKind::Char) || from.is(TypeKind::Bool) || from.isPlainEnum()))
    return true;
  return to.is(TypeKind::Char) ? from.isInteger() : from.isNumber() && to.isNumber();
}

bool canCast(const Type& from, const Type& to) {
  if (from.isVector() && to.isVector())
    return from.laneCount() == to.laneCount() && canCast(*from.lane(), *to.lane());
  auto isAddress = [](const Type& type) {
    return type.is(TypeKind::Pointer) || type.name == "u64";
  };
  return (from.isNumber() && to.isNumber()) || (isAddress(from) && isAddress(to));
}

const ast::Node* withoutParentheses(const ast::Node* node) {
  const auto* group = node->as<ast::Parenthesised>();
  return group ? withoutParentheses(group->value) : node;
}

bool isFloatLiteral(const ast::Node& node) {
  const ast::Node* inner = withoutParentheses(&node);
  const auto* unary = inner->as<ast::Unary>();
  return unary && unary->op == UnaryOp::Negate ? isFloatLiteral(*unary->operand)
                                               : inner->as<ast::FloatLiteral>() != nullptr;
}

} // namespace

Expr* BodyChecker::check(const ast::Cast& syntax, Site site) {
  const Type* target = checker_.resolve(*syntax.type, environment_);
  Expr* value =
      check(*syntax.value, target->is(TypeKind::Pointer) ? types_.u64 : naturalHint(*syntax.value));
  if (target->hasError || value->type->hasError)
    return invalid(site.span);
  if (canCast(*value->type, *target))
    return convert(value, target, /*isChecked=*/false, site.span);
  Diagnostic& diagnostic = report(site.span, Message::BadCast, *value->type, *target);
  if (canConvert(*value->type, *target) || target == types_.str)
    diagnostic.help = "write `" + target->name + "(...)`";
  return invalid(site.span);
}

Expr* BodyChecker::checkConversion(const Type* target, Span name, Arguments arguments, Span span) {
  auto nodes = target->hasError ? std::nullopt : positional(arguments, name, 1, 1);
  if (!nodes)
    return invalid(span);
  const ast::Node& node = *nodes->front();
  // `f32(0.1)` is rounded once, straight from the digits, and `u64(1 << 63)` is no `int` on the
  // way.
  const ast::Node& inner = *withoutParentheses(&node);
  const auto* constant = as<ConstDecl>(peek(inner));
  bool isDirect = target->isFloat() ? isFloatLiteral(constant ? *constant->syntax->value : inner)
                                    : target == types_.u64 && inner.as<ast::Binary>() &&
                                          firmness(inner) != Firmness::Typed;
  Expr* value = check(node, isDirect ? target : naturalHint(node));
  if (value->type->hasError)
    return value;
  if (target == types_.str)
    return toText(value, span);
  if (value->type == target || canConvert(*value->type, *target))
    return convert(value->type->isPlainEnum() ? tagOf(value) : value, target, true, span);

  Diagnostic& diagnostic = report(span, Message::BadConversion, *value->type, *target);
  diagnostic.help = adviceOnVectors(*target, *value->type);
  if (value->type == types_.str && target->isNumber())
    diagnostic.help = target->isFloat() ? "use `.parse_float()`" : "use `.parse_int()`";
  return invalid(span);
}

Expr* BodyChecker::convert(Expr* value, const Type* target, bool isChecked, Span span) {
  const auto* constant = value->as<typed::Constant>();
  if (!target->isScalar())
    return value;
  if (!constant || target->is(TypeKind::Pointer))
    return make(span, target, typed::Convert{value, isChecked});
  if (Folded folded = foldConversion(*constant, *target, isChecked))
    return make(span, target, *folded);
  return fail(span, Message::DoesNotFit, value->span.text(), *target);
}

Expr* BodyChecker::tagOf(Expr* value) {
  const Type* tag = types_.integer(value->type->tagBits(), /*isSigned=*/false);
  if (const auto* variant = value->as<typed::Construct>(); variant && variant->parts.empty())
    return makeInteger(value->span, tag, variant->variant);
  return make(value->span, tag, typed::Intrinsic{typed::Intrinsic::Kind::Tag, {borrow(value)}});
}

} // namespace sheer
