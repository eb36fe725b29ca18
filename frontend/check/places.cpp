// Places: the parts of values, and whether they may be changed.

#include "frontend/check/body_checker.h"

namespace sheer {

using typed::Access;
using typed::Expr;
using typed::Step;
using typed::Variable;

namespace {

/// The part of the constant `data` that `step` leads to, or null if that is not known yet.
Expr* constantPart(Expr& data, const Step& step) {
  const llvm::APSInt* index = step.kind == Step::Kind::Index ? step.operand->integer() : nullptr;
  if (step.kind != Step::Kind::Field && (!index || index->isNegative()))
    return nullptr;
  uint64_t position = index ? index->getZExtValue() : step.field;
  if (auto* repeat = data.as<typed::Repeat>())
    return index && position < repeat->count->integer()->getZExtValue() ? repeat->value : nullptr;
  auto* construct = data.as<typed::Construct>();
  return construct && position < construct->parts.size() ? construct->parts[position] : nullptr;
}

} // namespace

/// A byte or a slice of a constant string, or null if the positions are not known to be in range.
Expr* BodyChecker::partOfText(const std::string& text, const Step& step) {
  auto position = [](const Expr* bound, uint64_t absent) {
    bool isKnown = bound && bound->integer() && !bound->integer()->isNegative();
    return !bound    ? absent
           : isKnown ? bound->integer()->getLimitedValue(INT64_MAX)
                     : uint64_t{INT64_MAX};
  };
  uint64_t from = position(step.operand, 0);
  uint64_t to = position(step.end, text.size()) + (step.isInclusive ? 1 : 0);
  if (step.kind == Step::Kind::Index && from < text.size())
    return makeInteger(step.span, types_.u8, text[from]);
  if (step.kind == Step::Kind::Slice && from <= to && to <= text.size())
    return makeText(step.span, text.substr(from, to - from));
  return nullptr;
}

Expr* BodyChecker::asPlace(Expr* value) {
  if (value->as<Access>())
    return value;
  return make(value->span, value->type, Access{.value = value, .isStatic = value->isStatic()});
}

Expr* BodyChecker::addStep(Expr* base, Step step, Span span) {
  for (const Expr* operand : {step.operand, step.end})
    if (operand && operand->type->hasError)
      return invalid(span);
  step.container = base->type;
  // A pointer is read like any other value; the place that it leads to starts afresh.
  Expr* place = step.kind == Step::Kind::Dereference ? make(span, step.type, Access{.value = base})
                                                     : asPlace(base);
  if (Expr* data = place->wholeData())
    if (Expr* part = data->text() ? partOfText(*data->text(), step) : constantPart(*data, step))
      return useConstantData(part, span);
  Access& access = *place->as<Access>();
  access.steps.push_back(step);
  place->span = span;
  place->type = step.type;
  return place;
}

Expr* BodyChecker::selectField(Expr* base, unsigned index, Span span) {
  return addStep(base, {Step::Kind::Field, span, base->type, base->type->fields[index].type, index},
                 span);
}

Expr* BodyChecker::selectField(Expr* base, llvm::StringRef name, Span span) {
  const Type* type = base->type;
  if (!type->is(TypeKind::Struct) && !type->is(TypeKind::Tuple) &&
      !environment_.module->isLibrary())
    return nullptr;
  std::optional<unsigned> index = type->findField(name);
  return index ? selectField(base, *index, span) : nullptr;
}

Expr* BodyChecker::selectEntry(Expr* map, Expr* key, Span brackets, Span span) {
  const Type* type = map->type;
  return addStep(
      map,
      {.kind = Step::Kind::Entry,
       .span = brackets,
       .type = type->value(),
       .operand = borrow(key),
       .lookup = checker_.coreFunction("map", "entry_to_read", type->arguments, brackets)},
      span);
}

Expr* BodyChecker::cannotIndex(Expr* base, Span brackets, llvm::StringRef how) {
  const Type& type = *base->type;
  if (!type.hasError)
    report(brackets, Message::CannotIndex, type, how).help =
        type.is(TypeKind::Tuple) && !type.isUnit() ? "the parts of a tuple are `.0`, `.1` and so on"
                                                   : adviceOnUse(type);
  return invalid(brackets);
}

Expr* BodyChecker::check(const ast::Index& syntax, Site site) {
  if (const Type* named = checker_.typeNamedBy(peek(*syntax.base), site.span);
      named && named->isOpen)
    return fail(syntax.brackets, Message::ExplicitTypeArguments, syntax.base->span.text());
  Expr* base = check(*syntax.base);
  const Type* type = base->type;
  if (type->is(TypeKind::Map))
    return selectEntry(base, checkAs(*syntax.index, type->key()), syntax.brackets, site.span);
  if (!type->hasLength() && !type->is(TypeKind::Pointer) && !type->isVector())
    return cannotIndex(base, syntax.brackets, "indexed");
  Expr* index =
      type->is(TypeKind::Pointer) ? checkInteger(*syntax.index) : checkPosition(*syntax.index);
  return addStep(base,
                 {.kind = type->is(TypeKind::Pointer) ? Step::Kind::Dereference : Step::Kind::Index,
                  .span = syntax.brackets,
                  .type = type->is(TypeKind::Str) ? types_.u8 : type->element(),
                  .operand = index},
                 site.span);
}

Expr* BodyChecker::check(const ast::Slice& syntax, Site site) {
  Expr* base = check(*syntax.base);
  const Type* type = base->type;
  if (!type->hasLength())
    return cannotIndex(base, syntax.brackets, "sliced");
  return addStep(base,
                 {.kind = Step::Kind::Slice,
                  .span = syntax.brackets,
                  .type = type->isArray() ? types_.array(type->element()) : type,
                  .operand = syntax.from ? checkPosition(*syntax.from) : nullptr,
                  .end = syntax.to ? checkPosition(*syntax.to) : nullptr,
                  .isInclusive = syntax.isInclusive},
                 site.span);
}

Expr* BodyChecker::check(const ast::Unwrap& syntax, Site site) {
  Expr* base = check(*syntax.base);
  if (!requireWrapper(*base, "!"))
    return invalid(site.span);
  return addStep(base,
                 {.kind = Step::Kind::Payload,
                  .span = site.span.slice(site.span.text().size() - 1, 1),
                  .type = base->type->element(),
                  .variant = base->type->successVariant()},
                 site.span);
}

Expr* BodyChecker::borrow(Expr* expr) {
  if (expr->type->isScalar())
    return expr;
  if (expr->as<typed::Construct>() && expr->isStatic())
    expr = asPlace(expr);
  if (auto* access = expr->as<Access>(); access && access->mode == Access::Mode::Copy)
    access->mode = Access::Mode::Borrow;
  return expr;
}

Expr* BodyChecker::lend(Expr* place, const llvm::Twine& wayOut) {
  size_t errorsBefore = checker_.diagnostics.count();
  place = makeWritable(place, /*overwrites=*/false);
  for (Diagnostic& refusal : checker_.diagnostics.since(errorsBefore))
    refusal.help += wayOut.str();
  if (auto* access = place->as<Access>()) {
    if (access->isLane())
      return fail(place->span, Message::CannotLendLane);
    access->mode = Access::Mode::Lend;
    for (Step& step : access->steps)
      step.isUnshared = true;
    if (access->variable)
      access->variable->needsAddress = true;
  }
  return place;
}

/// With `overwrites`, the old value does not matter, so an absent entry needs no zero value.
Expr* BodyChecker::makeWritable(Expr* place, bool overwrites) {
  auto* access = place->as<Access>();
  if (place->type->hasError)
    return place;
  if (!access)
    return fail(place->span, Message::NotAPlace);
  if (!checkMutable(*access, place->span))
    return invalid(place->span);

  access->mode = Access::Mode::Write;
  for (Step& step : access->steps) {
    bool isOverwritten = overwrites && &step == &access->steps.back();
    if (step.kind == Step::Kind::Entry)
      step.lookup =
          checker_.coreFunction("map", isOverwritten ? "entry_to_overwrite" : "entry_to_change",
                                step.container->arguments, step.span);
  }
  return place;
}

bool BodyChecker::checkMutable(const Access& access, Span span) {
  for (const Step& step : access.steps) {
    if (step.kind == Step::Kind::Slice)
      report(span, Message::CannotChangeSlice);
    else if (step.kind == Step::Kind::Index && step.container->is(TypeKind::Str))
      report(span, Message::CannotChangeByte);
    else
      continue;
    return false;
  }
  const Variable* variable = access.variable;
  if (!variable) {
    if (access.isThroughPointer())
      return true;
    report(span, Message::NotAPlace);
    return false;
  }

  auto refuse = [&](const char* origin, std::string help) {
    Diagnostic& refusal = report(span, Message::CannotChange, variable->name);
    refusal.label(variable->span, origin).help = std::move(help);
    refusal.culprit = variable;
    return false;
  };
  switch (variable->kind) {
  case Variable::Kind::Var:
  case Variable::Kind::Lent: return true;
  case Variable::Kind::Let: return refuse("declared with `let` here", "declare it with `var`");
  case Variable::Kind::Capture:
    return refuse("the lambda has a read-only copy of this", "pass it as a `&` parameter");
  case Variable::Kind::Counter: return refuse("the loop sets it", "copy it into a `var`");
  case Variable::Kind::Binding:
    return refuse("bound here",
                  "lend the subject with `&` to change it, or copy this into a `var`");
  case Variable::Kind::Parameter:
    return refuse("it is a parameter",
                  variable->name == "self"
                      ? "declare it as `&self`"
                      : "declare its type as `&" + variable->type->name +
                            "` to change the caller's value, or copy it into a `var`");
  }
  return false;
}

Expr* BodyChecker::checkSubject(const ast::Node& node) {
  const auto* lent = node.as<ast::Lend>();
  return lent ? lend(check(*lent->place), "; or, to only read it, remove the `&`")
              : borrow(check(node));
}

} // namespace sheer
