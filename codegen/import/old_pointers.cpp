// A pointer's type once said what it points to, as in `i32*`, and instructions relied on that.
// Now every pointer is a `ptr`, and an instruction that needs the other type names it itself.

#include "codegen/import/upgrade.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringMap.h>

namespace sheer::import {
namespace {

using llvm::StringRef;

bool startsType(StringRef token) {
  if (token.starts_with("%") || token == "[" || token == "{" || token == "<")
    return true;
  if (token.consume_front("i"))
    return !token.empty() && llvm::all_of(token, llvm::isDigit);
  return llvm::is_contained({"void", "ptr", "half", "bfloat", "float", "double", "fp128",
                             "x86_fp80", "ppc_fp128", "x86_mmx"},
                            token);
}

/// The first token of the type that ends with the one at `last`.
size_t startOfType(const Tokens& tokens, size_t last) {
  while (last > 0 && (tokens[last] == "*" || tokens[last] == ")" || tokens[last] == "addrspace"))
    last = std::max<size_t>(tokens.partner(last), 1) - 1;
  return std::min(last, tokens.partner(last));
}

/// Where `T` ends in `T*` or `T addrspace(1)*`.
size_t endOfPointee(const Tokens& tokens, size_t star) {
  return tokens[star - 4] == "addrspace" && tokens[star - 1] == ")" ? star - 4 : star;
}

std::string opaquePointer(const Tokens& tokens, size_t star) {
  if (endOfPointee(tokens, star) == star)
    return "ptr";
  return ("ptr addrspace(" + tokens[star - 2] + ")").str();
}

class PointerRules {
public:
  PointerRules(const Tokens& tokens, Editor& editor) : tokens_(tokens), editor_(editor) {
    for (size_t name : tokens.globalDefinitions())
      definitions_[tokens[name]] = name;
  }

  void run() {
    for (size_t index = 0; index < tokens_.size(); ++index) {
      StringRef token = tokens_[index];
      if (token == "load")
        nameThePointee(index, Message::IrOldLoad);
      else if (token == "getelementptr")
        nameThePointee(index, Message::IrOldGetElementPtr);
      else if (token == "alias")
        nameThePointee(index, Message::IrOldAlias);
      else if (llvm::is_contained({"sret", "byval", "inalloca"}, token))
        giveAttributeAType(index);
    }
    for (size_t index = 0; index < tokens_.size(); ++index)
      if (tokens_[index] == "call" || tokens_[index] == "invoke")
        upgradeCall(index);
    makePointersOpaque();
  }

private:
  /// Skips words such as `volatile` and `dereferenceable(8)`.
  size_t typeAfter(size_t keyword) const {
    size_t index = keyword + 1;
    while (index < tokens_.size() && !startsType(tokens_[index]))
      ++index;
    return index;
  }

  /// What the type that starts at `first` points to; empty if it is not a typed pointer.
  std::string pointee(size_t first) const {
    size_t last = endOfType(tokens_, first) - 1;
    if (tokens_[first] == "<" && tokens_[last - 1] == "*") // a vector of pointers
      first = startOfType(tokens_, --last);
    if (tokens_[last] != "*")
      return "";
    return withOpaquePointers(tokens_, first, endOfPointee(tokens_, last));
  }

  /// `load i32* %p` becomes `load i32, i32* %p`.
  void nameThePointee(size_t keyword, Message reason) {
    size_t first = typeAfter(keyword);
    if (tokens_[endOfType(tokens_, first)] == ",") {
      namesPointees_ = true;
    } else if (std::string type = pointee(first); !type.empty()) {
      editor_.insertBefore(first, type + ", ", reason);
    }
  }

  /// `%pair* sret %p` becomes `%pair* sret(%pair) %p`.
  void giveAttributeAType(size_t attribute) {
    if (tokens_[attribute + 1] == "(")
      return;
    size_t first = attribute;
    while (first > 0 && tokens_[first - 1] != "," && tokens_[first - 1] != "(")
      first = std::min(first - 1, tokens_.partner(first - 1));
    if (std::string type = pointee(first); !type.empty())
      editor_.insertAfter(attribute, "(" + type + ")", Message::IrOldAttribute);
  }

  /// In `call void (i32)* @f()`, LLVM 3.6 saw the type of `@f`, and LLVM 3.7 that of its result.
  bool isTypeOfCallee(size_t first, size_t callee) const {
    auto found = definitions_.find(tokens_[callee]);
    if (found == definitions_.end())
      return !namesPointees_;
    size_t name = found->second;
    return name - startOfType(tokens_, name - 1) < callee - first;
  }

  /// `call i32 (i8*, ...)* @printf` loses its last `*`.
  void upgradeCall(size_t keyword) {
    size_t first = typeAfter(keyword);
    size_t star = endOfType(tokens_, first) - 1;
    if (tokens_[star] == "*" && tokens_[star - 1] == ")" && endOfPointee(tokens_, star) == star &&
        isTypeOfCallee(first, star + 1)) {
      editor_.replace(star, star + 1, "", Message::IrOldCall);
      removedStars_.push_back(star);
    }
  }

  /// Goes backwards, since it is the end of a type that shows it to be a pointer.
  void makePointersOpaque() {
    for (size_t index = tokens_.size(); index-- > 0;) {
      if (tokens_[index] != "*" || llvm::binary_search(removedStars_, index))
        continue;
      size_t first = startOfType(tokens_, index);
      if (startsType(tokens_[first])) {
        // `i8*null` needs a space once the star has gone.
        bool touchesNext = tokens_.span(index).end == tokens_.span(index + 1).begin &&
                           llvm::isAlnum((tokens_[index + 1].str() + " ").front());
        editor_.replace(first, index + 1, opaquePointer(tokens_, index) + (touchesNext ? " " : ""),
                        Message::IrOldPointer);
      }
      index = first;
    }
  }

  const Tokens& tokens_;
  Editor& editor_;
  llvm::StringMap<size_t> definitions_;
  std::vector<size_t> removedStars_;
  /// Whether the file is written for LLVM 3.7 or later.
  bool namesPointees_ = false;
};

} // namespace

size_t endOfType(const Tokens& tokens, size_t first) {
  size_t end = tokens.after(first);
  while (tokens[end] == "*" || tokens[end] == "(" || tokens[end] == "addrspace")
    end = tokens.after(end);
  return end;
}

std::string withOpaquePointers(const Tokens& tokens, size_t first, size_t end) {
  std::vector<std::string> pieces;
  for (size_t index = end; index-- > first;) {
    bool isPointer = tokens[index] == "*";
    pieces.push_back(isPointer ? opaquePointer(tokens, index) : tokens[index].str());
    if (isPointer)
      index = startOfType(tokens, index);
    if (index > first && tokens.span(index - 1).end != tokens.span(index).begin)
      pieces.emplace_back(" ");
  }
  return llvm::join(llvm::reverse(pieces), "");
}

void upgradePointers(const Tokens& tokens, Editor& editor) {
  PointerRules(tokens, editor).run();
}

} // namespace sheer::import
