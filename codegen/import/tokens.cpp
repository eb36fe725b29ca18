#include "codegen/import/tokens.h"

#include <llvm/ADT/StringExtras.h>

#include <algorithm>

namespace sheer::import {
namespace {

using llvm::StringRef;

bool isNameCharacter(char letter) {
  return llvm::isAlnum(letter) || letter == '.' || letter == '_' || letter == '-' || letter == '$';
}

/// The offset just past the next `ending`.
size_t past(StringRef text, size_t offset, StringRef ending) {
  size_t found = text.find(ending, offset);
  return found == StringRef::npos ? text.size() : found + ending.size();
}

StringRef withoutLeadingComments(StringRef text) {
  for (text = text.ltrim(); text.starts_with(";") || text.starts_with("/*"); text = text.ltrim())
    text = text.substr(text.front() == ';' ? text.find_first_of("\r\n") : past(text, 2, "*/"));
  return text;
}

} // namespace

StringRef nextToken(StringRef text, size_t offset) {
  text = withoutLeadingComments(text.substr(offset));
  if (text.empty())
    return text;
  bool hasPrefix = StringRef("%@!#$").contains(text.front()) || text.starts_with("c\"");
  size_t length = hasPrefix ? 1 : 0;
  if (text.substr(length).starts_with("\""))
    length = past(text, length + 1, "\"");
  else
    length += text.substr(length).take_while(isNameCharacter).size();
  if (length == 0 || text.substr(length).starts_with(":"))
    ++length;
  return text.take_front(length);
}

std::string nameIn(StringRef token) {
  if (!token.consume_back(":"))
    token = token.substr(1);
  token = token.trim('"');
  std::string name;
  for (size_t index = 0; index < token.size(); ++index) {
    uint8_t byte = token[index];
    if (byte == '\\' && index + 2 < token.size() &&
        llvm::tryGetHexFromNibbles(token[index + 1], token[index + 2], byte))
      index += 2;
    name += static_cast<char>(byte);
  }
  return name;
}

bool isOpeningBracket(StringRef token) {
  return token == "(" || token == "[" || token == "{" || token == "<";
}

bool isClosingBracket(StringRef token) {
  return token == ")" || token == "]" || token == "}" || token == ">";
}

Tokens::Tokens(const SourceFile& file) : file_(file) {
  StringRef text = file.text();
  std::vector<size_t> open;
  for (StringRef token = nextToken(text, 0); !token.empty();
       token = nextToken(text, tokens_.back().span.end)) {
    size_t index = size();
    tokens_.push_back({Span{&file}.slice(token.begin() - text.begin(), token.size()), index});
    if (isOpeningBracket(token)) {
      open.push_back(index);
    } else if (isClosingBracket(token) && !open.empty()) {
      std::swap(tokens_[index].partner, tokens_[open.back()].partner);
      open.pop_back();
    }
  }
}

Span Tokens::span(size_t index) const {
  if (index < size())
    return tokens_[index].span;
  return tokens_.empty() ? Span{&file_} : tokens_.back().span.after();
}

size_t Tokens::at(uint32_t offset) const {
  auto end = [](const Token& token) { return token.span.end; };
  return std::ranges::upper_bound(tokens_, offset, {}, end) - tokens_.begin();
}

bool Tokens::startsLine(size_t index) const {
  if (index == 0 || index >= size())
    return true;
  StringRef gap = file_.text().slice(span(index - 1).end, span(index).begin);
  return gap.contains('\n') || gap.contains('\r');
}

size_t Tokens::startOfLine(size_t index) const {
  while (!startsLine(index))
    --index;
  return index;
}

size_t Tokens::endOfLine(size_t index) const {
  do
    index = after(index);
  while (!startsLine(index) && !isClosingBracket((*this)[index]));
  return index;
}

size_t Tokens::nextGlobal(size_t index) const {
  while (index < size() && !(*this)[index].starts_with("@"))
    ++index;
  return index;
}

std::vector<size_t> Tokens::globalDefinitions() const {
  std::vector<size_t> names;
  for (size_t index = 0; index < size(); index = after(index)) {
    StringRef token = (*this)[index];
    if (token == "define" || token == "declare")
      names.push_back(nextGlobal(index));
    else if (token.starts_with("@") && (*this)[index + 1] == "=")
      names.push_back(index);
  }
  return names;
}

} // namespace sheer::import
