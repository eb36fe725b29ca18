// Unary and binary operators.

#include "frontend/check/body_checker.h"
#include "frontend/check/folding.h"
#include "frontend/source/limits.h"

namespace sheer {

using typed::Constant;
using typed::Expr;

namespace {

/// Why `left op right` would trap.
std::string faultOf(BinaryOp op, const Expr& left, const Expr& right) {
  if (isShift(op))
    return "the shift count is out of range for `" + left.type->name + "`";
  return right.integer()->isZero() ? "it divides by zero"
                                   : "it overflows `" + left.type->name + "`";
}

/// Whether `left op right` is a shift with an integer count for each lane.
bool isShiftOf(BinaryOp op, const Type& left, const Type& right) {
  return isShift(op) && left.lane()->isInteger() && right.lane()->isInteger() &&
         left.laneCount() == right.laneCount();
}

/// Whether `op` works on two numbers, or two vectors, of `type`.
bool worksOn(BinaryOp op, const Type& type) {
  if (type.isMask())
    return op == BinaryOp::BitAnd || op == BinaryOp::BitOr || op == BinaryOp::BitXor;
  return type.lane()->isInteger() || (type.lane()->isFloat() && isArithmetic(op));
}

bool isEmptyVariant(const Expr& expr) {
  const auto* construct = expr.as<typed::Construct>();
  return construct && expr.type->hasVariants() && construct->parts.empty();
}

} // namespace

/// An integer operator cannot work on floats, but its constant result can become one: `x * (1 <<
/// 9)`.
Expr* BodyChecker::adoptFloat(Expr* expr, const Type* hint) {
  const Type* wanted = hintOfKind(hint, TypeKind::Float);
  return wanted && expr->integer() ? convert(expr, wanted, /*isChecked=*/true, expr->span) : expr;
}

Expr* BodyChecker::check(const ast::Unary& syntax, Site site) {
  if (syntax.op == UnaryOp::Try)
    return checkTry(*syntax.operand, site);
  if (const auto* literal = syntax.operand->as<ast::IntegerLiteral>();
      literal && syntax.op == UnaryOp::Negate)
    return checkIntegerLiteral(literal->value, /*isNegative=*/true, site);

  Expr* operand = check(*syntax.operand, operandHint(site.hint));
  const Type* type = operand->type;
  bool applies = syntax.op == UnaryOp::Negate ? type->lane()->isNumber()
                 : syntax.op == UnaryOp::Not  ? type->lane() == types_.boolean
                                              : type->lane()->isInteger();
  if (!applies)
    return type->hasError ? operand
                          : fail(site.span, Message::BadOperand, spelling(syntax.op), *type);
  const auto* constant = operand->as<Constant>();
  if (!constant)
    return make(site.span, type, typed::Unary{syntax.op, operand});
  if (Folded folded = foldUnary(syntax.op, *constant))
    return make(site.span, type, *folded);
  return fail(site.span, Message::ConstantFault, "it overflows `" + type->name + "`");
}

Expr* BodyChecker::check(const ast::Binary& syntax, Site site) {
  if (syntax.op == BinaryOp::Fallback)
    return checkFallback(syntax, site);
  if (isComparison(syntax.op))
    return checkComparison(syntax, site);
  if (isNumeric(syntax.op))
    return checkArithmetic(syntax, site);
  Expr* left = check(*syntax.left, types_.boolean);
  if (left->type->isMask())
    return combineMasks(syntax, left, site.span);
  if (syntax.op == BinaryOp::Or && left->type->is(TypeKind::Optional)) {
    report(syntax.opSpan, Message::BadOperand, "||", *left->type).help =
        "for a fallback, write `??`";
    return invalid(site.span);
  }
  return makeBinary({syntax.op, syntax.opSpan, coerce(left, types_.boolean),
                     checkAs(*syntax.right, types_.boolean)},
                    types_.boolean, site.span);
}

/// Checks the firmer operand first, so that the other can take its type.
std::pair<Expr*, Expr*> BodyChecker::checkOperands(const ast::Binary& syntax, const Type* hint) {
  bool isRightFirst = !isShift(syntax.op) && firmness(*syntax.right) < firmness(*syntax.left);
  Expr* first = check(isRightFirst ? *syntax.right : *syntax.left, hint);
  Expr* second = isShift(syntax.op)
                     ? checkShiftCount(*syntax.right)
                     : check(isRightFirst ? *syntax.left : *syntax.right, first->type->lane());
  first = spread(syntax.op, first, second->type);
  second = spread(syntax.op, second, first->type);
  return isRightFirst ? std::pair(second, first) : std::pair(first, second);
}

Expr* BodyChecker::checkArithmetic(const ast::Binary& syntax, Site site) {
  bool needsIntegers = !isArithmetic(syntax.op);
  bool adoptsFloat = needsIntegers && hintOfKind(site.hint, TypeKind::Float);
  auto [left, right] = checkOperands(syntax, adoptsFloat ? nullptr : operandHint(site.hint));
  if (left->type == types_.character && right->type == types_.str)
    left = toText(left, left->span);
  if (left->type->isNever())
    left = coerce(left, right->type);
  right = fitOperand(syntax.op, syntax.opSpan, left->type, right);
  if (right->type->hasError)
    return right;

  auto isLiteral = [&](const ast::Node* node) {
    return firmness(*node) == Firmness::IntegerLiteral;
  };
  bool isOfLiterals = (adoptsFloat || syntax.op == BinaryOp::Divide) && isLiteral(syntax.right) &&
                      isLiteral(syntax.left);
  if (isOfLiterals && left->type->isFloat())
    return fail(site.span, Message::IntegerDivisionAsFloat);
  if (left->type->is(TypeKind::Array))
    return callCore("growable", "joined", left->type->arguments, {borrow(left), borrow(right)},
                    syntax.opSpan, site.span);
  Expr* result = makeBinary({syntax.op, syntax.opSpan, left, borrow(right)}, left->type, site.span);
  return isOfLiterals ? adoptFloat(result, site.hint) : result;
}

Expr* BodyChecker::fitOperand(BinaryOp op, Span opSpan, const Type* left, Expr* right) {
  if (right->type->isNever())
    right = coerce(right, left);
  const Type* type = right->type;
  if (left->hasError || type->hasError)
    return invalid(right->span);
  if (op == BinaryOp::Add && left == types_.str && type == types_.character)
    return right->integer() ? toText(right, right->span) : right;
  bool isStep = left->is(TypeKind::Pointer) && (op == BinaryOp::Add || op == BinaryOp::Subtract);
  if ((isStep && type->isInteger()) || isShiftOf(op, *left, *type))
    return right;

  if (left != type) {
    report(opSpan, Message::MixedOperands, spelling(op), *left, *type).help =
        adviceOnOperands(op, *left, *type);
    return invalid(right->span);
  }
  bool joins = op == BinaryOp::Add && (left == types_.str || left->is(TypeKind::Array));
  if (joins || worksOn(op, *left))
    return right;
  report(opSpan, Message::BadOperand, spelling(op), *left).help =
      left == types_.character ? adviceOnOperands(op, *left, *type) : adviceOnUse(*left);
  return invalid(opSpan);
}

Expr* BodyChecker::checkComparison(const ast::Binary& syntax, Site site) {
  auto [left, right] = checkOperands(syntax, nullptr);
  const Type* type = serves(left->type, right->type) ? right->type : left->type;
  if (!serves(right->type, type))
    return fitOperand(syntax.op, syntax.opSpan, left->type, right);
  if (!isEquality(syntax.op) &&
      left->type->is(TypeKind::Optional) != right->type->is(TypeKind::Optional))
    checker_.warnings.warn(syntax.opSpan, Message::OrderedOptional, adviceToUnwrap);
  left = coerce(left, type);
  right = coerce(right, type);

  // `x == none` only looks at the tag, so it works whatever `x` may hold.
  if (isEquality(syntax.op) && (isEmptyVariant(*left) || isEmptyVariant(*right)))
    return makeBinary({syntax.op, syntax.opSpan, tagOf(left), tagOf(right)}, types_.boolean,
                      site.span);
  if (const Type* obstacle = type->find([&](const Type& inner) {
        return inner.is(TypeKind::Function) || (inner.is(TypeKind::Map) && !isEquality(syntax.op));
      }))
    return fail(syntax.opSpan, Message::BadOperand, spelling(syntax.op), *obstacle);
  checker_.prepareComparison(type, syntax.opSpan);
  return makeBinary({syntax.op, syntax.opSpan, borrow(left), borrow(right)},
                    resultOfComparing(syntax.op, type), site.span);
}

Expr* BodyChecker::makeBinary(typed::Binary binary, const Type* type, Span span) {
  if (binary.left->type->hasError || binary.right->type->hasError)
    return invalid(span);
  const auto* left = binary.left->as<Constant>();
  const auto* right = binary.right->as<Constant>();
  // Joined constants could double in size with each line of source.
  bool isHuge = binary.left->text() && binary.left->text()->size() > limits::constantTextBytes;
  if (!left || !right || isHuge)
    return make(span, type, binary);
  if (Folded folded = foldBinary(binary.op, *left, *right))
    return make(span, type, *folded);
  return fail(span, Message::ConstantFault, faultOf(binary.op, *binary.left, *binary.right));
}

} // namespace sheer
