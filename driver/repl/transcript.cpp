#include "driver/repl/transcript.h"

#include "stdlib/embedded.h"

#include <llvm/ADT/StringExtras.h>

namespace sheer::repl {
namespace {

/// The comment lines that stand right above `span`, if nothing else is before it on its line.
std::string commentsAbove(Span span) {
  llvm::StringRef before = span.file->text().take_front(span.begin).rtrim(" \t");
  std::string comments;
  while (before.consume_back("\n")) {
    llvm::StringRef line = before.substr(before.rfind('\n') + 1);
    if (!line.ltrim().starts_with("//"))
      break;
    comments.insert(0, line.trim().str() + "\n");
    before = before.drop_back(line.size());
  }
  return comments;
}

/// In a file, a top-level variable hides a constant or a function of its name from all statements
/// after it. So a variable that such a declaration has displaced is saved under another name.
class Renaming {
public:
  explicit Renaming(const Session& session) {
    for (Span mention : session.mentionsOfDisplacedVariables())
      mentionEnds_.insert(mention.text().end());
    auto hasSuffix = [&](const auto& part) { return spanOf(part).text().contains(suffix_); };
    while (llvm::any_of(session.statements(), hasSuffix) ||
           llvm::any_of(session.declarations(), hasSuffix))
      suffix_ += '_';
  }

  std::string textOf(Span span) const {
    std::string text;
    const char* copied = span.text().begin();
    for (const char* end : llvm::make_range(mentionEnds_.upper_bound(copied),
                                            mentionEnds_.upper_bound(span.text().end())))
      text += std::string(std::exchange(copied, end), end) + suffix_;
    return text.append(copied, span.text().end());
  }

private:
  static Span spanOf(const Session::Statement& statement) { return statement.syntax->span; }
  static Span spanOf(const Declaration& declaration) { return declaration.span(); }

  std::set<const char*> mentionEnds_;
  std::string suffix_ = "_old";
};

/// The last `;` of an input is optional, and that of an action is not part of its node.
std::string ended(llvm::StringRef text, bool needsSemicolon) {
  text = text.rtrim();
  // The stand-in for a missing `;` is at the very end of the input, after any comment.
  Diagnostics ignored;
  SourceFile file("", text);
  std::vector<syntax::Token> tokens = syntax::tokenise(file, ignored);
  while (tokens.back().kind == "comment")
    tokens.pop_back();
  text = text.take_front(tokens.back().span.end);
  return text.str() + (needsSemicolon && !text.ends_with(";") ? ";" : "");
}

std::string textOf(const Declaration& declaration) {
  const ast::Item& item = *declaration.item;
  if (const auto* impl = item.as<ast::Impl>()) {
    Span head = item.span.to(impl->type->span);
    return head.text().str() + " {\n    " + commentsAbove(declaration.span()) +
           ended(declaration.span().text(), false) + "\n}";
  }
  bool hasBraces = item.as<ast::Record>() || item.as<ast::Test>() ||
                   (declaration.function() && declaration.function()->body);
  return commentsAbove(item.span) + ended(item.span.text(), !hasBraces);
}

std::string textOf(const Session::Statement& statement, const Renaming& renaming) {
  const ast::Node& node = *statement.syntax;
  std::string text = renaming.textOf(node.span);
  if (const Type* type = statement.resultType) {
    bool hasValue = !type->isUnit() && !type->isNever();
    return commentsAbove(node.span) + (hasValue
                                           ? "println(" + text + ");"
                                           : (node.as<ast::Call>() ? "" : "_ = ") + text + ";");
  }
  bool hasBraces = node.as<ast::If>() || node.as<ast::Match>() || node.as<ast::While>() ||
                   node.as<ast::For>() || node.as<ast::Block>();
  return commentsAbove(node.span) + ended(text, !hasBraces);
}

/// A file can declare a global only once, so later declarations become the assignments that they
/// were.
std::vector<std::string> statementsOf(const Session& session) {
  llvm::DenseMap<const typed::Variable*, size_t> firstDeclarations;
  Renaming renaming(session);
  std::vector<std::string> texts;
  for (const Session::Statement& statement : session.statements()) {
    texts.push_back(textOf(statement, renaming));
    if (!statement.variable || !statement.variable->isNamedByFunction)
      continue;
    auto [first, isNew] = firstDeclarations.try_emplace(statement.variable, texts.size() - 1);
    if (isNew)
      continue;
    std::string& declaration = texts[first->second];
    declaration.replace(commentsAbove(session.statements()[first->second].syntax->span).size(), 3,
                        "var");
    const auto& let = *statement.syntax->as<ast::Let>();
    std::string name = renaming.textOf(let.pattern->span);
    texts.back() =
        let.value ? name + " = " + renaming.textOf(let.value->span) + ";"
                  : "{ var zero: " + statement.variable->type->name + "; " + name + " = zero; }";
  }
  return texts;
}

std::string asComment(llvm::StringRef text) {
  return "// " + llvm::join(llvm::split(text, '\n'), "\n// ");
}

/// The parts of the program `parts` that have errors.
std::set<size_t> findMisfits(const std::vector<std::string>& parts, const std::string& path) {
  Diagnostics diagnostics;
  Checker checker(diagnostics, embedded::module);
  ownership::Analyser(checker).analyse(
      checker.check({path, llvm::join(parts, "\n")}, Checker::Purpose::Run));
  std::vector<size_t> ends;
  for (const std::string& part : parts)
    ends.push_back((ends.empty() ? 0 : ends.back()) + part.size() + 1);

  std::set<size_t> misfits;
  for (const Diagnostic& error : diagnostics.sorted()) {
    // Of two variables with one name, the functions now mean the later.
    Span where = error.message == Message::GlobalDeclaredTwice ? error.labels.front().span
                                                               : error.cause.value_or(error.span);
    if (where.file->name() == path)
      misfits.insert(llvm::upper_bound(ends, where.begin) - ends.begin());
  }
  return misfits;
}

} // namespace

std::string listing(const Session& session) {
  std::string text;
  for (const Declaration& declaration : session.declarations()) {
    if (std::string why = session.misfit(declaration); !why.empty())
      text += "// no longer fits: " + why + "\n";
    text += textOf(declaration) + "\n";
  }
  for (const typed::Variable* variable : session.variables())
    text += (variable->kind == typed::Variable::Kind::Var ? "var " : "let ") +
            variable->name.str() + ": " + llvm::to_string(*variable->type) + "\n";
  return text;
}

Transcript transcriptOf(const Session& session, const std::string& path) {
  std::vector<std::string> parts;
  for (const Declaration& declaration : session.declarations())
    parts.push_back(textOf(declaration) + "\n");
  llvm::append_range(parts, statementsOf(session));

  // Leaving one part out can take away what another needs.
  std::set<size_t> leftOut;
  for (bool hasChanged = true; std::exchange(hasChanged, false);) {
    for (size_t misfit : findMisfits(parts, path)) {
      if (misfit < parts.size() && leftOut.insert(misfit).second) {
        parts[misfit] = asComment(llvm::StringRef(parts[misfit]).rtrim());
        hasChanged = true;
      }
    }
  }
  return {llvm::join(parts, "\n") + "\n", leftOut.size()};
}

} // namespace sheer::repl
