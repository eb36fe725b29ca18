// Checks arguments against parameters, and infers type arguments from them on the way.

#include "frontend/check/body_checker.h"

#include <llvm/ADT/StringExtras.h>

namespace sheer {

using typed::Expr;

namespace {

/// Like `unify`, but a `T` serves as a `?T`.
void learnFromArgument(const Type* parameter, const Type* argument, TypeList& inferred) {
  while (parameter->is(TypeKind::Optional) && !argument->is(TypeKind::Optional))
    parameter = parameter->element();
  unify(parameter, argument, inferred);
}

/// `known`, with its gaps filled from `hinted`.
TypeList completedWith(TypeList known, const TypeList& hinted) {
  for (auto [type, hint] : llvm::zip_equal(known, hinted))
    type = type ? type : hint;
  return known;
}

/// Reports it, if just two arguments do not fit, and each would in the place of the other.
bool reportIfSwapped(const typed::Exprs& arguments, const TypeList& wanted,
                     Diagnostics& diagnostics) {
  std::vector<std::pair<const Expr*, const Type*>> misfits;
  for (auto [argument, type] : llvm::zip_equal(arguments, wanted))
    if (!serves(argument->type, type))
      misfits.emplace_back(argument, type);
  if (misfits.size() != 2)
    return false;
  auto [first, firstWanted] = misfits.front();
  auto [second, secondWanted] = misfits.back();
  if (!serves(first->type, secondWanted) || !serves(second->type, firstWanted))
    return false;
  diagnostics.report(first->span, Message::Mismatch, *firstWanted, *first->type)
      .label(second->span, "this would fit there")
      .help = "swap the two arguments";
  return true;
}

std::string adviceOnCalling(const FunctionDecl& declaration) {
  const ast::Function& syntax = *declaration.syntax;
  std::string advice = declaration.module->isLibrary() ? adviceOnArguments(syntax.name.text()) : "";
  if (!advice.empty())
    return advice;
  auto parameters = llvm::map_range(
      llvm::drop_begin(syntax.parameters, syntax.hasSelf() ? 1 : 0),
      [](const ast::Function::Parameter& next) { return next.name.to(next.type->span).text(); });
  return "it is declared as `" + syntax.name.text().str() + "(" + llvm::join(parameters, ", ") +
         ")`";
}

} // namespace

std::optional<std::vector<const ast::Node*>> BodyChecker::positional(Arguments arguments, Span name,
                                                                     size_t fewest, size_t most,
                                                                     const FunctionDecl* declared) {
  std::vector<const ast::Node*> nodes;
  for (const auto& [label, value] : arguments) {
    if (label)
      report(*label, Message::MisplacedLabel);
    nodes.push_back(value);
  }
  if (nodes.size() >= fewest && nodes.size() <= most)
    return nodes;
  std::string bound = fewest == most ? "" : nodes.size() < fewest ? "at least " : "at most ";
  report(name, Message::WrongCount, name.text(),
         bound + counted(nodes.size() < fewest ? fewest : most, "argument"), nodes.size())
      .help = declared ? adviceOnCalling(*declared) : "";
  return std::nullopt;
}

/// Type arguments come from the arguments. What the context expects of the result only guides
/// those, as in `let x: u8 = max(1, 2)`, and fills the gaps, as in `let s: Set[int] = Set.new()`.
std::optional<typed::Exprs> BodyChecker::checkArguments(Callee& callee, Nodes nodes, Site site) {
  TypeList hinted(callee.inferred.size());
  // Where a `?T` is expected a `T` will do, but not as the type of a `none` that may be given back.
  bool isOptional = callee.result->is(TypeKind::Optional);
  for (auto [node, parameter] : llvm::zip_equal(nodes, callee.parameters))
    isOptional |= node->as<ast::NoneLiteral>() && parameter == callee.result;
  const Type* expected = isOptional ? site.hint : withoutOptionals(site.hint);
  if (expected)
    unify(callee.result, expected, hinted);

  typed::Exprs checked(nodes.size());
  for (size_t index : byFirmness(nodes)) {
    const Type* parameter = callee.parameters[index];
    const Type* hint =
        checker_.substitute(parameter, completedWith(callee.inferred, hinted), callee.name);
    checked[index] = checkArgument(*nodes[index], callee.lent[index], hint);
    const Type* type = checked[index]->type;
    learnFromArgument(parameter, isKnown(hint) && serves(type, hint) ? hint : type,
                      callee.inferred);
  }
  if (llvm::any_of(checked, [](const Expr* argument) { return argument->type->hasError; }))
    return std::nullopt;

  callee.inferred = completedWith(callee.inferred, hinted);
  if (site.hint && site.hint->hasError && llvm::is_contained(callee.inferred, nullptr))
    return std::nullopt;
  TypeList wanted;
  for (const Type* parameter : callee.parameters)
    wanted.push_back(checker_.substitute(parameter, callee.inferred, callee.name));
  if (reportIfSwapped(checked, wanted, checker_.diagnostics))
    return std::nullopt;
  for (auto [argument, type] : llvm::zip_equal(checked, wanted)) {
    if (type->isOpen && argument->type->isNever())
      continue;
    bool isExact = argument->isLent() && argument->type != type;
    argument = isExact ? fail(argument->span, Message::Mismatch, *type, *argument->type)
                       : coerce(argument, type);
    if (argument->type->hasError && type->isOpen)
      return std::nullopt;
  }
  return requireInferred(callee) ? std::optional(checked) : std::nullopt;
}

Expr* BodyChecker::checkArgument(const ast::Node& node, bool isLent, const Type* hint) {
  if (!isLent)
    return check(node, hint);
  const auto* lent = node.as<ast::Lend>();
  Expr* place = lend(check(lent ? *lent->place : node),
                     "; or, if the function only reads it, give its parameter no `&`");
  return lent || place->type->hasError ? place
                                       : fail(node.span, Message::MissingLend, node.span.text());
}

bool BodyChecker::requireInferred(const Callee& callee) {
  const auto* gap =
      llvm::find_if(callee.inferred, [](const Type* type) { return !type || type->hasError; });
  if (gap != callee.inferred.end() && !*gap)
    report(callee.name, Message::CannotInfer, *callee.generics[gap - callee.inferred.begin()],
           callee.name.text());
  return gap == callee.inferred.end();
}

} // namespace sheer
