#include "editor/format.h"

#include "editor/spacing.h"

#include <llvm/ADT/StringExtras.h>

namespace sheer::editor {
namespace {

using syntax::Token;

constexpr size_t indentWidth = 4;

bool opens(const Token& token) {
  return is(token, {"{", "(", "["});
}

bool closes(const Token& token) {
  return is(token, {"}", ")", "]"});
}

bool isComment(const Token& token) {
  return token.kind == "comment";
}

class Formatter {
public:
  explicit Formatter(std::vector<Token> tokens)
      : tokens_(std::move(tokens)), isTall_(tokens_.size()), indents_(tokens_.size()) {
    std::vector<size_t> open;
    for (auto [index, token] : llvm::enumerate(tokens_)) {
      if (opens(token))
        open.push_back(index);
      if (!closes(token))
        continue;
      isTall_[open.back()] = is(token, {"}"}) && index > open.back() + 1 &&
                             linesBetween(tokens_[open.back()], token) > 0;
      open.pop_back();
    }
  }

  std::string run() {
    for (auto [index, token] : llvm::enumerate(tokens_)) {
      if (index > 0)
        separate(index);
      indents_[index] = indent_;
      write(token);
      if (opens(token))
        brackets_.push_back(
            {(is(token, {"{"}) ? indents_[token.owner] : indent_) + 1, isTall_[index]});
      else if (closes(token))
        brackets_.pop_back();
      if (!isComment(token))
        lastCode_ = &token;
    }
    return text_.empty() ? "" : text_ + "\n";
  }

private:
  struct Bracket {
    /// Of what is inside.
    unsigned indent;
    /// Whether it is a brace that spans lines. Each entry in that has a line of its own.
    bool isTall;
  };

  static unsigned linesBetween(const Token& left, const Token& right) {
    return right.span.position().line - left.span.after().position().line;
  }

  void separate(size_t index) {
    const Token& left = tokens_[index - 1];
    const Token& right = tokens_[index];
    if (!startsLine(left, right)) {
      text_ += needsSpace(left, right) ? " " : "";
      return;
    }
    bool isAfterBlank = linesBetween(left, right) > 1 && !opens(left) && !closes(right);
    indent_ = indentOf(index);
    text_ += (isAfterBlank ? "\n\n" : "\n") + std::string(indent_ * indentWidth, ' ');
  }

  bool startsLine(const Token& left, const Token& right) const {
    if (!isComment(right) && brackets_.back().isTall &&
        ((right.startsEntry && !isComment(left)) || is(right, {"}"})))
      return true;
    if (isComment(left) || isComment(right))
      return linesBetween(left, right) > 0;
    bool movesUp = is(right, {";", ",", "}"}) || (is(right, {"{"}) && !right.startsEntry) ||
                   (is(right, {"else"}) && is(left, {"}"}));
    return !movesUp && linesBetween(left, right) > 0;
  }

  unsigned indentOf(size_t index) const {
    unsigned inside = brackets_.back().indent;
    if (closes(tokens_[index]))
      return inside - 1;
    // A comment stands as the code after it does.
    const Token* code = llvm::find_if_not(llvm::ArrayRef(tokens_).drop_front(index), isComment);
    bool continues = code != std::to_address(tokens_.end()) && lastCode_ && !code->startsEntry &&
                     !closes(*code) && !is(*code, {"else", "{"}) && !opens(*lastCode_) &&
                     !is(*lastCode_, {","});
    return inside + (continues ? 1 : 0);
  }

  void write(const Token& token) {
    llvm::StringRef text = token.span.text();
    if (!isComment(token)) {
      text_ += text;
      return;
    }
    // A comment loses only its carriage returns, and the spaces at its end.
    for (text = text.rtrim(" \t"); !text.empty(); text = text.drop_front())
      if (!text.starts_with("\r\n"))
        text_ += text.front() == '\r' ? '\n' : text.front();
  }

  const std::vector<Token> tokens_;
  std::vector<bool> isTall_;
  /// For each token so far, that of its line.
  std::vector<unsigned> indents_;
  std::vector<Bracket> brackets_{{0, true}};
  const Token* lastCode_ = nullptr;
  unsigned indent_ = 0;
  std::string text_;
};

} // namespace

std::optional<std::string> format(const SourceFile& file, Diagnostics& diagnostics) {
  syntax::parse(file, diagnostics);
  if (diagnostics.hasErrors())
    return std::nullopt;
  return Formatter(syntax::parseTokens(file)).run();
}

} // namespace sheer::editor
