// The statements that stand outside any function: those of a file, or of one input of the REPL.

#include "frontend/check/body_checker.h"

namespace sheer {

using typed::Expr;
using typed::Intrinsic;

std::vector<std::vector<const typed::Variable*>> BodyChecker::checkTopLevel(Nodes statements) {
  typed::Exprs checked;
  std::vector<std::vector<const Variable*>> named;
  for (const ast::Node* statement : statements) {
    checked.push_back(checkStatement(*statement));
    named.push_back(std::exchange(namedByStatement_, {}));
    if (const auto* let = checked.back()->as<typed::Let>(); let && !reuseVariable(*checked.back()))
      addTopLevelVariables(*let->pattern, statement->as<ast::Let>()->isPublic);
  }
  warnOfUnreachable(statements, checked);
  function().body = makeBlock(function().span, std::move(checked));
  return named;
}

void BodyChecker::addTopLevelVariables(const typed::Pattern& pattern, bool isPublic) {
  Module& module = *environment_.module;
  for (Variable* variable : pattern.variables()) {
    checker_.journal.remember(module.variables, variable->name);
    std::vector<Variable*>& sameName = module.variables[variable->name];
    bool hidesGlobal = !sameName.empty() && sameName.back()->isGlobal;
    sameName.push_back(variable);
    if (isPublic)
      checker_.usage.forget(*variable);
    // A later input may name it.
    if (checker_.isInSession())
      checker_.addGlobal(*variable);
    if (isPublic || (hidesGlobal && !checker_.isInSession()))
      checker_.makeGlobal(*variable, module, variable->span);
    if (isPublic && !hidesGlobal && !module.name.empty())
      checker_.addMember(module, variable->span, variable, /*isPublic=*/true);
  }
}

/// At the REPL, declaring a variable again with the same type assigns to it. So `let x = f();`
/// works even though `f` reads `x`.
bool BodyChecker::reuseVariable(Expr& statement) {
  typed::Let let = *statement.as<typed::Let>();
  const auto* name = let.pattern->as<typed::AnyPattern>();
  if (!checker_.isInSession() || !name || !name->variable || let.otherwise)
    return false;
  std::vector<Variable*> sameName = environment_.module->variables.lookup(name->variable->name);
  if (sameName.empty() || sameName.back()->type != name->variable->type)
    return false;

  Variable* old = sameName.back();
  checker_.journal.set(old->kind, name->variable->kind);
  checker_.journal.set(old->span, name->variable->span);
  scopes_.declare(old);
  if (auto* source = let.subject->as<typed::Access>())
    source->mode = typed::Access::Mode::Copy;
  Expr* target = makeAccess(old, old->span);
  target->as<typed::Access>()->mode = typed::Access::Mode::Write;
  statement.kind = typed::Assign{{}, old->span, target, let.subject};
  return true;
}

const Type* BodyChecker::addResult(const ast::Node& node, bool returnsIt) {
  Expr* value = check(node, naturalHint(node));
  const Type* type = value->type;
  if (returnsIt) {
    function().name = "expression";
    function().result = type;
    value = make(node.span, types_.never, typed::Return{value});
  } else if (!type->isUnit() && !type->isNever()) {
    typed::Format line{typed::Format::Sink::Output,
                       types_.str,
                       {{"", borrow(value), {}, /*isQuoted=*/true}, {"\n"}}};
    value = make(node.span, types_.unit, std::move(line));
  }
  function().body->as<typed::Block>()->statements.push_back(value);
  return type;
}

Expr* BodyChecker::returnFromTopLevel(const ast::Return& syntax, Span span) {
  if (syntax.value)
    return fail(syntax.value->span, Message::ReturnAtTopLevel);
  // An input that stops half-way has to be taken back: its later variables have no values.
  return make(
      span, types_.never,
      checker_.isInSession()
          ? Intrinsic{Intrinsic::Kind::Fail, {makeText(span, "`return` gave this input up")}}
          : Intrinsic{Intrinsic::Kind::Exit, {makeInteger(span, types_.i64, 0)}});
}

} // namespace sheer
