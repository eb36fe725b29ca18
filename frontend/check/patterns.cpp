// Patterns, and the variables that they bind.

#include "frontend/check/advice.h"
#include "frontend/check/body_checker.h"

namespace sheer {

using typed::Expr;
using typed::Pattern;
using typed::Variable;

namespace {

Variable* findByName(llvm::ArrayRef<Variable*> variables, llvm::StringRef name) {
  const auto* found =
      llvm::find_if(variables, [&](const Variable* next) { return next->name == name; });
  return found == variables.end() ? nullptr : *found;
}

/// Whether `name` is what Rust or Python calls a variant of the optional `type`.
bool isForeignVariant(Span name, const Type& type) {
  return llvm::is_contained({"Some", "None"}, name.text()) &&
         !withoutOptionals(&type)->findVariant(name.text());
}

} // namespace

const Pattern* BodyChecker::checkPattern(const ast::Pattern& pattern, const Type* type,
                                         Binder& binder) {
  Span span = pattern.span;
  if (pattern.as<ast::NamePattern>())
    return checkName(span, type, binder);
  if (const auto* choice = pattern.as<ast::ChoicePattern>())
    return checkChoices(*choice, span, type, binder);

  const auto* some = pattern.as<ast::SomePattern>();
  if (type->is(TypeKind::Optional)) {
    if (span.text() == "none")
      return checker_.makePattern(span, type, typed::PartsPattern{type->failureVariant(), {}});
    if (const auto* foreign = pattern.as<ast::VariantPattern>();
        foreign && isForeignVariant(foreign->name, *type)) {
      report(span, Message::PatternMismatch, *type).help = adviceOnName(foreign->name.text());
      return giveUp(foreign->payload, span, binder);
    }
    // As with values, a pattern for a `T` serves for a `?T`.
    return checkParts(some ? some->value : &pattern, type->successVariant(), span, type, binder);
  }
  if (const auto* variant = pattern.as<ast::VariantPattern>())
    return checkVariant(*variant, span, type, binder);
  if (const auto* literal = pattern.as<ast::LiteralPattern>())
    return checkRange(*literal, span, type);

  const auto* tuple = pattern.as<ast::TuplePattern>();
  if (tuple && type->is(TypeKind::Tuple) && type->fields.size() == tuple->parts.size())
    return checkParts(tuple->parts, 0, span, type, binder);
  if (!type->hasError)
    report(span, Message::PatternMismatch, *type).help = tuple ? adviceOnTuplePattern(*type) : "";
  return giveUp(tuple ? tuple->parts : std::vector{some->value}, span, binder);
}

/// Stands in for a wrong pattern, and still binds its names, so that their uses raise no errors.
const Pattern* BodyChecker::giveUp(llvm::ArrayRef<const ast::Pattern*> parts, Span span,
                                   Binder& binder) {
  typed::PartsPattern standIn;
  for (const ast::Pattern* part : parts)
    standIn.parts.push_back(checkPattern(*part, types_.error, binder));
  return checker_.makePattern(span, types_.error, std::move(standIn));
}

const Pattern* BodyChecker::checkName(Span name, const Type* type, Binder& binder) {
  if (name.text() == "_")
    return anyPattern(name, type);
  // A constant that is declared later would change what this pattern means.
  if (binder.isRefutable && checker_.observer)
    checker_.observer->onLookup(*environment_.module, name.text(), nullptr);
  auto* constant = as<ConstDecl>(environment_.module->members.lookup(name.text()).entity);
  if (constant && binder.isRefutable && !findLocal(name.text()))
    return valuePattern(check(ast::Identifier(), {name, type}), type);

  if (const Variable* earlier = findByName(binder.bound, name.text()))
    reportRepeats({earlier->span, name}, checker_.diagnostics);
  else if (const Type* inside = withoutOptionals(type);
           binder.isRefutable && inside->is(TypeKind::Enum) && inside->findVariant(name.text()))
    report(name, Message::BareVariant, name.text());

  Variable* variable = findByName(binder.boundByFirstChoice, name.text());
  if (!variable || !serves(type, variable->type) || !serves(variable->type, type))
    variable = makeVariable(name.text(), name, type, binder.kind);
  binder.bound.push_back(variable);
  checker_.mention(name, variable);
  return anyPattern(name, type, variable);
}

const Pattern* BodyChecker::checkVariant(const ast::VariantPattern& pattern, Span span,
                                         const Type* type, Binder& binder) {
  if (type->hasError)
    return giveUp(pattern.payload, span, binder);
  const Type* named = type;
  if (!pattern.qualifiers.empty()) {
    ast::Node first{{pattern.qualifiers.front(), ast::Identifier{}}};
    ast::Node both{{span, ast::Member{&first, pattern.qualifiers.back()}}};
    if (ast::Node whole{{span, ast::Member{&first, pattern.name}}};
        pattern.payload.empty() && as<ConstDecl>(peek(whole)))
      return valuePattern(check(whole, type), type);
    named = checker_.typeNamedBy(resolveName(pattern.qualifiers.size() == 1 ? first : both), span);
  }
  if (named == type && pattern.payload.empty())
    if (Expr* limit = numberConstant(type, pattern.name, span))
      return valuePattern(limit, type);

  checker_.mentionPart(pattern.name, *type);
  std::optional<unsigned> variant = type->findVariant(pattern.name.text());
  if (named && named->hasError)
    return giveUp(pattern.payload, span, binder);
  if (!named || !type->is(TypeKind::Enum) ||
      (named != type && (!named->isOpen || named->record != type->record)))
    report(span, Message::PatternMismatch, *type);
  else if (!variant)
    unknownMember(type, pattern.name, "variant");
  else if (size_t count = type->variants[*variant].payload.size(); count != pattern.payload.size())
    report(pattern.name, Message::WrongCount, pattern.name.text(), counted(count, "value"),
           pattern.payload.size());
  else
    return checkParts(pattern.payload, *variant, span, type, binder);
  return giveUp(pattern.payload, span, binder);
}

const Pattern* BodyChecker::checkParts(llvm::ArrayRef<const ast::Pattern*> parts, unsigned variant,
                                       Span span, const Type* type, Binder& binder) {
  typed::PartsPattern result{variant, {}};
  for (auto [part, partType] : llvm::zip_equal(parts, type->partsOf(variant)))
    result.parts.push_back(checkPattern(*part, partType, binder));
  return checker_.makePattern(span, type, std::move(result));
}

const Pattern* BodyChecker::checkChoices(const ast::ChoicePattern& pattern, Span span,
                                         const Type* type, Binder& binder) {
  size_t boundBefore = binder.bound.size();
  typed::ChoicePattern result{{checkPattern(*pattern.choices.front(), type, binder)}};
  llvm::ArrayRef<Variable*> shared = llvm::ArrayRef(binder.bound).drop_front(boundBefore);
  for (const ast::Pattern* choice : llvm::drop_begin(pattern.choices)) {
    Binder other{binder.kind, binder.isRefutable, {}, shared};
    result.choices.push_back(checkPattern(*choice, type, other));
    if (!std::ranges::is_permutation(other.bound, shared))
      report(choice->span, Message::ChoicesDiffer);
  }
  return checker_.makePattern(span, type, std::move(result));
}

const Pattern* BodyChecker::checkRange(const ast::LiteralPattern& pattern, Span span,
                                       const Type* type) {
  if (!pattern.high)
    return valuePattern(check(*pattern.low, type), type);
  Expr* low = checkAs(*pattern.low, type);
  Expr* high = checkAs(*pattern.high, type);
  BinaryOp order = pattern.isInclusive ? BinaryOp::LessOrEqual : BinaryOp::Less;
  const llvm::APSInt* holdsAny =
      makeBinary({order, span, low, high}, types_.boolean, span)->integer();
  if (holdsAny && !holdsAny->isZero())
    return checker_.makePattern(span, type, typed::ValuePattern{low, high, pattern.isInclusive});
  if (!low->type->hasError && !high->type->hasError)
    report(span, Message::EmptyRange);
  return anyPattern(span, types_.error);
}

const Pattern* BodyChecker::valuePattern(Expr* value, const Type* type) {
  Span span = value->span;
  if (type->is(TypeKind::Optional) && value->type != type)
    return checker_.makePattern(
        span, type,
        typed::PartsPattern{type->successVariant(), {valuePattern(value, type->element())}});
  value = coerce(value, type);
  if (value->type->hasError)
    return anyPattern(span, types_.error);
  if (Expr* data = value->wholeData(); data && type->hasVariants())
    value = data;
  if (const auto* variant = value->as<typed::Construct>(); variant && type->hasVariants())
    return checker_.makePattern(span, type, typed::PartsPattern{variant->variant, {}});
  if (const Type* obstacle =
          type->find([](const Type& inner) { return inner.is(TypeKind::Function); }))
    return anyPattern(span, fail(span, Message::BadOperand, "==", *obstacle)->type);
  checker_.prepareComparison(type, span);
  return checker_.makePattern(span, type, typed::ValuePattern{borrow(value)});
}

const Pattern* BodyChecker::checkTest(const ast::Pattern& pattern, const Type* type,
                                      Binder& binder) {
  bool isName = pattern.as<ast::NamePattern>();
  if (isName && type->is(TypeKind::Optional))
    return checkParts(&pattern, type->successVariant(), pattern.span, type, binder);
  const Pattern* result = checkPattern(pattern, type, binder);
  if (isName && result->as<typed::AnyPattern>() && !result->type->hasError) {
    Diagnostic& diagnostic = report(pattern.span, Message::AlwaysMatches, *type);
    if (type->isResult())
      diagnostic.help = "write `.Ok(" + pattern.span.text().str() + ")`";
    for (Variable* variable : binder.bound)
      variable->type = types_.error;
  }
  return result;
}

const Pattern* BodyChecker::bindAlways(const ast::Pattern& pattern, const Type* type,
                                       Variable::Kind kind) {
  Binder binder{kind, /*isRefutable=*/false, {}, {}};
  const Pattern* result = checkPattern(pattern, type, binder);
  if (!result->as<typed::AnyPattern>())
    requireCoverage(result, type, pattern.span, Message::MayNotMatch);
  declare(*result);
  return result;
}

void BodyChecker::declare(const Pattern& pattern) {
  for (Variable* variable : pattern.variables()) {
    scopes_.declare(variable);
    if (!checker_.isInSession())
      checker_.usage.declare(*variable);
  }
}

} // namespace sheer
