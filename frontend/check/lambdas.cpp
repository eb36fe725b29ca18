// Function values: lambdas, and named functions that are not called on the spot.

#include "frontend/check/body_checker.h"
#include "frontend/check/c_interface.h"

namespace sheer {

using typed::Expr;
using typed::Function;
using typed::Variable;

Expr* BodyChecker::check(const ast::Lambda& syntax, Site site) {
  const Type* hint = hintOfKind(site.hint, TypeKind::Function);
  if (hint && hint->parameters().size() != syntax.parameters.size())
    return fail(site.span, Message::LambdaArity, counted(hint->parameters().size(), "parameter"),
                syntax.parameters.size());

  Function* lambda =
      checker_.makeFunction(Function::Kind::Lambda, function().name + ".lambda", site.span);
  const Type* resultHint = hint ? hint->result() : nullptr;
  lambda->result = syntax.result         ? checker_.resolve(*syntax.result, environment_)
                   : isKnown(resultHint) ? resultHint
                                         : nullptr;
  frames_.push_back({.function = lambda, .resultHint = resultHint});
  {
    auto scope = scopes_.open();
    typed::Exprs statements;
    declareLambdaParameters(syntax, hint, statements);
    statements.push_back(syntax.body->as<ast::Block>()
                             ? check(*syntax.body)
                             : makeReturn(syntax.body, syntax.body->span));
    lambda->result = lambda->result ? lambda->result : types_.unit;
    lambda->body = makeBlock(syntax.body->span, std::move(statements));
    requireReturn(*lambda->body);
  }

  typed::Exprs captures;
  for (Variable* variable : frames_.back().captured)
    captures.push_back(makeAccess(variable, site.span));
  frames_.pop_back();
  return makeClosure(lambda, std::move(captures), site.span);
}

/// A parameter with a tuple pattern is taken apart by a `let` in `prologue`.
void BodyChecker::declareLambdaParameters(const ast::Lambda& syntax, const Type* hint,
                                          typed::Exprs& prologue) {
  std::vector<Span> names;
  for (auto [index, parameter] : llvm::enumerate(syntax.parameters)) {
    Span span = parameter.pattern->span;
    const Type* type = parameter.type ? checker_.resolve(*parameter.type, environment_)
                       : hint         ? hint->parameters()[index]
                                      : nullptr;
    if (!isKnown(type))
      type = fail(span, Message::ParameterNeedsType, span.text())->type;
    bool isLent = parameter.type ? parameter.isLent : hint && hint->lentParameters[index];
    bool isName = parameter.pattern->as<ast::NamePattern>();
    Variable* variable = makeVariable(isName ? span.text() : "", span, type,
                                      isLent ? Variable::Kind::Lent : Variable::Kind::Parameter);
    function().parameters.push_back(variable);
    if (isName) {
      names.push_back(span);
      scopes_.declare(variable);
      checker_.mention(span, variable);
      continue;
    }
    Expr* whole = makeAccess(variable, span);
    typed::Let parts{bindAlways(*parameter.pattern, type, Variable::Kind::Binding), borrow(whole)};
    prologue.push_back(make(span, types_.unit, parts));
  }
  reportRepeats(names, checker_.diagnostics);
}

Expr* BodyChecker::useFunction(FunctionDecl& declaration, TypeList inferred, Site site) {
  const Type* type = checker_.signature(declaration);
  if (declaration.isMain())
    return fail(site.span, Message::MainNamed);
  if (declaration.syntax->isVariadic)
    return fail(site.span, Message::NotAValue, site.span.text(),
                "variadic, and can only be called");
  inferred.resize(declaration.generics.size());
  if (const Type* hint = hintOfKind(site.hint, TypeKind::Function))
    unify(type, hint, inferred);
  if (type->hasError || !requireInferred({site.span, {}, {}, type, declaration.generics, inferred}))
    return invalid(site.span);

  // A function value is called in one way whatever it holds, so a lambda stands in front.
  Function* named = checker_.instantiate(declaration, inferred, site.span);
  Function* lambda =
      checker_.makeFunction(Function::Kind::Lambda, named->name + ".value", site.span);
  typed::Call call{named, nullptr, {}, site.span};
  for (const Variable* parameter : named->parameters) {
    lambda->parameters.push_back(checker_.makeVariable(
        {parameter->name, site.span, parameter->type, parameter->kind, lambda}));
    Expr* argument = makeAccess(lambda->parameters.back(), site.span);
    call.arguments.push_back(parameter->isLent() ? lend(argument) : borrow(argument));
  }
  checkCCall(call, checker_.diagnostics);
  lambda->result = named->result;
  lambda->body = make(site.span, types_.never, typed::Return{make(site.span, named->result, call)});
  return makeClosure(lambda, {}, site.span);
}

Expr* BodyChecker::makeClosure(Function* function, typed::Exprs captures, Span span) {
  TypeList parameters;
  std::vector<bool> lent;
  for (const Variable* parameter : function->parameters) {
    parameters.push_back(parameter->type);
    lent.push_back(parameter->isLent());
  }
  function->valueType = types_.function(parameters, lent, function->result);
  return make(span, function->valueType, typed::Closure{function, std::move(captures)});
}

} // namespace sheer
