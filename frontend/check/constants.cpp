// Constants, array lengths, field defaults and zero values. There is no separate evaluator:
// checking folds each operation on constants, so an expression is constant if nothing else is left
// of it.

#include "frontend/check/body_checker.h"
#include "frontend/check/folding.h"
#include "frontend/source/limits.h"

#include <llvm/Support/SaveAndRestore.h>

namespace sheer {

using typed::Expr;

namespace {

/// Owns what is made while checking outside any function. It is never compiled.
typed::Function noFunction(const Module& module) {
  return {typed::Function::Kind::Named, "", Span{module.file}};
}

bool hasZeroBytesAsZero(const Type& type) {
  if (!type.cachedZeroIsBlank) {
    bool isInPlace =
        type.is(TypeKind::Struct) || type.is(TypeKind::Tuple) || type.is(TypeKind::FixedArray);
    type.cachedZeroIsBlank =
        isInPlace ? llvm::none_of(type.fields, std::mem_fn(&Type::Field::defaultValue)) &&
                        llvm::all_of(type.parts(),
                                     [](const Type* part) { return hasZeroBytesAsZero(*part); })
                  : !type.is(TypeKind::Enum) && !type.is(TypeKind::Function);
  }
  return *type.cachedZeroIsBlank;
}

/// Such a join is left for run time only if it is too long.
bool isJoinOfConstants(const Expr& expr) {
  const auto* join = expr.as<typed::Binary>();
  return join && join->right->text() && (join->left->text() || isJoinOfConstants(*join->left));
}

} // namespace

void BodyChecker::checkConstant(Checker& checker, ConstDecl& constant) {
  typed::Function outside = noFunction(*constant.module);
  BodyChecker body(checker, {constant.module, {}}, outside);
  body.evaluate(constant, nullptr, constant.syntax->name);
}

void BodyChecker::checkDefaults(Checker& checker, const Type* record) {
  if (record->hasError || record->isOpen)
    return;
  typed::Function outside = noFunction(*record->record->module);
  for (const Type::Field& field : record->fields)
    if (field.defaultValue)
      BodyChecker(checker, {}, outside).checkDefault(*record, field);
}

std::optional<uint64_t> BodyChecker::checkLength(Checker& checker, const Environment& environment,
                                                 const ast::Node& length) {
  typed::Function outside = noFunction(*environment.module);
  BodyChecker body(checker, environment, outside);
  body.isOutsideFunction_ = true;
  const Expr* value = body.checkInteger(length);
  if (const llvm::APSInt* known = value->integer(); known && !known->isNegative())
    return known->getZExtValue();
  if (!value->type->hasError)
    body.report(length.span, Message::BadLength);
  return std::nullopt;
}

Expr* BodyChecker::useConstant(ConstDecl& constant, Site site) {
  size_t errorsBefore = checker_.diagnostics.count();
  Expr* value = evaluate(constant, nullptr, site.span);
  if (isKnown(site.hint) && !serves(value->type, site.hint) &&
      firmness(Entity(&constant)) != Firmness::Typed) {
    errorsBefore = checker_.diagnostics.count();
    value = evaluate(constant, site.hint, site.span);
    // The constant is fine as it is declared, so the fault lies with this use of it.
    for (Diagnostic& diagnostic : checker_.diagnostics.since(errorsBefore))
      diagnostic.label(std::exchange(diagnostic.span, site.span), "its value is given here");
  }
  return useConstantData(value, site.span);
}

Expr* BodyChecker::evaluate(ConstDecl& constant, const Type* hint, Span use) {
  if (Expr* known = constant.values.lookup(hint))
    return known;
  if (constant.isBeingEvaluated)
    return fail(use, Message::DefinedByItself, constant.syntax->name.text());
  llvm::SaveAndRestore entered(constant.isBeingEvaluated, true);

  const ast::Const& syntax = *constant.syntax;
  typed::Function outside = noFunction(*constant.module);
  BodyChecker body(checker_, {constant.module, {}}, outside);
  body.isOutsideFunction_ = true;
  Expr* value = syntax.type
                    ? body.checkAs(*syntax.value, checker_.resolve(*syntax.type, body.environment_))
                    : body.check(*syntax.value, hint ? hint : body.naturalHint(*syntax.value));
  value = body.requireConstant(value);
  checker_.journal.remember(constant.values, hint);
  return constant.values[hint] = value;
}

/// `expr` as constant data, or an error at the first part of it that is not constant.
Expr* BodyChecker::requireConstant(Expr* expr) {
  if (expr->type->hasError || expr->as<typed::Constant>() || expr->as<typed::Blank>())
    return expr;
  if (Expr* data = expr->wholeData())
    return data;

  std::vector<Expr**> parts;
  auto* repeat = expr->as<typed::Repeat>();
  auto* construct = expr->as<typed::Construct>();
  if (repeat && repeat->count->integer()) {
    const Type* whole =
        types_.fixedArray(expr->type->element(), repeat->count->integer()->getZExtValue());
    if (checker_.sizeBound(whole) > limits::constantBytes)
      return fail(expr->span, Message::OverLimit, "this constant",
                  std::to_string(limits::constantBytes >> 20) + " MiB");
    parts = {&repeat->value};
  } else if (construct && (!expr->type->hasVariants() || construct->parts.empty())) {
    llvm::append_range(parts, llvm::make_pointer_range(construct->parts));
  } else if (isJoinOfConstants(*expr)) {
    return fail(expr->span, Message::OverLimit, "this constant text",
                std::to_string(limits::constantTextBytes >> 20) + " MiB");
  } else {
    return fail(expr->span, Message::NotConstant);
  }
  for (Expr** part : parts)
    if (*part = requireConstant(*part); (*part)->type->hasError)
      return *part;
  return expr;
}

Expr* BodyChecker::useConstantData(Expr* data, Span span) {
  if (data->type->isScalar() || data->type->hasError || data->text())
    return make(span, data->type, data->kind);
  return make(span, data->type, typed::Access{.value = data, .isStatic = true});
}

/// `int.MAX`, `f32.NAN` and their kin. Null if `name` is none of them.
Expr* BodyChecker::numberConstant(const Type* type, Span name, Span span) {
  llvm::StringRef text = name.text();
  auto constant = [&](auto value) { return make(span, type, typed::Constant{std::move(value)}); };
  if (type->isInteger() && text == "MIN")
    return constant(llvm::APSInt::getMinValue(type->number, !type->isSigned));
  if (type->isInteger() && text == "MAX")
    return constant(llvm::APSInt::getMaxValue(type->number, !type->isSigned));
  if (!type->isFloat())
    return nullptr;

  const llvm::fltSemantics& semantics = semanticsOf(*type);
  if (text == "MIN" || text == "MAX")
    return constant(llvm::APFloat::getLargest(semantics, /*Negative=*/text == "MIN"));
  if (text == "INF")
    return constant(llvm::APFloat::getInf(semantics));
  if (text == "NAN")
    return constant(llvm::APFloat::getQNaN(semantics));
  if (text != "EPSILON")
    return nullptr;
  llvm::APFloat afterOne = llvm::APFloat::getOne(semantics);
  afterOne.next(/*nextDown=*/false);
  return constant(afterOne - llvm::APFloat::getOne(semantics));
}

/// A default is evaluated anew at each use, but sees the names around its struct.
Expr* BodyChecker::checkDefault(const Type& record, const Type::Field& field) {
  if (!checker_.countExpansion(field.defaultValue->span))
    return invalid(field.defaultValue->span);
  if (!checker_.defaultsInProgress.insert(field.defaultValue).second)
    return fail(field.defaultValue->span, Message::DefinedByItself, field.name);
  BodyChecker body(checker_, Checker::environmentOf(record), function());
  body.isOutsideFunction_ = true;
  Expr* value = body.checkAs(*field.defaultValue, field.type);
  checker_.defaultsInProgress.erase(field.defaultValue);
  return value;
}

Expr* BodyChecker::zeroValue(const Type* type, Span span) {
  if (hasZeroBytesAsZero(*type))
    return make(span, type, typed::Blank{});
  if (type->is(TypeKind::FixedArray)) {
    Expr* element = zeroValue(type->element(), span);
    Expr* count = makeInteger(span, types_.i64, type->number);
    return element ? make(span, type, typed::Repeat{element, count}) : nullptr;
  }
  if (!checker_.countExpansion(span))
    return invalid(span);
  typed::Construct whole;
  for (const Type::Field& field : type->fields)
    whole.parts.push_back(field.defaultValue ? checkDefault(*type, field)
                                             : zeroValue(field.type, span));
  bool hasZero = !whole.parts.empty() && !llvm::is_contained(whole.parts, nullptr);
  return hasZero ? make(span, type, std::move(whole)) : nullptr;
}

} // namespace sheer
