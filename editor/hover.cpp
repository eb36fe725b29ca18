// What is shown for the name under the mouse: its declaration, its comment, and a function's IR.

#include "editor/workspace.h"

namespace sheer::editor {
namespace {

constexpr size_t mostInstances = 3;

/// The fence is longer than any that a string in `code` might hold.
std::string codeBlock(llvm::StringRef language, llvm::StringRef code) {
  std::string fence = "```";
  while (code.contains(fence))
    fence += '`';
  return fence + language.str() + "\n" + code.trim().str() + "\n" + fence + "\n";
}

std::string headOf(const Mention& mention) {
  Span declaration = mention.declaration;
  if (mention.type)
    return declaration.text().str() + (mention.type->hasError ? "" : ": " + mention.type->name);
  if (mention.function) {
    const ast::Function& syntax = *mention.function->syntax;
    return syntax.span.file->text()
        .slice(syntax.span.begin, syntax.body ? syntax.body->span.begin : syntax.span.end)
        .str();
  }
  if (declaration.text().empty())
    return "import " + mention.name.text().str() + ";";
  return declaration.file->lineAt(declaration.begin).rtrim("{, ").str();
}

/// The `///` lines right above a declaration.
std::string commentOn(Span declaration) {
  std::string comment;
  for (unsigned number = declaration.position().line - 1;; --number) {
    llvm::StringRef line = declaration.file->line(number).trim();
    if (!line.consume_front("///"))
      return comment;
    comment.insert(0, line.ltrim().str() + "\n");
  }
}

bool isParameter(const Mention& mention) {
  llvm::StringRef line = mention.declaration.file->lineAt(mention.declaration.begin);
  return mention.type &&
         llvm::StringRef(line.begin(), mention.declaration.text().begin() - line.begin())
             .contains('(');
}

} // namespace

std::optional<lsp::Hover> Workspace::hover(const Place& place) {
  const Mention* mention = mentionAt(place);
  if (!mention)
    return std::nullopt;
  std::string text = codeBlock("sheer", headOf(*mention));
  if (!isParameter(*mention))
    text += commentOn(mention->declaration);

  std::optional<ownership::CheckedProgram> program =
      understand(place.textDocument.uri.file()).program();
  if (program && mention->function && !mention->declaration.file->isLibrary()) {
    std::erase_if(program->functions, [&](const typed::Function* function) {
      return function->span != mention->declaration || !function->body;
    });
    program->functions.resize(std::min(program->functions.size(), mostInstances));
    if (!program->functions.empty())
      text += codeBlock("llvm", printIr_(*program));
  }
  lsp::Hover shown(locate(mention->name).range);
  shown.contents = {lsp::MarkupKind::Markdown, text};
  return shown;
}

} // namespace sheer::editor
