// `place = value`, `place += value` and `(a, b) = (b, a)`.

#include "frontend/check/body_checker.h"

namespace sheer {

using typed::Expr;
using typed::Variable;

namespace {

bool isDiscard(const ast::Node& node) {
  return node.as<ast::Identifier>() && node.span.text() == "_";
}

} // namespace

Variable* BodyChecker::hold(Expr* value, typed::Exprs& statements) {
  Variable* variable = makeVariable("", value->span, value->type, Variable::Kind::Var);
  statements.push_back(make(value->span, types_.unit,
                            typed::Let{anyPattern(value->span, value->type, variable), value}));
  return variable;
}

Expr* BodyChecker::check(const ast::Assign& syntax, Site site) {
  if (syntax.op)
    return checkUpdate(*syntax.op, syntax, site);
  if (!syntax.target->as<ast::Tuple>() && !isDiscard(*syntax.target)) {
    Expr* target = checkTarget(*syntax.target);
    Expr* value = checkAs(*syntax.value, target->type);
    return make(site.span, types_.unit,
                typed::Assign{{}, syntax.opSpan, makeWritable(target, /*overwrites=*/true), value});
  }

  // First all indices, then all values, and only then the assignments.
  typed::Exprs statements;
  Expr* target = checkTupleTarget(*syntax.target, statements);
  Expr* value = check(*syntax.value, target->type);
  typed::Exprs assignments;
  assignParts(*target, value, statements, assignments);
  llvm::append_range(statements, assignments);
  return makeBlock(site.span, std::move(statements));
}

/// In Python, to assign to a new name declares it. Here that is one error, however often it is
/// used.
Expr* BodyChecker::checkTarget(const ast::Node& node) {
  if (!node.as<ast::Identifier>() || peek(node) != Entity())
    return check(node);
  if (std::string& help = reportUnknown(node.span).help; help.empty())
    help = "declare it: `var " + node.span.text().str() + " = ...;`";
  scopes_.declare(makeVariable(node.span.text(), node.span, types_.error, Variable::Kind::Var));
  return invalid(node.span);
}

Expr* BodyChecker::checkUpdate(BinaryOp op, const ast::Assign& syntax, Site site) {
  Expr* target = check(*syntax.target);
  const Type* type = target->type;
  Expr* value = isShift(op) ? checkShiftCount(*syntax.value) : check(*syntax.value, type->lane());
  if (type->isInteger() && value->type->isFloat()) {
    report(syntax.opSpan, Message::MixedOperands, spelling(op), *type, *value->type).help =
        "declare `" + syntax.target->span.text().str() +
        "` with a float, such as `0.0`; or convert this with `" + type->name + "(...)`";
    value = invalid(value->span);
  }
  value = borrow(fitOperand(op, syntax.opSpan, type, spread(op, value, type)));
  if (type->is(TypeKind::Array))
    return callCore("growable", "append_all", type->arguments, {lend(target), value}, syntax.opSpan,
                    site.span);
  return make(site.span, types_.unit,
              typed::Assign{op, syntax.opSpan, makeWritable(target, /*overwrites=*/false), value});
}

/// A tuple of places. A `_` is a `Blank` whose type is left open.
Expr* BodyChecker::checkTupleTarget(const ast::Node& node, typed::Exprs& statements) {
  if (isDiscard(node))
    return make(node.span, types_.parameter("_", 0), typed::Blank{});
  if (const auto* tuple = node.as<ast::Tuple>()) {
    typed::Construct parts;
    TypeList types;
    for (const ast::Node* part : tuple->parts) {
      parts.parts.push_back(checkTupleTarget(*part, statements));
      types.push_back(parts.parts.back()->type);
    }
    return make(node.span, types_.tuple(types), std::move(parts));
  }

  Expr* place = makeWritable(check(node), /*overwrites=*/true);
  if (auto* access = place->as<typed::Access>()) {
    if (access->value)
      access->value = makeAccess(hold(access->value, statements), node.span);
    for (typed::Step& step : access->steps)
      if (step.operand)
        step.operand = borrow(makeAccess(hold(step.operand, statements), step.operand->span));
  }
  return place;
}

void BodyChecker::assignParts(Expr& target, Expr* value, typed::Exprs& statements,
                              typed::Exprs& assignments) {
  const auto* parts = target.as<typed::Construct>();
  if (target.as<typed::Blank>() || endsPath(*value)) {
    statements.push_back(makeBlock(value->span, {borrow(value)}));
  } else if (!parts) {
    Expr* held = makeAccess(hold(coerce(value, target.type), statements), value->span);
    assignments.push_back(
        make(target.span, types_.unit, typed::Assign{{}, target.span, &target, held}));
  } else if (!value->type->is(TypeKind::Tuple) ||
             value->type->fields.size() != parts->parts.size()) {
    report(value->span, Message::Mismatch, *target.type, *value->type);
  } else if (const auto* literal = value->as<typed::Construct>()) {
    for (auto [part, partValue] : llvm::zip_equal(parts->parts, literal->parts))
      assignParts(*part, partValue, statements, assignments);
  } else {
    Variable* whole = hold(value, statements);
    for (auto [index, part] : llvm::enumerate(parts->parts))
      assignParts(*part, selectField(makeAccess(whole, value->span), index, value->span),
                  statements, assignments);
  }
}

} // namespace sheer
