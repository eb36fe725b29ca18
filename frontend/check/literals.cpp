// Literals, which take their type from the hint where they can.

#include "frontend/check/body_checker.h"
#include "frontend/check/folding.h"

namespace sheer {

using typed::Expr;

namespace {

const Type* elementOf(const Type* hint) {
  return hint && (hint->isArray() || hint->is(TypeKind::Optional)) ? hint->element() : nullptr;
}

} // namespace

Expr* BodyChecker::check(const ast::IntegerLiteral& syntax, Site site) {
  // In C this would be octal, and so another number.
  if (llvm::StringRef digits = site.span.text();
      digits.starts_with('0') && syntax.value > 9 &&
      digits.find_first_not_of("01234567") == llvm::StringRef::npos)
    checker_.warnings.warn(site.span, Message::LeadingZero, digits);
  return checkIntegerLiteral(syntax.value, /*isNegative=*/false, site);
}

Expr* BodyChecker::checkIntegerLiteral(uint64_t magnitude, bool isNegative, Site site) {
  llvm::APSInt value(llvm::APInt(128, magnitude), /*isUnsigned=*/false);
  if (isNegative)
    value.negate();
  const Type* type = withoutOptionals(site.hint);
  if (!type || !type->isNumber())
    type = types_.i64;
  if (Folded folded = foldConversion({value}, *type, /*isChecked=*/true))
    return make(site.span, type, *folded);
  return fail(site.span, Message::DoesNotFit, site.span.text(), *type);
}

Expr* BodyChecker::check(const ast::FloatLiteral& /*syntax*/, Site site) {
  const Type* type = hintOfKind(site.hint, TypeKind::Float);
  type = type ? type : types_.f64;
  std::string digits = site.span.text().str();
  std::erase(digits, '_');
  llvm::APFloat value(semanticsOf(*type), digits);
  if (value.isInfinity())
    return fail(site.span, Message::DoesNotFit, site.span.text(), *type);
  return make(site.span, type, typed::Constant{value});
}

Expr* BodyChecker::check(const ast::CharLiteral& syntax, Site site) {
  bool isByte = withoutOptionals(site.hint) == types_.u8 && syntax.value < 0x80;
  return makeInteger(site.span, isByte ? types_.u8 : types_.character, syntax.value);
}

Expr* BodyChecker::check(const ast::StringLiteral& syntax, Site site) {
  warnOfPlainHole(site.span);
  return makeText(site.span, syntax.value);
}

Expr* BodyChecker::check(const ast::BoolLiteral& syntax, Site site) {
  return makeInteger(site.span, types_.boolean, syntax.value);
}

Expr* BodyChecker::check(const ast::NoneLiteral& /*syntax*/, Site site) {
  if (!isKnown(site.hint))
    return fail(site.span, Message::NeedsType, "none", "?int");
  if (site.hint->is(TypeKind::Optional))
    return make(site.span, site.hint, typed::Construct{site.hint->failureVariant(), {}});
  if (site.hint->is(TypeKind::Pointer))
    return make(site.span, site.hint, typed::Blank{});
  return fail(site.span, Message::Mismatch, *site.hint, "none");
}

Expr* BodyChecker::check(const ast::Some& syntax, Site site) {
  const Type* inside =
      site.hint && site.hint->is(TypeKind::Optional) ? site.hint->element() : nullptr;
  typed::Exprs value;
  const Type* type = types_.optional(checkAlike(syntax.value, inside, value));
  return make(site.span, type, typed::Construct{type->successVariant(), value});
}

Expr* BodyChecker::check(const ast::Tuple& syntax, Site site) {
  const Type* hint = hintOfKind(site.hint, TypeKind::Tuple);
  bool isHinted = hint && hint->arguments.size() == syntax.parts.size();
  typed::Construct tuple;
  TypeList types;
  for (auto [index, node] : llvm::enumerate(syntax.parts)) {
    typed::Exprs part;
    types.push_back(checkAlike(node, isHinted ? hint->arguments[index] : nullptr, part));
    tuple.parts.push_back(part.front());
  }
  return make(site.span, types_.tuple(types), std::move(tuple));
}

Expr* BodyChecker::check(const ast::Array& syntax, Site site) {
  const Type* hint = withoutOptionals(site.hint);
  const Type* element = elementOf(hint);
  typed::Construct array;
  if (!syntax.elements.empty())
    element = checkAlike(syntax.elements, element, array.parts);
  else if (!isKnown(element))
    return fail(site.span, Message::NeedsType, "[]", "[int]");

  if (hintOfKind(hint, TypeKind::FixedArray))
    return make(site.span, types_.fixedArray(element, syntax.elements.size()), std::move(array));
  if (array.parts.empty())
    return make(site.span, types_.array(element), typed::Blank{});
  return make(site.span, types_.array(element), std::move(array));
}

Expr* BodyChecker::check(const ast::Repeat& syntax, Site site) {
  typed::Exprs value;
  const Type* element = checkAlike(syntax.value, elementOf(withoutOptionals(site.hint)), value);
  Expr* count = checkInteger(*syntax.count);
  const llvm::APSInt* known = count->integer();
  if (count->type->hasError)
    return count;
  if (known && known->isNegative())
    return fail(count->span, Message::BadLength);
  bool isFixed = known && hintOfKind(site.hint, TypeKind::FixedArray);
  return make(site.span,
              isFixed ? types_.fixedArray(element, known->getZExtValue()) : types_.array(element),
              typed::Repeat{borrow(value.front()), count});
}

/// `[k: v]` is an empty map, and an assignment for each entry.
Expr* BodyChecker::check(const ast::Map& syntax, Site site) {
  const Type* hint = hintOfKind(site.hint, TypeKind::Map);
  if (syntax.keys.empty() && isKnown(hint))
    return make(site.span, hint, typed::Blank{});
  if (syntax.keys.empty())
    return fail(site.span, Message::NeedsType, "[:]", "[str: int]");

  typed::Exprs keys;
  typed::Exprs values;
  const Type* key = checkAlike(syntax.keys, hint ? hint->key() : nullptr, keys);
  const Type* value = checkAlike(syntax.values, hint ? hint->value() : nullptr, values);
  const Type* type = checker_.validated(checker_.mapType(key, value, site.span), site.span);
  if (type->hasError)
    return invalid(site.span);

  typed::Exprs statements;
  Variable* map = hold(make(site.span, type, typed::Blank{}), statements);
  for (auto [entryKey, entryValue] : llvm::zip_equal(keys, values)) {
    Span span = entryKey->span;
    Expr* entry = makeWritable(selectEntry(makeAccess(map, span), entryKey, span, span), true);
    statements.push_back(make(span, types_.unit, typed::Assign{{}, span, entry, entryValue}));
  }
  return makeBlock(site.span, std::move(statements), makeAccess(map, site.span));
}

} // namespace sheer
