// What Tab offers: commands after `:`, members after a dot, and otherwise names and keywords.

#include "driver/repl/repl.h"
#include "frontend/source/spelling.h"

namespace sheer::repl {
namespace {

/// `text`, which ends with a quote, without the literal that this closes.
llvm::StringRef dropLiteral(llvm::StringRef text) {
  size_t opening = text.size() - 1;
  do
    opening = text.rfind(text.back(), opening);
  while (opening != llvm::StringRef::npos && text.take_front(opening).ends_with("\\"));
  return opening == llvm::StringRef::npos ? "" : text.take_front(opening);
}

/// The operand that `text` ends with, such as `table["a"].find(x)!`. The line is unfinished, so it
/// cannot be parsed; it is read backwards instead.
llvm::StringRef lastOperandOf(llvm::StringRef text) {
  llvm::StringRef before = text;
  for (int depth = 0; !before.empty();) {
    char last = before.back();
    if (last == '"' || last == '\'') {
      before = dropLiteral(before);
      continue;
    }
    depth += llvm::StringRef(")]").contains(last) ? 1 : 0;
    bool isInOperand = isInName(last) || last == '!' || (last == '.' && !before.ends_with(".."));
    if (depth == 0 && !isInOperand)
      break;
    depth -= llvm::StringRef("([").contains(last) ? 1 : 0;
    before = before.drop_back();
  }
  return text.drop_front(before.size()).ltrim('!');
}

} // namespace

std::vector<std::string> Repl::complete(llvm::StringRef line, size_t& wordStart) {
  llvm::StringRef word = lastWordOf(line);
  llvm::StringRef before = line.drop_back(word.size());
  wordStart = before.size();

  std::vector<llvm::StringRef> names;
  if (before.trim() == ":") {
    for (const Command& command : commands())
      names.push_back(command.name);
  } else if (before.ends_with(".") && !before.ends_with("..")) {
    if (llvm::StringRef base = lastOperandOf(before.drop_back()); !base.empty())
      names = session_.namesAfter(base);
  } else {
    names = session_.namesAfter("");
    llvm::append_range(names, syntax::keywords());
  }
  std::set<std::string> matching;
  for (llvm::StringRef name : names)
    if (name.starts_with(word))
      matching.emplace(name);
  return {matching.begin(), matching.end()};
}

} // namespace sheer::repl
