// Going to a declaration, finding its uses, and renaming it.

#include "editor/workspace.h"

#include <llvm/Support/FileSystem.h>
#include <llvm/Support/FormatVariadic.h>
#include <llvm/Support/Path.h>

namespace sheer::editor {
namespace {

llvm::Error refusal(const std::string& why) {
  return llvm::make_error<lsp::LSPError>(why, lsp::ErrorCode::RequestFailed);
}

std::pair<std::string, uint32_t> siteOf(Span span) {
  return {span.file->name().str(), span.begin};
}

bool isName(llvm::StringRef text) {
  SourceFile file("", text);
  Diagnostics errors;
  std::vector<syntax::Token> tokens = syntax::tokenise(file, errors);
  return !errors.hasErrors() && tokens.size() == 1 && tokens[0].kind == "name" &&
         tokens[0].span.text() == text && text != "_";
}

/// Which name means which declaration, with each numbered by its place among the others.
std::vector<size_t> shapeOf(const Analysis& analysis) {
  std::map<std::pair<const SourceFile*, uint32_t>, size_t> numbers;
  std::vector<size_t> shape;
  for (const Mention& mention : analysis.mentions())
    shape.push_back(
        numbers.try_emplace({mention.declaration.file, mention.declaration.begin}, numbers.size())
            .first->second);
  return shape;
}

} // namespace

/// The library has no files to open.
std::vector<lsp::Location> Workspace::definition(const Place& place) {
  const Mention* mention = mentionAt(place);
  if (!mention || mention->declaration.file->isLibrary())
    return {};
  return {locate(mention->declaration)};
}

std::vector<std::string> Workspace::filesThatMayName(Span declaration) const {
  namespace fs = llvm::sys::fs;
  llvm::StringRef home = declaration.file->name();
  std::set<std::string> nearby;
  std::error_code error;
  for (fs::directory_iterator entry(llvm::sys::path::parent_path(home), error), end;
       !error && entry != end; entry.increment(error))
    if (entry->path().ends_with(".shr"))
      nearby.insert(entry->path());
  nearby.insert_range(llvm::make_first_range(openFiles_));
  std::vector<std::string> paths;
  for (const std::string& path : nearby)
    if (SourceFile source = file(path);
        path == home || (source.text().contains(declaration.text()) &&
                         (source.text().contains("import") || declaration.file->isLibrary())))
      paths.push_back(path);
  return paths;
}

std::set<Workspace::Site> Workspace::sitesOf(Span declaration) {
  std::set<Site> sites;
  for (const std::string& path : filesThatMayName(declaration))
    for (const Mention& mention : understand(path).mentions())
      if (siteOf(mention.declaration) == siteOf(declaration) &&
          mention.declaration.end == declaration.end)
        sites.insert(siteOf(mention.name));
  return sites;
}

std::vector<lsp::Location> Workspace::references(const Place& place, bool includesDeclaration) {
  const Mention* mention = mentionAt(place);
  std::vector<lsp::Location> locations;
  for (const Site& site : mention ? sitesOf(mention->declaration) : std::set<Site>())
    if (includesDeclaration || site != siteOf(mention->declaration))
      locations.push_back(locate(site, mention->name.text().size()));
  return locations;
}

/// In code with errors, or that nothing uses, it may be unknown what a name means.
llvm::Error Workspace::checkAllKnown(Span declaration) {
  for (const std::string& path : filesThatMayName(declaration)) {
    const Analysis& analysis = analyse(path);
    bool isRelated = llvm::any_of(understand(path).mentions(), [&](const Mention& mention) {
      return mention.declaration.file->name() == declaration.file->name();
    });
    if (isRelated && !analysis.program())
      return refusal("`" + path + "` has errors, which may hide a use of this name");
    SourceFile source = file(path);
    Diagnostics ignored;
    for (const syntax::Token& token : syntax::tokenise(source, ignored))
      if (isRelated && token.span.text() == declaration.text() &&
          source.text().take_front(token.span.begin).ends_with(".") &&
          !analysis.mentionAt(token.span.begin + 1) && token.span.text() != "len")
        return refusal(llvm::formatv("it is not known what `{0}` means at {1}:{2}",
                                     declaration.text(), path, token.span.position().line));
  }
  return llvm::Error::success();
}

/// The new name might hide another, or be hidden. So the result is checked before it is offered.
llvm::Error Workspace::tryRenaming(Span declaration, const std::set<Site>& sites,
                                   llvm::StringRef name) {
  Workspace renamed(library_, printIr_);
  renamed.openFiles_ = openFiles_;
  std::map<std::string, std::string> texts;
  for (const auto& [path, offset] : llvm::reverse(sites)) {
    if (!texts.contains(path))
      texts[path] = file(path).text();
    texts[path].replace(offset, declaration.text().size(), name);
  }
  for (const auto& [path, text] : texts)
    renamed.setText(path, text);
  for (const std::string& path : llvm::make_first_range(texts)) {
    const Analysis& after = renamed.analyse(path);
    if (!after.program())
      return refusal("that would be an error: " + after.diagnostics().front().text);
    if (shapeOf(after) != shapeOf(analyse(path)))
      return refusal("`" + name.str() + "` would be taken for another of that name");
  }
  return llvm::Error::success();
}

llvm::Expected<lsp::WorkspaceEdit> Workspace::rename(const Place& place, llvm::StringRef name) {
  const Mention* mention = mentionAt(place);
  Span declaration = mention ? mention->declaration : Span();
  if (!mention || declaration.file->isLibrary() || !isName(declaration.text()))
    return refusal("only a name that this program declares can be changed");
  if (const FunctionDecl* function = mention->function;
      function && (function->isMain() || !function->syntax->body))
    return refusal("the name of `main`, or of an `extern` function, is what makes it work");
  if (!isName(name))
    return refusal("`" + name.str() + "` is not a name");
  std::set<Site> sites = sitesOf(declaration);
  if (llvm::Error error = checkAllKnown(declaration))
    return error;
  if (llvm::Error error = tryRenaming(declaration, sites, name))
    return error;
  lsp::WorkspaceEdit edit;
  for (const Site& site : sites) {
    lsp::Location location = locate(site, declaration.text().size());
    edit.changes[location.uri.uri().str()].push_back({location.range, name.str()});
  }
  return edit;
}

} // namespace sheer::editor
