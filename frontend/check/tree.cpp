#include "frontend/check/tree.h"

namespace sheer::typed {

std::vector<Variable*> Pattern::variables() const {
  std::vector<Variable*> result;
  if (const auto* any = as<AnyPattern>(); any && any->variable)
    result.push_back(any->variable);
  if (const auto* choice = as<ChoicePattern>())
    return choice->choices.front()->variables();
  if (const auto* whole = as<PartsPattern>())
    for (const Pattern* part : whole->parts)
      llvm::append_range(result, part->variables());
  return result;
}

const llvm::APSInt* Expr::integer() const {
  const auto* constant = as<Constant>();
  return constant ? std::get_if<llvm::APSInt>(&constant->value) : nullptr;
}

const std::string* Expr::text() const {
  const auto* constant = as<Constant>();
  return constant ? std::get_if<std::string>(&constant->value) : nullptr;
}

Expr* Expr::wholeData() const {
  const auto* access = as<Access>();
  return access && access->isStatic && access->steps.empty() ? access->value : nullptr;
}

bool Expr::isStatic() const {
  if (const auto* construct = as<Construct>())
    return (!type->hasVariants() || construct->parts.empty()) &&
           llvm::all_of(construct->parts, [](const Expr* part) { return part->isStatic(); });
  return as<Constant>() || as<Blank>();
}

} // namespace sheer::typed
