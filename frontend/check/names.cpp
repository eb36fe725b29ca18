// Names as values: variables, constants, functions, and members of modules and types.

#include "frontend/check/body_checker.h"

namespace sheer {

using typed::Expr;
using typed::Variable;

Variable* BodyChecker::findLocal(llvm::StringRef name) const {
  if (Variable* local = environment_.locals->find(name))
    return local;
  // To top-level code, the variables of earlier inputs are as local as its own.
  bool isAtTopLevel =
      frames_.front().function->is(typed::Function::Kind::TopLevel) && !isOutsideFunction_;
  auto earlier = environment_.module->variables.find(name);
  return isAtTopLevel && earlier != environment_.module->variables.end() ? earlier->second.back()
                                                                         : nullptr;
}

Entity BodyChecker::peek(const ast::Node& node) {
  if (node.as<ast::Identifier>()) {
    Variable* local = findLocal(node.span.text());
    return local ? local : checker_.lookup(node.span.text(), environment_);
  }
  const auto* member = node.as<ast::Member>();
  Module* module =
      member && member->base->as<ast::Identifier>() ? as<Module>(peek(*member->base)) : nullptr;
  return module ? module->members.lookup(member->name.text()).entity : Entity();
}

Entity BodyChecker::resolveName(const ast::Node& node) {
  if (const auto* member = node.as<ast::Member>(); member && member->base->as<ast::Identifier>())
    if (auto* module = as<Module>(peek(*member->base))) {
      checker_.mention(member->base->span, module);
      return checker_.lookupMember(*module, member->name);
    }
  Entity entity = peek(node);
  checker_.mention(node.span, entity);
  if (entity != Entity() || !node.as<ast::Identifier>())
    return entity;
  reportUnknown(node.span);
  return types_.error;
}

Diagnostic& BodyChecker::reportUnknown(Span name) {
  Diagnostic& unknown = checker_.reportUnknownName(name, environment_, scopes_.names());
  bool isCalled = name.after().slice(0, 1).text() == "(";
  if (const Variable* self = findLocal("self");
      self && self->type->record &&
      llvm::is_contained(checker_.memberNames(self->type, *environment_.module), name.text()))
    unknown.help = "write `self." + name.text().str() + (isCalled ? "(...)`" : "`");
  else if (scopes_.hasEnded(name.text()))
    unknown.help = "a variable ends with its block: declare it before that block, with `var`";
  // One declaration may cure every use in this function.
  if (!unknown.culprit)
    unknown.culprit = frames_.front().function;
  return unknown;
}

Expr* BodyChecker::check(const ast::Identifier& syntax, Site site) {
  return useEntity(resolveName({{site.span, syntax}}), site);
}

Expr* BodyChecker::check(const ast::Member& syntax, Site site) {
  if (Entity entity = resolveName({{site.span, syntax}}); entity != Entity())
    return useEntity(entity, site);
  if (const Type* type = checker_.typeNamedBy(resolveName(*syntax.base), syntax.base->span))
    return useMemberOfType(type, syntax.name, site);

  Expr* base = check(*syntax.base);
  checker_.mentionPart(syntax.name, *base->type);
  if (Expr* field = selectField(base, syntax.name.text(), site.span))
    return field;
  TypeList inferred;
  if (checker_.findMethod(base->type, syntax.name.text(), *environment_.module, inferred) ||
      (syntax.name.text() == "len" && base->type->hasLength()) ||
      isVectorMember(*base->type, syntax.name, /*isOnType=*/false))
    return fail(syntax.name, Message::MethodNotCalled, syntax.name.text());
  return unknownMember(base->type, syntax.name, "field");
}

Expr* BodyChecker::check(const ast::InferredVariant& syntax, Site site) {
  return constructVariant(nullptr, syntax.name, std::nullopt, site);
}

Expr* BodyChecker::useEntity(const Entity& entity, Site site) {
  if (auto* variable = as<Variable>(entity))
    return useVariable(variable, site.span);
  if (auto* constant = as<ConstDecl>(entity))
    return useConstant(*constant, site);
  if (auto* named = as<FunctionDecl>(entity))
    return useFunction(*named, {}, site);
  if (as<const Type>(entity) == types_.error)
    return invalid(site.span);
  bool isBuiltin = std::holds_alternative<Builtin>(entity);
  Diagnostic& wrong = report(site.span, Message::NotAValue, site.span.text(),
                             as<Module>(entity) ? "a module"
                             : isBuiltin        ? "built in, and can only be called"
                                                : "a type");
  if (site.span.after().slice(0, 1).text() == "!")
    wrong.help = "Sheer has no macros: write `println(f\"x = {x}\");`";
  return invalid(site.span);
}

Expr* BodyChecker::useVariable(Variable* variable, Span span) {
  checker_.usage.use(*variable, span);
  bool isLocal = findLocal(variable->name) == variable;
  if (!isLocal)
    checker_.makeGlobal(*variable, *environment_.module, span);
  else if (variable->owner->is(typed::Function::Kind::TopLevel))
    namedByStatement_.push_back(variable);
  Expr* use = makeAccess(isLocal ? capture(variable, frames_.size() - 1) : variable, span);
  if (checker_.observer)
    checker_.observer->onVariable(*variable, *use, function());
  return use;
}

/// `variable` as the function at `frames_[frame]` sees it. Each lambda on the way captures a copy.
Variable* BodyChecker::capture(Variable* variable, size_t frame) {
  Frame& lambda = frames_[frame];
  if (frame == 0 || variable->owner == lambda.function)
    return variable;
  Variable* outer = capture(variable, frame - 1);
  size_t index = llvm::find(lambda.captured, outer) - lambda.captured.begin();
  if (index == lambda.captured.size()) {
    lambda.captured.push_back(outer);
    lambda.function->captures.push_back(checker_.makeVariable(
        {outer->name, outer->span, outer->type, Variable::Kind::Capture, lambda.function}));
  }
  return lambda.function->captures[index];
}

/// `int.MAX`, `Shape.Dot`, or a method as a function value.
Expr* BodyChecker::useMemberOfType(const Type* type, Span name, Site site) {
  if (type->hasError)
    return invalid(site.span);
  if (Expr* constant = numberConstant(type, name, site.span))
    return constant;
  TypeList inferred;
  if (FunctionDecl* method = checker_.findMethod(type, name.text(), *environment_.module, inferred);
      method && !type->findVariant(name.text())) {
    checker_.mention(name, method);
    return useFunction(*method, inferred, site);
  }
  if (isVectorMember(*type, name, /*isOnType=*/true) || (name.text() == "len" && type->hasLength()))
    return fail(site.span, Message::NotAValue, site.span.text(),
                "built in, and can only be called");
  return type->is(TypeKind::Enum) ? constructVariant(type, name, std::nullopt, site)
                                  : unknownMember(type, name, "member");
}

Expr* BodyChecker::unknownMember(const Type* type, Span name, llvm::StringRef noun) {
  if (type->hasError)
    return invalid(name);
  llvm::StringRef owner =
      type->record ? type->record->syntax->name.text() : llvm::StringRef(type->name);
  if (checker_.reportIfSetAside(*environment_.module, (owner + "." + name.text()).str(), name))
    return invalid(name);
  std::vector<llvm::StringRef> names = checker_.memberNames(type, *environment_.module);
  llvm::append_range(names,
                     vectorMembers(*type, /*isOnType=*/noun == "function" || noun == "member"));
  checker_.offer(name, names);
  std::string advice = noun == "variant" ? "" : adviceOnMethod(*type, name.text());
  if (advice.empty() && type->isNumber())
    advice = checker_.adviceOnLibraryName(name.text());
  Diagnostic& diagnostic = report(name, Message::NoSuchMember, *type, noun, name.text());
  diagnostic.help = advice.empty() && !names.empty() ? "it has " + listOf(names) : advice;
  suggest(diagnostic, name.text(), names);
  return invalid(name);
}

} // namespace sheer
