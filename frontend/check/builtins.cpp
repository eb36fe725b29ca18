// The functions that the compiler provides because Sheer code cannot.

#include "frontend/check/body_checker.h"

namespace sheer {

using typed::Expr;
using typed::Intrinsic;

Expr* BodyChecker::callBuiltin(Builtin builtin, Span name, Arguments arguments, Site site) {
  bool isPrint = builtin <= Builtin::Eprintln;
  size_t fewest = isPrint || builtin == Builtin::Blank ? 0 : 1;
  auto nodes = positional(arguments, name, fewest,
                          isPrint                                                    ? SIZE_MAX
                          : builtin == Builtin::Assert || builtin == Builtin::Rotate ? 2
                                                                                     : 1);
  if (!nodes)
    return invalid(site.span);
  if (isPrint)
    return checkPrint(builtin, *nodes, site.span);

  auto text = [&](const ast::Node* node) { return borrow(checkAs(*node, types_.str)); };
  switch (builtin) {
  case Builtin::Assert: {
    Intrinsic assertion{Intrinsic::Kind::Assert, {checkAs(*nodes->front(), types_.boolean)}};
    if (nodes->size() == 2)
      assertion.operands.push_back(text(nodes->back()));
    return make(site.span, types_.unit, std::move(assertion));
  }
  case Builtin::Panic:
    return make(site.span, types_.never, Intrinsic{Intrinsic::Kind::Panic, {text(nodes->front())}});
  case Builtin::Exit:
    return make(site.span, types_.never,
                Intrinsic{Intrinsic::Kind::Exit, {checkAs(*nodes->front(), types_.i64)}});
  default: return callLibraryBuiltin(builtin, *nodes, site);
  }
}

/// Only the library can name these, and it is trusted to use them as stdlib/README.md says.
Expr* BodyChecker::callLibraryBuiltin(Builtin builtin, Nodes nodes, Site site) {
  if (builtin == Builtin::Blank)
    return make(site.span, site.hint, typed::Blank{});
  if (builtin == Builtin::ZeroValue) {
    Expr* zero = zeroValue(site.hint, site.span);
    Intrinsic trap{Intrinsic::Kind::Panic, {borrow(check(*nodes.front()))}};
    return zero ? zero : make(site.span, types_.never, std::move(trap));
  }

  Expr* operand = check(*nodes.front());
  auto intrinsic = [&](Intrinsic::Kind kind, const Type* type) {
    return operand->type->hasError ? operand
                                   : make(site.span, type, Intrinsic{kind, {borrow(operand)}});
  };
  switch (builtin) {
  case Builtin::Elements:
    return intrinsic(Intrinsic::Kind::Elements, types_.pointer(operand->type->element()));
  case Builtin::AddressOf:
    operand->as<typed::Access>()->mode = typed::Access::Mode::Borrow;
    return intrinsic(Intrinsic::Kind::AddressOf, types_.pointer(operand->type));
  case Builtin::SizeOf: return intrinsic(Intrinsic::Kind::SizeOf, types_.i64);
  case Builtin::Take: return intrinsic(Intrinsic::Kind::Take, operand->type);
  case Builtin::Hash:
    checker_.prepareComparison(operand->type, site.span);
    return intrinsic(Intrinsic::Kind::Hash, types_.u64);
  case Builtin::CountOnes: return intrinsic(Intrinsic::Kind::CountOnes, operand->type);
  case Builtin::LeadingZeros: return intrinsic(Intrinsic::Kind::LeadingZeros, operand->type);
  case Builtin::TrailingZeros: return intrinsic(Intrinsic::Kind::TrailingZeros, operand->type);
  case Builtin::Rotate:
    return make(site.span, operand->type,
                Intrinsic{Intrinsic::Kind::Rotate, {operand, check(*nodes.back())}});
  case Builtin::Reinterpret: return intrinsic(Intrinsic::Kind::Reinterpret, site.hint);
  default: return toText(operand, site.span, /*isQuoted=*/true);
  }
}

Expr* BodyChecker::lengthOf(Expr* value, Span span) {
  if (const std::string* text = value->text())
    return makeInteger(span, types_.i64, text->size());
  value = borrow(value);
  if (const Expr* data = value->wholeData()) {
    if (const auto* list = data->as<typed::Construct>())
      return makeInteger(span, types_.i64, list->parts.size());
    if (const auto* repeat = data->as<typed::Repeat>())
      return makeInteger(span, types_.i64, repeat->count->integer()->getZExtValue());
  }
  return make(span, types_.i64, Intrinsic{Intrinsic::Kind::Length, {value}});
}

} // namespace sheer
