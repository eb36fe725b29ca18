// Tells a `Reader` what names mean.

#include "frontend/check/checker.h"

namespace sheer {

void Checker::mention(Span name, const Entity& entity) const {
  if (!reader)
    return;
  if (const auto* variable = as<typed::Variable>(entity))
    reader->onMention({name, variable->span, variable->type});
  else if (const auto* function = as<FunctionDecl>(entity))
    reader->onMention({name, function->syntax->name, nullptr, function});
  else if (const auto* constant = as<ConstDecl>(entity))
    reader->onMention({name, constant->syntax->name});
  else if (const auto* alias = as<AliasDecl>(entity))
    reader->onMention({name, alias->syntax->name});
  else if (const auto* record = as<const RecordDecl>(entity))
    reader->onMention({name, record->syntax->name});
  else if (const auto* module = as<Module>(entity))
    reader->onMention({name, Span{module->file}});
}

void Checker::mentionPart(Span name, const Type& owner) const {
  if (!reader || !owner.record)
    return;
  const ast::Record& syntax = *owner.record->syntax;
  if (std::optional<unsigned> field = owner.findField(name.text()))
    reader->onMention({name, syntax.fields[*field].name, owner.fields[*field].type});
  else if (std::optional<unsigned> variant = owner.findVariant(name.text()))
    reader->onMention({name, syntax.variants[*variant].name});
}

void Checker::offer(Span name, llvm::ArrayRef<llvm::StringRef> known) const {
  if (reader && name.text() == Reader::cursor)
    reader->onChoices(known);
}

/// The error type fits everywhere, so all that does not depend on a type parameter gets resolved.
void Checker::skimUnusedGenerics() {
  // Making an instance may load a module, which adds declarations.
  std::vector<FunctionDecl*> unused;
  for (FunctionDecl& declaration : declarations_)
    if (!declaration.module->isLibrary() && declaration.type && declaration.instances.empty())
      unused.push_back(&declaration);
  for (FunctionDecl* declaration : unused)
    instantiate(*declaration, TypeList(declaration->generics.size(), types.error),
                declaration->syntax->name);
  finishExtension();
}

} // namespace sheer
