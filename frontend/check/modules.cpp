// Loads modules, records what they declare, and looks names up in them.

#include "frontend/check/body_checker.h"
#include "frontend/source/read_file.h"
#include "frontend/source/stages.h"
#include "frontend/syntax/parse.h"

#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>

#include <array>

namespace sheer {
namespace {

// In the order of `Builtin`.
constexpr auto builtinNames = std::to_array<llvm::StringRef>(
    {"print", "println", "eprintln", "assert", "panic", "exit", "elements", "address_of", "size_of",
     "take", "hash_of", "count_ones", "leading_zeros", "trailing_zeros", "rotate", "reinterpret",
     "quoted", "blank", "zero_value"});

llvm::ArrayRef<llvm::StringRef> builtinsVisibleIn(const Module& module) {
  llvm::ArrayRef all(builtinNames);
  return module.isLibrary() ? all : all.take_front(static_cast<size_t>(Builtin::Elements));
}

/// The one spelling of `path`, or nothing if there is no such file.
std::string canonicalPath(llvm::StringRef path) {
  llvm::SmallString<128> real;
  return llvm::sys::fs::real_path(path, real) ? "" : real.str().str();
}

} // namespace

std::vector<llvm::StringRef> Module::publicNames() const {
  std::vector<llvm::StringRef> names;
  for (const auto& [memberName, member] : members)
    if (member.isPublic)
      names.push_back(memberName);
  return names;
}

const ast::File& Checker::keep(SourceFile file, decltype(syntax::parse)* parse) {
  return *trees_.emplace_back(parse(files_.emplace_back(std::move(file)), diagnostics));
}

Module& Checker::load(std::string name, SourceFile file) {
  size_t errorsBefore = diagnostics.count();
  const ast::File& tree = keep(std::move(file), syntax::parse);
  Module& module = modules_.emplace_back(std::move(name), &files_.back());
  std::string path =
      module.isLibrary() ? module.file->name().str() : canonicalPath(module.file->name());
  journal.remember(modulesByPath_, path);
  modulesByPath_[path] = &module;
  if (diagnostics.count() > errorsBefore) {
    hasSyntaxErrors_ = true;
    return module;
  }

  Extension source;
  for (const ast::Item& item : tree.items) {
    llvm::append_range(source.declarations, declarationsOf(item));
    const auto* statement = item.as<ast::Statement>();
    if (statement && (module.name.empty() || statement->node->as<ast::Let>()))
      source.statements.push_back(statement->node);
    else if (statement)
      diagnostics.report(item.span, Message::StatementInModule);
  }
  add(module, source);
  return module;
}

void Checker::add(Module& module, const Extension& source) {
  std::vector<Entity> entities;
  module.isBeingLoaded = true;
  for (const Declaration& declaration : source.declarations)
    entities.push_back(declare(module, declaration));
  module.isBeingLoaded = false;
  if (module.isLibrary() || hasSyntaxErrors_)
    return;
  for (auto [declaration, entity] : llvm::zip_equal(source.declarations, entities))
    checkDeclaration(module, declaration, entity);
  checkMain(module);
  checkTopLevel(module, source);
  // Only now, since a default may name a global.
  for (const Entity& entity : entities)
    if (as<const RecordDecl>(entity))
      BodyChecker::checkDefaults(*this, typeNamedBy(entity, {}));
}

Entity Checker::declare(Module& module, const Declaration& declaration) {
  const ast::Item& item = *declaration.item;
  auto member = [&](auto& made) {
    addMember(module, made.syntax->name, &made, item.isPublic);
    mention(made.syntax->name, &made);
    return Entity(&made);
  };
  if (const ast::Function* function = declaration.function()) {
    FunctionDecl& made = declarations_.emplace_back(function, &module, item.as<ast::Impl>(), &item);
    if (!declaration.method)
      return member(made);
    journal.push(module.methods[function->name.text()], &made);
    mention(function->name, &made);
    return &made;
  }
  if (const auto* constant = item.as<ast::Const>())
    return member(constants_.emplace_back(constant, &module));
  if (const auto* alias = item.as<ast::Alias>())
    return member(aliases_.emplace_back(alias, &module));
  if (const auto* record = item.as<ast::Record>())
    return member(records_.emplace_back(record, &module));
  if (const auto* import = item.as<ast::Import>())
    addImport(module, *import);
  return {};
}

void Checker::addMember(Module& module, Span name, Entity entity, bool isPublic) {
  journal.remember(module.members, name.text());
  auto [first, isNew] = module.members.try_emplace(name.text(), entity, name, isPublic);
  if (isNew || first->second.entity == entity)
    return;
  reportRepeats({first->second.span, name}, diagnostics);
  // A call could mean either of two functions, so nothing is said about it.
  if (as<FunctionDecl>(entity) && as<FunctionDecl>(first->second.entity))
    first->second.entity = types.error;
}

void Checker::addImport(Module& module, const ast::Import& import) {
  WorkingOn working(import.module.text(), import.module);
  Module* imported = findImport(module, import.module);
  if (imported && imported->isBeingLoaded) {
    diagnostics.report(import.module, Message::ImportCycle, import.module.text());
    imported = nullptr;
  }
  hasSyntaxErrors_ |= !imported;
  if (hasSyntaxErrors_)
    return;
  mention(import.module, imported);
  if (import.member)
    addMember(module, *import.member, lookupMember(*imported, *import.member), false);
  else
    addMember(module, import.module, imported, false);
}

Module* Checker::findImport(const Module& importer, Span name) {
  llvm::SmallString<128> path = llvm::sys::path::parent_path(name.file->name());
  llvm::sys::path::append(path, name.text() + ".shr");
  std::string canonical = importer.isLibrary() ? "" : canonicalPath(path);
  Module* known = canonical.empty() ? nullptr : modulesByPath_.lookup(canonical);

  // A program in `random.shr` that imports `random` means the standard module, not itself.
  if (canonical.empty() || known == &importer)
    if (Module* standard = libraryModule(name.text().str(), name.text()))
      return standard;
  if (known)
    return known;
  if (canonical.empty()) {
    diagnostics.report(name, Message::UnknownModule, name.text(), path);
    return nullptr;
  }

  std::optional<llvm::StringRef> unsaved = reader ? reader->unsavedText(path) : std::nullopt;
  llvm::Expected<SourceFile> file =
      unsaved ? SourceFile(path.str().str(), *unsaved) : readSourceFile(path);
  if (!file) {
    diagnostics.report(name, Message::UnreadableModule, llvm::toString(file.takeError()));
    return nullptr;
  }
  return &load(name.text().str(), std::move(*file));
}

Module* Checker::libraryModule(const std::string& path, llvm::StringRef name) {
  std::string fileName = "stdlib/" + path + ".shr";
  if (Module* known = modulesByPath_.lookup(fileName))
    return known;
  llvm::StringRef source = library_(path);
  if (source.empty())
    return nullptr;
  // The library is the same whatever is undone, so it stays loaded.
  Journal::Mark start = journal.mark();
  Module& module = load(name.str(), {fileName, source, SourceFile::Origin::Library});
  journal.forgetSince(start);
  return &module;
}

Module& Checker::coreModule(llvm::StringRef name) {
  return *libraryModule("core/" + name.str(), "");
}

Entity Checker::lookup(llvm::StringRef name, const Environment& environment) {
  Module& module = *environment.module;
  if (observer)
    observer->onLookup(module, name, nullptr);
  if (auto argument = environment.typeArguments.find(name);
      argument != environment.typeArguments.end())
    return argument->second;
  if (auto member = module.members.find(name); member != module.members.end())
    return member->second.entity;
  if (auto variables = module.variables.find(name); variables != module.variables.end())
    return variables->second.back();
  if (module.misfits.contains(name))
    return {};
  if (const Type* type = types.named(name))
    return type;
  llvm::ArrayRef<llvm::StringRef> builtins = builtinsVisibleIn(module);
  if (const auto* found = llvm::find(builtins, name); found != builtins.end())
    return static_cast<Builtin>(found - builtins.begin());
  Module::Member standard = coreModule("prelude").members.lookup(name);
  return standard.isPublic ? standard.entity : Entity();
}

Entity Checker::lookupMember(Module& module, Span name) {
  Module::Member member = module.members.lookup(name.text());
  mention(name, member.entity);
  if (member.isPublic)
    return member.entity;
  offer(name, module.publicNames());
  if (module.members.contains(name.text()) || module.variables.contains(name.text())) {
    diagnostics.report(name, Message::NotPublic, name.text(), module.name);
    return types.error;
  }
  Diagnostic& unknown = diagnostics.report(name, Message::UnknownMember, name.text(), module.name);
  unknown.help = module.publicNames().empty() ? "" : "it has " + listOf(module.publicNames());
  suggest(unknown, name.text(), module.publicNames());
  return types.error;
}

std::vector<llvm::StringRef> Checker::visibleNames(const Module& module) {
  std::vector<llvm::StringRef> names = coreModule("prelude").publicNames();
  llvm::append_range(names, module.members.keys());
  llvm::append_range(names, module.variables.keys());
  llvm::append_range(names, builtinsVisibleIn(module));
  return names;
}

void Checker::addGlobal(typed::Variable& variable) {
  variable.isGlobal = true;
  program_.globals.push_back(&variable);
}

void Checker::makeGlobal(typed::Variable& variable, Module& module, Span use) {
  journal.set(variable.isNamedByFunction, true);
  if (variable.isGlobal)
    return;
  addGlobal(variable);
  const std::vector<typed::Variable*>& sameName = module.variables[variable.name];
  if (sameName.size() > 1)
    diagnostics.report(sameName[1]->span, Message::GlobalDeclaredTwice, variable.name)
        .label(sameName[0]->span, "first declared here")
        .label(use, "this use makes it a global");
}

} // namespace sheer
