// A module that grows, one input of the REPL at a time.

#include "frontend/check/checker.h"
#include "frontend/source/read_file.h"

namespace sheer {

Module& Checker::startSession() {
  isInSession_ = true;
  journal.startRecording();
  return modules_.emplace_back("", &files_.emplace_back("<input>", ""));
}

Program Checker::extend(Module& module, const Extension& extension) {
  add(module, extension);
  return finishExtension();
}

/// Checks the bodies that were asked for, and starts afresh: limits hold for each extension.
Program Checker::finishExtension() {
  if (!hasSyntaxErrors_)
    checkRequests();
  requests_.clear();
  waiting_.clear();
  genericInstances_ = expansions_ = 0;
  isOverLimit_ = hasSyntaxErrors_ = false;
  return std::exchange(program_, {});
}

bool Checker::forgetModulesIfEdited() {
  std::vector<std::string> paths;
  bool isEdited = false;
  for (const auto& [path, module] : modulesByPath_) {
    if (module->isLibrary())
      continue;
    paths.emplace_back(path);
    std::optional<SourceFile> now = llvm::expectedToOptional(readSourceFile(path));
    isEdited |= !now || now->text() != module->file->text();
  }
  if (!isEdited)
    return false;
  for (const std::string& path : paths) {
    for (const auto& member : modulesByPath_[path]->members)
      if (const auto* record = as<const RecordDecl>(member.second.entity))
        journal.set(record->isReplaced, !record->module->isLibrary());
    journal.remember(modulesByPath_, path);
    modulesByPath_.erase(path);
  }
  return true;
}

Entity Checker::meaningOf(llvm::StringRef name, const Type* receiver, Module& module) {
  if (!receiver)
    return lookup(name, {&module});
  TypeList inferred;
  FunctionDecl* method = findMethod(receiver, name, module, inferred);
  return method ? method : Entity();
}

std::string Checker::ownerOf(const ast::Impl& impl, Module& module) {
  // What the source calls the type parameters does not matter.
  Environment environment{&module};
  TypeList parameters;
  for (auto [position, name] : llvm::enumerate(impl.generics)) {
    std::string standardName = position == 0 ? "T" : "T" + std::to_string(position + 1);
    parameters.push_back(types.parameter(standardName, position));
    environment.typeArguments[name.text()] = parameters.back();
  }
  const Type* type = resolve(*impl.type, environment);
  finishExtension();
  if (type->hasError)
    return "";
  bool isForAllArguments = type->record && type->arguments == parameters;
  return isForAllArguments ? type->record->module->qualify(type->record->syntax->name.text())
                           : type->name;
}

void Checker::retire(typed::Function& instance) {
  journal.set(instance.isRetired, true);
  auto [declaration, key, selfType] = origins_.at(&instance);
  key.push_back(selfType);
  auto known = declaration->instances.find(key);
  if (known == declaration->instances.end() || known->second != &instance)
    return;
  journal.remember(declaration->instances, key);
  declaration->instances.erase(known);
}

/// What the name of `retired` stands for now, if that can be called in the same way.
std::optional<Checker::Origin> Checker::findNewOrigin(const typed::Function& retired,
                                                      Module& module) {
  Origin old = origins_.at(&retired);
  if (old.declaration->module != &module)
    return old;
  auto* now = as<FunctionDecl>(meaningOf(retired.span.text(), old.selfType, module));
  if (!now || now->syntax->isVariadic != retired.isVariadic)
    return std::nullopt;
  const Type* wanted = substitute(signature(*old.declaration), old.arguments, retired.span);
  const Type* offered = signature(*now);
  TypeList inferred(now->generics.size());
  if (!unify(offered, wanted, inferred) || llvm::is_contained(inferred, nullptr) ||
      substitute(offered, inferred, retired.span) != wanted)
    return std::nullopt;
  return Origin{now, inferred, old.selfType};
}

typed::Function* Checker::findSuccessor(const typed::Function& retired, Module& module,
                                        Program& program) {
  Journal::Mark start = journal.mark();
  std::optional<Origin> origin = findNewOrigin(retired, module);
  typed::Function* successor =
      origin ? instantiate(*origin->declaration, origin->arguments, retired.span, origin->selfType)
             : nullptr;
  Program added = finishExtension();
  // A generic body may not suit these type arguments, which is no fault of the input.
  if (diagnostics.hasErrors()) {
    diagnostics.clear();
    journal.undoTo(start);
    return nullptr;
  }
  llvm::append_range(program.functions, added.functions);
  return successor;
}

} // namespace sheer
