// The old spellings that have nothing to do with pointers: those of metadata, and a few that only
// the output of an old Clang is likely to hold.

#include "codegen/import/upgrade.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringSwitch.h>

namespace sheer::import {
namespace {

using llvm::StringRef;

bool definesMetadata(const Tokens& tokens, size_t index) {
  return tokens[index].starts_with("!") && tokens[index + 1] == "=";
}

/// Debug information changed with every release until LLVM 8, which brought `spFlags`.
bool hasOldDebugInfo(const Tokens& tokens) {
  StringRef text = tokens.file().text();
  return (text.contains("!llvm.dbg.") || text.contains("@llvm.dbg.")) && !text.contains("spFlags:");
}

/// Other metadata may share nodes with debug information, and no program needs any of it.
void removeAllMetadata(const Tokens& tokens, Editor& editor) {
  for (size_t index = 0; index < tokens.size(); ++index) {
    size_t first = index;
    size_t end = 0;
    if (definesMetadata(tokens, index) || tokens[index].starts_with("@llvm.dbg.")) {
      first = tokens.startOfLine(index);
      end = tokens.endOfLine(index);
    } else if (tokens[index].starts_with("!") && tokens[index + 1].starts_with("!")) {
      // An attachment, such as `, !dbg !7`.
      first = tokens[index - 1] == "," ? index - 1 : index;
      end = tokens[index + 1] == "!" ? tokens.after(index + 2) : index + 2;
    } else {
      continue;
    }
    editor.remove(first, end, Message::IrOldDebugInfo);
    index = end - 1;
  }
}

/// The word stays where it is the type of a parameter.
void removeWordMetadata(const Tokens& tokens, Editor& editor) {
  for (size_t index = 0; index < tokens.size(); index = tokens.after(index))
    if (definesMetadata(tokens, index))
      for (size_t end = tokens.endOfLine(index); index + 1 < end; ++index)
        if (tokens[index] == "metadata")
          editor.remove(index, index + 1, Message::IrOldMetadata);
}

/// Moves `personality i8* @f` from each `landingpad` of a function to before its body.
void movePersonality(const Tokens& tokens, size_t body, Editor& editor) {
  std::string personality;
  for (size_t index = body; index < tokens.partner(body); ++index) {
    if (tokens[index] != "personality")
      continue;
    size_t value = endOfType(tokens, index + 1);
    size_t end = tokens[value] == "bitcast" ? tokens.after(value + 1) : value + 1;
    personality = withOpaquePointers(tokens, index, end);
    editor.remove(index, end, Message::IrOldPersonality);
  }
  if (!personality.empty())
    editor.insertBefore(body, personality + " ", Message::IrOldPersonality);
}

bool isOrdering(StringRef token) {
  return llvm::is_contained({"monotonic", "acquire", "release", "acq_rel", "seq_cst"}, token);
}

/// A `cmpxchg` with one ordering gave only the value that it found.
void upgradeCompareExchange(const Tokens& tokens, size_t keyword, Editor& editor) {
  constexpr Message reason = Message::IrOldCompareExchange;
  size_t end = tokens.endOfLine(keyword);
  size_t ordering = keyword;
  size_t type = keyword;
  for (; ordering < end && !isOrdering(tokens[ordering]); ordering = tokens.after(ordering))
    if (tokens[ordering] == ",")
      type = ordering + 1;
  if (ordering >= end || isOrdering(tokens[ordering + 1]))
    return;
  StringRef onFailure = llvm::StringSwitch<StringRef>(tokens[ordering])
                            .Case("release", "monotonic")
                            .Case("acq_rel", "acquire")
                            .Default(tokens[ordering]);
  editor.insertAfter(ordering, " " + onFailure, reason);
  if (tokens[keyword - 1] != "=")
    return;
  StringRef result = tokens[keyword - 2];
  std::string pair = "%pair.of." + nameIn(result);
  std::string valueType = withOpaquePointers(tokens, type, endOfType(tokens, type));
  editor.replace(keyword - 2, keyword - 1, pair, reason);
  editor.insertAfter(
      end - 1, "  " + result + " = extractvalue { " + valueType + ", i1 } " + pair + ", 0", reason);
}

/// `{ i32, void ()* }` gains a `ptr`, and each value of that type a `ptr null`.
void addThirdField(const Tokens& tokens, size_t list, Editor& editor) {
  for (size_t index = list, end = tokens.endOfLine(list); index < end; ++index) {
    if (tokens[index] != "{")
      continue;
    unsigned commas = 0;
    for (size_t inner = index + 1; inner < tokens.partner(index); inner = tokens.after(inner))
      commas += tokens[inner] == "," ? 1 : 0;
    if (commas == 1)
      editor.insertAfter(tokens.partner(index) - 1,
                         tokens[index + 2] == "," ? ", ptr" : ", ptr null",
                         Message::IrOldConstructors);
  }
}

void upgradeKeyword(const Tokens& tokens, size_t index, Editor& editor) {
  constexpr Message reason = Message::IrOldKeyword;
  StringRef word = tokens[index];
  StringRef next = tokens[index + 1];
  StringRef renamed = llvm::StringSwitch<StringRef>(word)
                          .StartsWith("linker_private", word.ends_with(":") ? "" : "private")
                          .Case("linkonce_odr_auto_hide", "linkonce_odr")
                          .Case("singlethread", "syncscope(\"singlethread\")")
                          .Case("x86_mmx", "<1 x i64>")
                          .Default("");
  if (!renamed.empty())
    editor.replace(index, index + 1, renamed, reason);
  else if (word == "inrange" && next != "(")
    editor.remove(index, index + 1, reason);
  else if (word == "comdat" && next.starts_with("$") && !tokens.startsLine(index + 1))
    editor.replace(index, index + 2, "comdat(" + next + ")", reason);
  else if (word == "alias" &&
           llvm::is_contained({"internal", "private", "weak", "weak_odr", "linkonce_odr"}, next))
    editor.replace(index, index + 2, next + " alias", reason);
}

} // namespace

void upgradeMetadata(const Tokens& tokens, Editor& editor) {
  if (hasOldDebugInfo(tokens))
    removeAllMetadata(tokens, editor);
  else
    removeWordMetadata(tokens, editor);
}

void upgradeRareSyntax(const Tokens& tokens, Editor& editor) {
  for (size_t index = 0; index < tokens.size(); index = tokens.after(index)) {
    if (tokens[index] == "{")
      movePersonality(tokens, index, editor);
    else if (tokens[index] == "@llvm.global_ctors" || tokens[index] == "@llvm.global_dtors")
      addThirdField(tokens, index, editor);
  }
  for (size_t index = 0; index < tokens.size(); ++index) {
    if (tokens[index] == "cmpxchg")
      upgradeCompareExchange(tokens, index, editor);
    else
      upgradeKeyword(tokens, index, editor);
  }
}

} // namespace sheer::import
