// Signatures, the search for methods, and the instances of functions.

#include "frontend/check/c_interface.h"
#include "frontend/check/checker.h"
#include "frontend/source/limits.h"

#include <llvm/Support/SaveAndRestore.h>

namespace sheer {

using typed::Function;
using typed::Variable;

namespace {

std::vector<Span> genericNames(const FunctionDecl& declaration) {
  std::vector<Span> names = declaration.impl ? declaration.impl->generics : std::vector<Span>();
  llvm::append_range(names, declaration.syntax->generics);
  return names;
}

Environment environmentFor(const FunctionDecl& declaration, const TypeList& arguments) {
  Environment environment{declaration.module, {}};
  for (auto [name, argument] : llvm::zip_equal(genericNames(declaration), arguments))
    environment.typeArguments[name.text()] = argument;
  return environment;
}

/// The parts of the library that hold the methods of a built-in type, the most used first.
std::vector<llvm::StringRef> coreModulesOf(const Type& type) {
  switch (type.kind) {
  case TypeKind::Integer:
    if (type.number == 8 && !type.isSigned)
      return {"ascii", "integer"};
    return {"integer"};
  case TypeKind::Float: return {"float"};
  case TypeKind::Char: return {"ascii"};
  case TypeKind::Str: return {"str"};
  case TypeKind::Array: return {"growable", "array", "sort"};
  case TypeKind::FixedArray: return {"array", "sort"};
  case TypeKind::Map: return {"map"};
  case TypeKind::Optional: return {"prelude"};
  default: return {};
  }
}

} // namespace

const Type* Checker::signature(FunctionDecl& declaration) {
  if (declaration.type)
    return declaration.type;
  if (declaration.isBeingResolved) {
    diagnostics.report(declaration.syntax->name, Message::DefinedByItself,
                       declaration.syntax->name.text());
    return types.function({}, {}, types.error);
  }
  llvm::SaveAndRestore entered(declaration.isBeingResolved, true);
  declaration.generics.clear();
  for (auto [position, name] : llvm::enumerate(genericNames(declaration)))
    declaration.generics.push_back(types.parameter(name.text(), position));
  Environment environment = environmentFor(declaration, declaration.generics);
  if (declaration.impl)
    declaration.selfType = resolve(*declaration.impl->type, environment);

  const ast::Function& syntax = *declaration.syntax;
  TypeList parameters;
  std::vector<bool> lent;
  for (const ast::Function::Parameter& parameter : syntax.parameters) {
    parameters.push_back(parameter.type ? resolve(*parameter.type, environment)
                                        : declaration.selfType);
    lent.push_back(parameter.isLent);
  }
  const Type* result = syntax.result ? resolve(*syntax.result, environment) : types.unit;
  journal.set(declaration.type, types.function(parameters, lent, result));
  return declaration.type;
}

/// Checks a declaration of the user's, and asks for its one instance unless it is generic.
void Checker::checkSignature(FunctionDecl& declaration) {
  const ast::Function& syntax = *declaration.syntax;
  signature(declaration);
  std::vector<Span> names = genericNames(declaration);
  for (const ast::Function::Parameter& parameter : syntax.parameters)
    names.push_back(parameter.name);
  reportRepeats(names, diagnostics);

  if (syntax.isExported || !syntax.body)
    checkCSignature(declaration, diagnostics);
  if (TypeList inferred; declaration.impl && !declaration.selfType->hasError) {
    const FunctionDecl* first =
        findMethod(declaration.selfType, syntax.name.text(), *declaration.module, inferred);
    if (first && first != &declaration)
      reportRepeats({first->syntax->name, syntax.name}, diagnostics);
  }
  if (!declaration.generics.empty())
    return;
  Function* function = instantiate(declaration, {}, syntax.name);
  if (syntax.isExported) {
    checkExportedName(*function, program_.exports, diagnostics);
    function->isCalledFromC = true;
    program_.exports.push_back(function);
  }
}

/// Calls `visit` on each module that may have methods of `type`, until it returns true. The
/// caller's own module comes first, so a program's names hide the library's.
void Checker::visitMethodHomes(const Type* type, Module& user,
                               llvm::function_ref<bool(Module&)> visit) {
  if (!user.isLibrary() && visit(user))
    return;
  if (type->record && visit(*type->record->module))
    return;
  for (llvm::StringRef name : coreModulesOf(*type))
    if (visit(coreModule(name)))
      return;
}

FunctionDecl* Checker::findMethod(const Type* type, llvm::StringRef name, Module& module,
                                  TypeList& inferred) {
  FunctionDecl* found = nullptr;
  // `len` is built in, so asking for it must not load any of the library.
  bool isBuiltIn = name == "len" && type->hasLength();
  visitMethodHomes(isBuiltIn ? types.unit : type, module, [&](Module& home) {
    if (observer)
      observer->onLookup(home, name, type);
    // A method that the REPL has set aside still hides the library's.
    if (!home.misfits.empty() && home.misfits.contains(type->name + "." + name.str()))
      return true;
    // The library's methods of `[T]` that do not resize it are instantiated for `[T; N]` too.
    const Type* subject =
        type->is(TypeKind::FixedArray) && home.isLibrary() ? types.array(type->element()) : type;
    for (FunctionDecl* method : home.methods.lookup(name)) {
      signature(*method);
      inferred.assign(method->generics.size(), nullptr);
      if (method->selfType && unify(method->selfType, subject, inferred)) {
        found = method;
        return true;
      }
    }
    return false;
  });
  return found;
}

std::vector<llvm::StringRef> Checker::memberNames(const Type* type, Module& module) {
  std::vector<llvm::StringRef> names;
  visitMethodHomes(type, module, [&](Module& home) {
    for (llvm::StringRef name : home.methods.keys())
      if (TypeList inferred; findMethod(type, name, module, inferred))
        names.push_back(name);
    return false;
  });
  if (type->is(TypeKind::Struct))
    for (const Type::Field& field : type->fields)
      names.emplace_back(field.name);
  if (type->is(TypeKind::Enum))
    for (const Type::Variant& variant : type->variants)
      names.push_back(variant.name);
  if (type->hasLength())
    names.emplace_back("len");
  return names;
}

std::string Checker::instanceName(const FunctionDecl& declaration, const TypeList& arguments,
                                  const Type* selfType) {
  llvm::StringRef name = declaration.syntax->name.text();
  if (!declaration.syntax->body)
    return name.str();
  std::string own =
      commaSeparated(llvm::ArrayRef(arguments).take_back(declaration.syntax->generics.size()));
  return (selfType ? selfType->name + "." + name.str() : declaration.module->qualify(name)) +
         (own.empty() ? "" : "[" + own + "]");
}

Function* Checker::instantiate(FunctionDecl& declaration, const TypeList& arguments, Span use,
                               const Type* selfType) {
  const ast::Function& syntax = *declaration.syntax;
  const Type* type = signature(declaration);
  if (declaration.impl && !selfType)
    selfType = substitute(declaration.selfType, arguments, use);
  TypeList key = arguments;
  key.push_back(selfType);
  auto observed = [&](Function* instance) {
    if (observer && !arguments.empty())
      observer->onGenericInstance(*declaration.module, *instance);
    return instance;
  };
  if (auto known = declaration.instances.find(key); known != declaration.instances.end())
    return observed(known->second);

  Function* function = makeFunction(syntax.body ? Function::Kind::Named : Function::Kind::Extern,
                                    instanceName(declaration, arguments, selfType), syntax.name);
  journal.remember(declaration.instances, key);
  declaration.instances.emplace(key, function);
  if (isInSession_)
    origins_[function] = {&declaration, arguments, selfType};
  function->result = validated(substitute(type->result(), arguments, use), use);
  function->isVariadic = syntax.isVariadic;
  for (auto [parameter, declared] : llvm::zip(syntax.parameters, type->parameters()))
    function->parameters.push_back(makeVariable(
        {parameter.name.text(), parameter.name,
         validated(parameter.type ? substitute(declared, arguments, use) : selfType, use),
         parameter.isLent ? Variable::Kind::Lent : Variable::Kind::Parameter, function}));

  if (!arguments.empty() && ++genericInstances_ > limits::instances)
    reportLimit(use, "the number of generic instances", std::to_string(limits::instances));
  if (syntax.body)
    addRequest(
        {function, syntax.body, environmentFor(declaration, arguments), use, currentRequest_});
  return observed(function);
}

Function* Checker::coreFunction(llvm::StringRef module, llvm::StringRef name,
                                const TypeList& arguments, Span use) {
  Entity function = coreModule(module).members.lookup(name).entity;
  return instantiate(*as<FunctionDecl>(function), arguments, use);
}

void Checker::prepareComparison(const Type* type, Span use) {
  type->find([&](const Type& inner) {
    if (inner.is(TypeKind::Map) && !inner.mapEquality)
      journal.set(inner.mapEquality,
                  coreFunction("map", "have_same_entries", inner.arguments, use));
    if (TypeList inferred; inner.record && inner.record->module->isLibrary() && !inner.toArray)
      if (FunctionDecl* method = findMethod(&inner, "to_array", *inner.record->module, inferred))
        journal.set(inner.toArray, instantiate(*method, inferred, use));
    return false;
  });
}

} // namespace sheer
