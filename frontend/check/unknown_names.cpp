// Says why a name is not known, and what may have been meant.

#include "frontend/check/body_checker.h"
#include "frontend/source/limits.h"

#include <llvm/Support/FormatVariadic.h>

namespace sheer {
namespace {

/// The name in a top-level `let name` or `var name` of `module`, wherever in the file that is.
std::optional<Span> findTopLevelName(const Module& module, llvm::StringRef name) {
  for (const ast::Node* statement : module.statements)
    if (const auto* let = statement->as<ast::Let>())
      for (Span bound : ast::namesIn(*let->pattern))
        if (bound.text() == name)
          return bound;
  return std::nullopt;
}

std::string adviceOnBareVariant(llvm::StringRef name, const Module& module) {
  for (const auto& [owner, member] : module.members)
    if (const auto* record = as<const RecordDecl>(member.entity))
      for (const ast::Record::Variant& variant : record->syntax->variants)
        if (variant.name.text() == name)
          return llvm::formatv("write `{0}.{1}`, or `.{1}` where a `{0}` is expected", owner, name);
  return "";
}

} // namespace

bool Checker::reportIfSetAside(const Module& module, llvm::StringRef key, Span use) {
  auto misfit = module.misfits.find(key);
  if (misfit != module.misfits.end())
    diagnostics.report(use, Message::NoLongerFits, key).labels.push_back(misfit->second);
  return misfit != module.misfits.end();
}

Diagnostic& Checker::reportUnknownName(Span name, const Environment& environment,
                                       std::vector<llvm::StringRef> localNames) {
  const Module& module = *environment.module;
  if (reportIfSetAside(module, name.text(), name))
    return diagnostics.last();
  if (name.text() == Reader::cursor) {
    offer(name, localNames);
    offer(name, visibleNames(module));
  }
  // Looking for advice takes time, which is wasted on errors that will not be shown.
  if (diagnostics.count() > 5 * limits::errorsShown)
    return diagnostics.report(name, Message::UnknownName, name.text());
  if (std::optional<Span> later = findTopLevelName(module, name.text()))
    return diagnostics.report(name, Message::UsedTooEarly, name.text())
        .label(*later, "declared here");
  if (!library_(name.text()).empty()) {
    diagnostics.report(name, Message::MissingImport, name.text()).culprit = &module;
    return diagnostics.last();
  }
  llvm::append_range(localNames, visibleNames(module));
  std::string advice = adviceOnName(name.text()) + adviceOnLibraryName(name.text());
  Diagnostic& unknown = diagnostics.report(name, Message::UnknownName, name.text());
  unknown.help = advice.empty() ? adviceOnBareVariant(name.text(), module) : advice;
  if (unknown.help.empty())
    suggest(unknown, name.text(), localNames);
  return unknown;
}

std::string Checker::adviceOnLibraryName(llvm::StringRef name) {
  if (coreModule("prelude").members.lookup(name).isPublic)
    return "the prelude has a function `" + name.str() + "(...)`";
  for (const char* path : {"math", "collections", "random"})
    if (libraryModule(path, path)->members.lookup(name).isPublic)
      return llvm::formatv("add `import {0};`, and write `{0}.{1}`", path, name);
  return "";
}

} // namespace sheer
