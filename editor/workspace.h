// The open files, and the answers to an editor's questions about them.
#pragma once

#include "editor/analysis.h"
#include "editor/positions.h"

namespace sheer::editor {

/// Gives the IR of the `functions` of a program.
using IrPrinter = std::string (*)(const ownership::CheckedProgram& program);

class Workspace {
public:
  using Place = lsp::TextDocumentPositionParams;

  Workspace(LibraryLookup library, IrPrinter printIr)
      : library_(std::move(library)), printIr_(printIr) {}

  // ---- workspace.cpp
  void setText(llvm::StringRef path, llvm::StringRef text);
  void close(llvm::StringRef path);
  /// One that is not open is read from the disk; if that fails, it is empty.
  SourceFile file(llvm::StringRef path) const;
  /// The open files that a change to `path` may matter to, with itself first.
  std::vector<std::string> affectedBy(llvm::StringRef path) const;
  std::vector<lsp::Diagnostic> diagnose(llvm::StringRef path);
  std::vector<lsp::CompletionItem> complete(const Place& place);

  // ---- hover.cpp
  std::optional<lsp::Hover> hover(const Place& place);

  // ---- references.cpp
  std::vector<lsp::Location> definition(const Place& place);
  std::vector<lsp::Location> references(const Place& place, bool includesDeclaration);
  llvm::Expected<lsp::WorkspaceEdit> rename(const Place& place, llvm::StringRef name);

private:
  /// A name, by where it starts. Unlike a span, it outlives an analysis.
  using Site = std::pair<std::string, uint32_t>;

  /// Of the file as it is. It lasts until the next change.
  const Analysis& analyse(llvm::StringRef path);
  /// The same, or of a repaired copy if the file does not parse.
  const Analysis& understand(llvm::StringRef path);
  const Mention* mentionAt(const Place& place);
  lsp::Location locate(Span span) const;
  lsp::Location locate(const Site& site, size_t length) const;

  std::vector<std::string> filesThatMayName(Span declaration) const;
  std::set<Site> sitesOf(Span declaration);
  llvm::Error checkAllKnown(Span declaration);
  llvm::Error tryRenaming(Span declaration, const std::set<Site>& sites, llvm::StringRef name);

  LibraryLookup library_;
  IrPrinter printIr_;
  OpenFiles openFiles_;
  llvm::StringMap<std::unique_ptr<Analysis>> analyses_;
  llvm::StringMap<std::unique_ptr<Analysis>> repaired_;
};

/// The declarations of `file`, as far as it can be parsed.
std::vector<lsp::DocumentSymbol> outline(const SourceFile& file);

} // namespace sheer::editor
