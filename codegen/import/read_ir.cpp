// Text goes through upgrade.h, parse_ir.h and, if it is wrong, explain.h. Modern text that is right
// costs only one glance more than LLVM's own work: it is never split into our tokens.

#include "codegen/import/read_ir.h"

#include "codegen/import/bitcode.h"
#include "codegen/import/explain.h"
#include "codegen/import/lines.h"
#include "codegen/import/retarget.h"
#include "codegen/import/upgrade.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/BinaryFormat/Magic.h>
#include <llvm/Support/Regex.h>

namespace sheer::import {
namespace {

using llvm::StringRef;

/// LLVM's parser recurses into brackets, with no limit but the stack.
constexpr int nestingLimit = 1000;

bool isBitcode(StringRef path, StringRef contents) {
  return llvm::identify_magic(contents) == llvm::file_magic::bitcode ||
         (path.ends_with(".bc") && (contents.size() < 4 || contents.contains('\0')));
}

struct Glance {
  /// Hardly any old IR does without a typed pointer or metadata.
  bool looksOld = false;
  std::optional<uint32_t> tooDeep;
};

Glance glanceAt(StringRef text) {
  Glance glance;
  int depth = 0;
  for (size_t offset = 0; offset < text.size(); ++offset) {
    switch (text[offset]) {
    case ';': offset = std::min(text.find('\n', offset), text.size()); break;
    case '"': offset = std::min(text.find('"', offset + 1), text.size()); break;
    case '*': glance.looksOld = true; break;
    case '=': glance.looksOld |= text.substr(offset).starts_with("= metadata "); break;
    case '(':
    case '[':
    case '{':
    case '<':
      if (++depth > nestingLimit)
        return {.tooDeep = offset};
      break;
    case ')':
    case ']':
    case '}':
    case '>': --depth; break;
    default: break;
    }
  }
  return glance;
}

std::unique_ptr<llvm::Module> readText(const SourceFile& file, llvm::LLVMContext& context,
                                       Diagnostics& diagnostics, bool wantsLines) {
  Glance glance = glanceAt(file.text());
  if (glance.tooDeep) {
    diagnostics.report(Span{&file}.slice(*glance.tooDeep, 1), Message::OverLimit, "this nesting",
                       counted(nestingLimit, "level"));
    return nullptr;
  }
  IrText text = glance.looksOld ? upgrade(file, diagnostics) : IrText(file, {});
  ParsedIr parsed = parseIr(text, context, wantsLines);
  if (!parsed.module) {
    explainParseError(file, parsed.errorOffset, parsed.error, diagnostics);
    return nullptr;
  }
  if (!verify(*parsed.module).empty()) {
    // Only now are locations worth their cost. A fresh context keeps the names of the types.
    llvm::LLVMContext fresh;
    ParsedIr located = parseIr(text, fresh, /*wantsLocations=*/true);
    explainBrokenModule(file, located, verify(*located.module), diagnostics);
    return nullptr;
  }
  if (wantsLines && !parsed.module->getNamedMetadata("llvm.dbg.cu"))
    addLines(*parsed.module, file, parsed.locations);
  return std::move(parsed.module);
}

/// At -O0, Clang marks every function so that passes skip it.
void allowOptimisation(llvm::Module& module) {
  for (llvm::Function& function : module) {
    if (function.hasOptNone()) {
      function.removeFnAttr(llvm::Attribute::OptimizeNone);
      function.removeFnAttr(llvm::Attribute::NoInline);
    }
  }
}

/// LLVM's upgrade of `llvm.lifetime.start(i64, ptr)` leaves a senseless declaration behind.
void removeUnusedLifetimeMarkers(llvm::Module& module) {
  for (llvm::Function& function : llvm::make_early_inc_range(module))
    if (function.getName().starts_with("llvm.lifetime.") && function.use_empty())
      function.eraseFromParent();
}

} // namespace

bool isIr(StringRef path, StringRef contents) {
  if (path.ends_with(".shr"))
    return false;
  if (path.ends_with(".ll") || path.ends_with(".bc") || isBitcode(path, contents))
    return true;
  static const llvm::Regex startOfIr(
      R"(^(; ModuleID|target (triple|datalayout) *=|(define|declare) [^"=]*@|[@%][^ ]+ *= ))");
  return llvm::any_of(llvm::split(contents, '\n'),
                      [](StringRef line) { return startOfIr.match(line.ltrim()); });
}

Span ImportedIr::spanOf(const llvm::GlobalValue& value) const {
  if (names.empty() && !isBitcode(file->name(), file->text())) {
    Tokens tokens(*file);
    for (size_t index : tokens.globalDefinitions()) {
      std::string name = nameIn(tokens[index]);
      names[name] = tokens.span(index);
      names.try_emplace(linuxName(name), tokens.span(index));
    }
  }
  auto found = names.find(value.getName());
  return found == names.end() ? Span{file} : found->getValue();
}

std::optional<ImportedIr> readIr(const SourceFile& file, llvm::LLVMContext& context,
                                 Diagnostics& diagnostics, bool wantsLines) {
  context.setDiscardValueNames(false); // the parser finds values by their names
  std::unique_ptr<llvm::Module> module = isBitcode(file.name(), file.text())
                                             ? readBitcode(file, context, diagnostics)
                                             : readText(file, context, diagnostics, wantsLines);
  if (!module)
    return std::nullopt;
  allowOptimisation(*module);
  removeUnusedLifetimeMarkers(*module);
  retarget(*module);
  return ImportedIr{std::move(module), &file};
}

} // namespace sheer::import
