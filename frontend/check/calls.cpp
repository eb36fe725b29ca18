// Works out what `f(...)` calls: a function, a method, a function value, a constructor or a
// builtin.

#include "frontend/check/body_checker.h"
#include "frontend/check/c_interface.h"

namespace sheer {

using typed::Expr;

Expr* BodyChecker::check(const ast::Call& syntax, Site site) {
  const ast::Node& callee = *syntax.callee;
  if (const auto* variant = callee.as<ast::InferredVariant>())
    return constructVariant(nullptr, variant->name, syntax.arguments, site);

  const auto* member = callee.as<ast::Member>();
  Span name = member ? member->name : callee.span;
  Entity entity = resolveName(callee);
  if (auto* declaration = as<FunctionDecl>(entity))
    return callFunction(*declaration, {}, nullptr, name, syntax.arguments, site);
  if (const auto* builtin = std::get_if<Builtin>(&entity))
    return callBuiltin(*builtin, name, syntax.arguments, site);
  if (const Type* type = checker_.typeNamedBy(entity, name)) {
    if (type->is(TypeKind::Enum))
      return fail(name, Message::EnumNeedsVariant, name.text(), type->variants.front().name);
    if (type->isVector() && syntax.arguments.size() != 1)
      return constructVector(type, name, syntax.arguments, site.span);
    return type->is(TypeKind::Struct) ? constructStruct(type, name, syntax.arguments, site)
                                      : checkConversion(type, name, syntax.arguments, site.span);
  }
  if (member && entity == Entity())
    return callMember(*member, syntax.arguments, site);
  return callValue(check(callee), syntax.arguments, site);
}

Expr* BodyChecker::callMember(const ast::Member& member, Arguments arguments, Site site) {
  const Type* type = checker_.typeNamedBy(resolveName(*member.base), member.base->span);
  if (!type)
    return callMethod(check(*member.base), member.name, arguments, site);
  if (type->hasError)
    return invalid(site.span);
  TypeList inferred;
  llvm::StringRef name = member.name.text();
  if (FunctionDecl* method = checker_.findMethod(type, name, *environment_.module, inferred);
      method && !type->findVariant(name))
    return callFunction(*method, inferred, nullptr, member.name, arguments, site);
  if (isVectorMember(*type, member.name, /*isOnType=*/true))
    return callVectorFunction(type, member.name, arguments, site.span);
  return type->is(TypeKind::Enum) ? constructVariant(type, member.name, arguments, site)
                                  : unknownMember(type, member.name, "function");
}

Expr* BodyChecker::callMethod(Expr* receiver, Span name, Arguments arguments, Site site) {
  const Type* type = receiver->type;
  if (type->hasError)
    return receiver;
  TypeList inferred;
  FunctionDecl* method = checker_.findMethod(type, name.text(), *environment_.module, inferred);
  if (!method && name.text() == "len" && type->hasLength())
    return positional(arguments, name, 0, 0) ? lengthOf(receiver, site.span) : invalid(site.span);
  if (method && method->syntax->hasSelf())
    return callFunction(*method, inferred, receiver, name, arguments, site);
  if (method)
    return fail(name, Message::NotAMethod, name.text(),
                type->record ? type->record->syntax->name.text() : llvm::StringRef(type->name));
  if (isVectorMember(*type, name, /*isOnType=*/false))
    return callVectorMethod(receiver, name, arguments, site);
  checker_.mentionPart(name, *type);
  if (Expr* field = selectField(receiver, name.text(), receiver->span.to(name)))
    return callValue(field, arguments, site);
  return unknownMember(type, name, "method");
}

Expr* BodyChecker::callFunction(FunctionDecl& declaration, TypeList inferred, Expr* receiver,
                                Span name, Arguments arguments, Site site) {
  const Type* type = checker_.signature(declaration);
  checker_.mention(name, &declaration);
  if (declaration.isMain())
    return fail(name, Message::MainNamed);
  if (type->hasError)
    return invalid(site.span);
  inferred.resize(declaration.generics.size());
  size_t skipped = receiver ? 1 : 0;
  Callee callee{
      name,
      type->parameters().drop_front(skipped),
      {type->lentParameters.begin() + static_cast<ptrdiff_t>(skipped), type->lentParameters.end()},
      type->result(),
      declaration.generics,
      std::move(inferred)};

  size_t count = callee.parameters.size();
  auto nodes = positional(arguments, name, count, declaration.syntax->isVariadic ? SIZE_MAX : count,
                          &declaration);
  auto checked =
      nodes ? checkArguments(callee, Nodes(*nodes).take_front(count), site) : std::nullopt;
  if (!checked)
    return invalid(site.span);
  for (const ast::Node* extra : Nodes(*nodes).drop_front(count))
    checked->push_back(checkArgument(*extra, extra->as<ast::Lend>() != nullptr, nullptr));
  for (Expr*& argument : *checked)
    argument = borrow(argument);

  typed::Function* function =
      checker_.instantiate(declaration, callee.inferred, name, receiver ? receiver->type : nullptr);
  if (receiver)
    checked->insert(checked->begin(), passReceiver(receiver, *function));
  typed::Call call{function, nullptr, *checked, name};
  checkCCall(call, checker_.diagnostics);
  return make(site.span, function->result, std::move(call));
}

Expr* BodyChecker::passReceiver(Expr* receiver, const typed::Function& method) {
  if (!method.parameters.front()->isLent())
    return borrow(receiver);
  // `line.words().pop()` is of use for its result; `table.get(k)!.push(x)` would do nothing at all.
  const auto* access = receiver->as<typed::Access>();
  if (method.result->isUnit() ||
      (access && (access->variable || access->isStatic || access->isThroughPointer())))
    return lend(receiver, method.isInLibrary()
                              ? ""
                              : "; or, if `" + method.span.text().str() +
                                    "` changes nothing, give it `self` without the `&`");
  Expr* temporary = make(receiver->span, receiver->type, typed::Access{.value = receiver});
  temporary->as<typed::Access>()->mode = typed::Access::Mode::Lend;
  return temporary;
}

Expr* BodyChecker::callValue(Expr* callee, Arguments arguments, Site site) {
  const Type* type = callee->type;
  if (!type->is(TypeKind::Function))
    return type->hasError ? callee : fail(callee->span, Message::NotCallable, *type);
  Callee signature{callee->span, type->parameters(), type->lentParameters, type->result(), {}, {}};
  size_t count = signature.parameters.size();
  auto nodes = positional(arguments, callee->span, count, count);
  auto checked = nodes ? checkArguments(signature, *nodes, site) : std::nullopt;
  if (!checked)
    return invalid(site.span);
  for (Expr*& argument : *checked)
    argument = borrow(argument);
  return make(site.span, type->result(),
              typed::Call{nullptr, borrow(callee), *checked, callee->span});
}

Expr* BodyChecker::callCore(llvm::StringRef module, llvm::StringRef name,
                            const TypeList& typeArguments, typed::Exprs arguments, Span nameSpan,
                            Span span) {
  typed::Function* function = checker_.coreFunction(module, name, typeArguments, nameSpan);
  return make(span, function->result,
              typed::Call{function, nullptr, std::move(arguments), nameSpan});
}

} // namespace sheer
