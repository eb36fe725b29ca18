// Loads modules, records what they declare, and looks names up in them.

#include "frontend/check/checker.h"
#include "frontend/source/read_file.h"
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

/// The name in a top-level `let name` or `var name` of `module`, wherever in the file that is.
std::optional<Span> findTopLevelName(const Module& module, llvm::StringRef name) {
  for (const ast::Node* statement : module.statements)
    if (const auto* let = statement->as<ast::Let>(); let && let->pattern->span.text() == name)
      return let->pattern->span;
  return std::nullopt;
}

/// The one spelling of `path`, or nothing if there is no such file.
std::string canonicalPath(llvm::StringRef path) {
  llvm::SmallString<128> real;
  return llvm::sys::fs::real_path(path, real) ? "" : real.str().str();
}

} // namespace

Module& Checker::makeModule(std::string name, SourceFile file) {
  Module& module = modules_.emplace_back(std::move(name), &files_.emplace_back(std::move(file)));
  llvm::StringRef path = module.file->name();
  modulesByPath_[module.isLibrary() ? path.str() : canonicalPath(path)] = &module;
  return module;
}

void Checker::load(Module& module) {
  size_t errorsBefore = diagnostics.count();
  const ast::File& tree = *trees_.emplace_back(syntax::parse(*module.file, diagnostics));
  if (diagnostics.count() > errorsBefore) {
    hasSyntaxErrors_ = true;
    return;
  }

  module.isBeingLoaded = true;
  for (const ast::Item& item : tree.items)
    declare(module, item);
  module.isBeingLoaded = false;
  if (module.isLibrary() || hasSyntaxErrors_)
    return;
  checkDeclarations(module, tree);
  checkMain(module);
  checkTopLevel(module);
}

void Checker::declare(Module& module, const ast::Item& item) {
  auto add = [&](auto& declarations, const auto* syntax) {
    Entity entity = &declarations.emplace_back(syntax, &module);
    entityOfSyntax_[&item] = entity;
    addMember(module, syntax->name, entity, item.isPublic);
  };

  if (const auto* function = item.as<ast::Function>()) {
    add(declarations_, function);
  } else if (const auto* constant = item.as<ast::Const>()) {
    add(constants_, constant);
  } else if (const auto* alias = item.as<ast::Alias>()) {
    add(aliases_, alias);
  } else if (const auto* record = item.as<ast::Record>()) {
    add(records_, record);
  } else if (const auto* import = item.as<ast::Import>()) {
    addImport(module, *import);
  } else if (const auto* impl = item.as<ast::Impl>()) {
    for (const ast::Function& method : impl->methods) {
      FunctionDecl* declaration = &declarations_.emplace_back(&method, &module, impl);
      entityOfSyntax_[&method] = declaration;
      module.methods[method.name.text()].push_back(declaration);
    }
  } else if (const auto* statement = item.as<ast::Statement>()) {
    if (module.name.empty() || statement->node->as<ast::Let>())
      module.statements.push_back(statement->node);
    else
      diagnostics.report(item.span, Message::StatementInModule);
  }
}

void Checker::addMember(Module& module, Span name, Entity entity, bool isPublic) {
  auto [first, isNew] = module.members.try_emplace(name.text(), entity, name, isPublic);
  if (!isNew && first->second.entity != entity)
    reportRepeats({first->second.span, name}, diagnostics);
}

void Checker::addImport(Module& module, const ast::Import& import) {
  Module* imported = findImport(module, import.module);
  if (imported && imported->isBeingLoaded) {
    diagnostics.report(import.module, Message::ImportCycle, import.module.text());
    imported = nullptr;
  }
  hasSyntaxErrors_ |= !imported;
  if (hasSyntaxErrors_)
    return;
  if (import.member)
    addMember(module, *import.member, lookupMember(*imported, *import.member), false);
  else
    addMember(module, import.module, imported, false);
}

Module* Checker::findImport(const Module& importer, Span name) {
  llvm::SmallString<128> path = llvm::sys::path::parent_path(importer.file->name());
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

  llvm::Expected<SourceFile> file = readSourceFile(path);
  if (!file) {
    diagnostics.report(name, Message::UnreadableModule, llvm::toString(file.takeError()));
    return nullptr;
  }
  Module& module = makeModule(name.text().str(), std::move(*file));
  load(module);
  return &module;
}

Module* Checker::libraryModule(const std::string& path, llvm::StringRef name) {
  std::string fileName = "stdlib/" + path + ".shr";
  if (Module* known = modulesByPath_.lookup(fileName))
    return known;
  llvm::StringRef source = library_(path);
  if (source.empty())
    return nullptr;
  Module& module = makeModule(name.str(), {fileName, source, SourceFile::Origin::Library});
  load(module);
  return &module;
}

Module& Checker::coreModule(llvm::StringRef name) {
  return *libraryModule("core/" + name.str(), "");
}

Entity Checker::lookup(llvm::StringRef name, const Environment& environment) {
  Module& module = *environment.module;
  if (const Type* argument = environment.typeArguments.lookup(name))
    return argument;
  if (auto member = module.members.find(name); member != module.members.end())
    return member->second.entity;
  if (auto variables = module.variables.find(name); variables != module.variables.end())
    return variables->second.back();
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
  if (member.isPublic)
    return member.entity;
  if (module.members.contains(name.text()) || module.variables.contains(name.text())) {
    diagnostics.report(name, Message::NotPublic, name.text(), module.name);
    return types.error;
  }
  std::vector<llvm::StringRef> publicNames;
  for (const auto& [candidate, other] : module.members)
    if (other.isPublic)
      publicNames.push_back(candidate);
  suggest(diagnostics.report(name, Message::UnknownMember, name.text(), module.name), name.text(),
          publicNames);
  return types.error;
}

void Checker::reportUnknownName(Span name, const Environment& environment,
                                std::vector<llvm::StringRef> localNames) {
  const Module& module = *environment.module;
  if (std::optional<Span> later = findTopLevelName(module, name.text())) {
    diagnostics.report(name, Message::UsedTooEarly, name.text()).label(*later, "declared here");
    return;
  }
  if (!library_(name.text()).empty()) {
    diagnostics.report(name, Message::MissingImport, name.text());
    return;
  }
  llvm::append_range(localNames, module.members.keys());
  llvm::append_range(localNames, module.variables.keys());
  llvm::append_range(localNames, builtinsVisibleIn(module));
  llvm::append_range(localNames, coreModule("prelude").members.keys());
  suggest(diagnostics.report(name, Message::UnknownName, name.text()), name.text(), localNames);
}

void Checker::makeGlobal(typed::Variable& variable, Module& module, Span use) {
  if (std::exchange(variable.isGlobal, true))
    return;
  program_.globals.push_back(&variable);
  const std::vector<typed::Variable*>& sameName = module.variables[variable.name];
  if (sameName.size() > 1)
    diagnostics.report(sameName[1]->span, Message::GlobalDeclaredTwice, variable.name)
        .label(sameName[0]->span, "first declared here")
        .label(use, "this use makes it a global");
}

} // namespace sheer
