#include "frontend/syntax/ast.h"

#include <llvm/ADT/STLExtras.h>

namespace sheer::ast {

std::vector<Name> namesIn(const Pattern& pattern) {
  if (pattern.as<NamePattern>() && pattern.span.text() != "_")
    return {pattern.span};
  std::vector<const Pattern*> parts;
  if (const auto* some = pattern.as<SomePattern>())
    parts = {some->value};
  else if (const auto* tuple = pattern.as<TuplePattern>())
    parts = tuple->parts;
  else if (const auto* variant = pattern.as<VariantPattern>())
    parts = variant->payload;
  else if (const auto* choice = pattern.as<ChoicePattern>())
    parts = choice->choices;
  std::vector<Name> names;
  for (const Pattern* part : parts)
    llvm::append_range(names, namesIn(*part));
  return names;
}

} // namespace sheer::ast
