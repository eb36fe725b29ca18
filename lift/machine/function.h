// The machine code of one function, and the ways that control can take through it.
#pragma once

#include "lift/machine/binary.h"
#include "lift/machine/facts.h"

#include <llvm/ADT/STLFunctionalExtras.h>

namespace sheer::lift {

/// An instruction in its function.
struct Step {
  /// Nothing if control never gets here.
  std::optional<Facts> facts;
  /// The steps that it can jump to.
  llvm::SmallVector<unsigned, 1> jumps;
  bool fallsThrough = false;
  /// Whether it calls a function, or jumps to one; and which, if it says.
  bool calls = false;
  const Symbol* callee = nullptr;
  /// The number of the basic block that starts here, from 1; or 0.
  unsigned block = 0;
};

class Function {
public:
  using Returns = llvm::function_ref<bool(const Symbol& callee)>;

  /// Decodes it, with the part that gcc has moved away as `NAME.cold`.
  Function(const Binary& binary, const Symbol& symbol);

  /// Fills in `steps`.
  void follow(Returns returns);
  std::optional<unsigned> indexOf(uint64_t address) const;
  /// Whether it has any way back to its caller. This needs no `steps`.
  bool mayReturn() const;
  /// `entry`, `L1`, `L2`...
  std::string labelOf(unsigned index) const;
  /// The steps that can come next.
  llvm::SmallVector<unsigned, 2> successors(unsigned index) const;

  const Binary& binary;
  const Symbol& symbol;
  std::vector<Instruction> code;
  std::vector<Step> steps;

private:
  void append(const Symbol& part);
  void connect(unsigned index, const Facts& facts, Returns returns);
  void connectIndirect(unsigned index, const Facts& facts);
  std::set<uint64_t> mentionedAddresses() const;
  void addTable(uint64_t table, unsigned entryBytes, Step& step) const;
  void addLabels(Step& step) const;
  void numberBlocks();

  /// Of each part, which index it starts at.
  std::vector<std::pair<const Symbol*, unsigned>> parts_;
};

/// In the order of their addresses.
std::vector<const Symbol*> functionsOf(const Binary& binary);

} // namespace sheer::lift
