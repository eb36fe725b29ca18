// What the files of this folder share. Each `describe` function returns the first line of an
// explanation, and leaves any further lines with the Narrator, which remembers what has been said.
#pragma once

#include "inspect/explain/names.h"
#include "inspect/explain/wording.h"

#include <llvm/ADT/StringSet.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/Instructions.h>

#include <optional>

namespace sheer::inspect {

struct Narrator {
  explicit Narrator(const llvm::Module& module) : name(module) {}

  /// Adds a further line.
  void add(std::string line) { further_.push_back(std::move(line)); }
  /// Adds a further line, unless it is empty or has been given before.
  void note(llvm::StringRef line);
  /// Says what a term means, unless that has been done for `topic`, or else for the same words.
  void define(llvm::StringRef term, llvm::StringRef meaning, llvm::StringRef topic = "");
  /// Ends one explanation.
  Lines finish(llvm::StringRef firstLine);

  /// Words an instruction from a pattern. One that starts with a capital is an action, such as
  /// "Frees $0"; any other is a value, such as "$0 plus $1". In a pattern:
  ///
  ///   $0 to $9   an operand          $"0   the same, but its text if it points at a C string
  ///   $r         the result          $t    the result's type          $s   operand 0's type
  ///
  /// The types of vectors are given as those of their lanes.
  std::string sentence(const llvm::Instruction& instruction, llvm::StringRef pattern);
  /// The same, for an operation that treats each lane of a vector separately.
  std::string laneByLane(const llvm::Instruction& instruction, llvm::StringRef pattern);
  /// The same pattern, said of any call of `function`.
  std::string anyCall(const llvm::Function& function, llvm::StringRef pattern);
  /// "Sets %result to `value`."
  std::string sets(const llvm::Instruction& instruction, llvm::StringRef value);

  /// "8 bytes", or nothing if the size is not fixed.
  std::optional<std::string> sizeOf(llvm::Type* type) const;
  /// Whether `block` starts a loop, in that it dominates a block that jumps to it.
  bool startsLoop(const llvm::BasicBlock& block);

  Names name;

private:
  llvm::DominatorTree dominators_;
  Lines further_;
  llvm::StringSet<> said_;
};

/// Whether a function has the parameters and the result that `pattern` speaks of. One that merely
/// shares its name with a well-known function may not.
bool fits(llvm::StringRef pattern, const llvm::Function& function);
/// The text that `pointer` points at, if it is a constant C string.
std::optional<llvm::StringRef> textAt(const llvm::Value* pointer);

// ---- operations.cpp, memory.cpp, control_flow.cpp, calls.cpp

std::string describeOperation(Narrator& narrator, const llvm::Instruction& instruction);
/// Nothing for an instruction of another kind.
std::optional<std::string> describeMemory(Narrator& narrator, const llvm::Instruction& instruction);
std::optional<std::string> describeControl(Narrator& narrator,
                                           const llvm::Instruction& instruction);
std::string describeCall(Narrator& narrator, const llvm::CallBase& call);
/// Adds what a function does, if it is a well-known one, and its name in the source.
void notePurpose(Narrator& narrator, const llvm::Function& function);
/// "field 1", or "field 1 (length)" if the type is one of Sheer's.
std::string fieldOf(const llvm::StructType& type, uint64_t index);

// ---- definitions.cpp

std::string describeBlock(Narrator& narrator, const llvm::BasicBlock& block);
std::string describeFunction(Narrator& narrator, const llvm::Function& function);
std::string describeVariable(Narrator& narrator, const llvm::GlobalVariable& variable);
std::string describeStruct(Narrator& narrator, const llvm::StructType& type);

// ---- keywords.cpp, attributes.cpp

void noteKeywords(Narrator& narrator, const llvm::Instruction& instruction);
void noteKeywords(Narrator& narrator, const llvm::GlobalObject& global);
void noteIfNumbered(Narrator& narrator, const llvm::Value& value);
void noteAttributes(Narrator& narrator, llvm::AttributeList attributes);

// ---- intrinsics.cpp, c_library.cpp, sheer_names.cpp

/// What is known of a function by its name.
struct KnownFunction {
  /// Empty if only the note can be trusted.
  std::string pattern;
  llvm::StringRef note;
  bool isLaneByLane = false;
};
std::optional<KnownFunction> knownIntrinsic(const llvm::Function& function);
std::optional<KnownFunction> knownCFunction(const llvm::Function& function);
std::optional<KnownFunction> knownSheerFunction(const llvm::Function& function);
const Wording* knownSheerAttribute(llvm::StringRef name);

struct SheerType {
  llvm::StringRef purpose;
  llvm::SmallVector<llvm::StringRef, 3> fields;
};
std::optional<SheerType> knownSheerType(const llvm::StructType& type);

} // namespace sheer::inspect
