#include "editor/workspace.h"

#include "editor/repair.h"
#include "frontend/source/limits.h"
#include "frontend/source/read_file.h"

#include <llvm/Support/Path.h>

namespace sheer::editor {

void Workspace::setText(llvm::StringRef path, llvm::StringRef text) {
  close(path);
  openFiles_.try_emplace(path.str(), path.str(), text);
}

void Workspace::close(llvm::StringRef path) {
  analyses_.clear();
  repaired_.clear();
  openFiles_.erase(path.str());
}

SourceFile Workspace::file(llvm::StringRef path) const {
  if (auto open = openFiles_.find(path); open != openFiles_.end())
    return open->second;
  return llvm::expectedToOptional(readSourceFile(path)).value_or(SourceFile(path.str(), ""));
}

/// Imports stay within a folder.
std::vector<std::string> Workspace::affectedBy(llvm::StringRef path) const {
  namespace paths = llvm::sys::path;
  std::vector<std::string> affected{path.str()};
  for (const auto& [other, file] : openFiles_)
    if (other != path && paths::parent_path(other) == paths::parent_path(path) &&
        file.text().contains("import"))
      affected.push_back(other);
  return affected;
}

const Analysis& Workspace::analyse(llvm::StringRef path) {
  std::unique_ptr<Analysis>& known = analyses_[path];
  if (!known)
    known = std::make_unique<Analysis>(file(path), openFiles_, library_);
  return *known;
}

const Analysis& Workspace::understand(llvm::StringRef path) {
  if (const Analysis& plain = analyse(path); plain.program())
    return plain;
  std::unique_ptr<Analysis>& known = repaired_[path];
  if (!known)
    known = std::make_unique<Analysis>(SourceFile(path.str(), repair(file(path).text().str())),
                                       openFiles_, library_);
  return *known;
}

const Mention* Workspace::mentionAt(const Place& place) {
  llvm::StringRef path = place.textDocument.uri.file();
  return understand(path).mentionAt(offsetOf(file(path), place.position));
}

/// The span may be of a repaired copy, whose lines differ.
lsp::Location Workspace::locate(Span span) const {
  auto open = openFiles_.find(span.file->name());
  return {llvm::expectedToOptional(lsp::URIForFile::fromFile(span.file->name()))
              .value_or(lsp::URIForFile()),
          rangeOf(open == openFiles_.end() ? *span.file : open->second, span.begin, span.end)};
}

lsp::Location Workspace::locate(const Site& site, size_t length) const {
  const auto& [path, offset] = site;
  if (auto open = openFiles_.find(path); open != openFiles_.end())
    return locate(Span{&open->second}.slice(offset, length));
  SourceFile closed = file(path);
  return locate(Span{&closed}.slice(offset, length));
}

std::vector<lsp::Diagnostic> Workspace::diagnose(llvm::StringRef path) {
  std::vector<lsp::Diagnostic> all;
  for (const Diagnostic& found :
       llvm::ArrayRef(analyse(path).diagnostics()).take_front(5 * limits::errorsShown)) {
    bool isError = found.severity == Severity::Error;
    lsp::Diagnostic shown{
        locate(found.span).range,
        isError ? lsp::DiagnosticSeverity::Error : lsp::DiagnosticSeverity::Warning, "sheer",
        found.text + (found.help.empty() ? "" : "\nhelp: " + found.help)};
    std::vector<lsp::DiagnosticRelatedInformation>& related = shown.relatedInformation.emplace();
    for (const auto& [span, text] : found.labels)
      if (!span.file->isLibrary())
        related.emplace_back(locate(span), text);
    // An error in an import stops this file from being checked, so it has to show here.
    if (found.span.file->name() != path) {
      if (!isError)
        continue;
      related.emplace_back(locate(found.span), "here");
      shown.message = "in `" + found.span.file->name().str() + "`: " + shown.message;
      shown.range = {};
    }
    all.push_back(std::move(shown));
  }
  return all;
}

std::vector<lsp::CompletionItem> Workspace::complete(const Place& place) {
  SourceFile typed = file(place.textDocument.uri.file());
  std::string text = repairAround(typed.text(), offsetOf(typed, place.position));
  Analysis analysis({typed.name().str(), text}, openFiles_, library_);
  std::vector<lsp::CompletionItem> items;
  llvm::StringRef before = llvm::StringRef(text).split(Reader::cursor).first;
  bool isMember = before.ends_with(".") && !before.ends_with("..");
  for (const std::string& name : analysis.choices())
    items.emplace_back(name, isMember ? lsp::CompletionItemKind::Field
                                      : lsp::CompletionItemKind::Variable);
  if (!isMember)
    for (llvm::StringRef keyword : syntax::keywords())
      items.emplace_back(keyword, lsp::CompletionItemKind::Keyword);
  return items;
}

} // namespace sheer::editor
