// What a view looks at, and the rows of text that views are made of.
#pragma once

#include "frontend/source/source_file.h"

#include <llvm/IR/Instructions.h>
#include <llvm/IR/Module.h>

#include <functional>

namespace sheer::inspect {

struct SourceLine {
  /// Null if the line is not known.
  const SourceFile* file = nullptr;
  unsigned number = 0;

  bool operator==(const SourceLine&) const = default;
};

/// For each basic block of some machine code: its text, and the blocks that can follow it.
using MachineGraph = std::vector<std::pair<std::string, std::vector<unsigned>>>;

/// A module, Sheer's or anyone's, and the part of it that the user wants to see.
struct Subject {
  llvm::Module* module;
  /// By name, since passes delete and replace functions.
  std::vector<std::string> symbols;
  /// The user's files, by the names that debug locations have for them.
  llvm::StringMap<const SourceFile*> sources;
  /// Gives the comment for the line of a call, or nothing.
  std::function<std::string(const llvm::CallInst&)> commentOn = [](const llvm::CallInst&) {
    return "";
  };

  /// If the module was lifted: what each function was lifted from.
  const llvm::StringMap<MachineGraph>* machineCode = nullptr;

  /// Those of `symbols` that have a body now.
  std::vector<llvm::Function*> functions() const;
  /// For code that was inlined from a library, this is the line of the user's call.
  SourceLine lineOf(const llvm::DILocation* location) const;
  SourceLine lineOf(const llvm::Function& function) const;
  /// The same subject, narrowed to one function.
  Subject only(llvm::StringRef symbol) const {
    return {module, {symbol.str()}, sources, commentOn, machineCode};
  }
};

struct Row {
  std::string text;
  SourceLine source;
  /// What the row means, in plain words.
  std::vector<std::string> about;
  /// The function, block or instruction that starts in this row; and the block that the row is in.
  const llvm::Value* value = nullptr;
  const llvm::BasicBlock* block = nullptr;
  const llvm::Function* function = nullptr;
};

using Rows = std::vector<Row>;

} // namespace sheer::inspect
