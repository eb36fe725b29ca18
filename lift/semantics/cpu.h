// An IRBuilder that knows the processor's registers and flags. Each is a stack slot, which LLVM's
// SROA later turns into plain values. The rules for instructions are written in these words.
#pragma once

#include "lift/machine/function.h"

#include <llvm/IR/IRBuilder.h>

#include <bitset>

namespace sheer::lift {

using llvm::Value;

/// `Less` is sign != overflow. Kept as a flag of its own, `cmp` and `jl` become one `icmp slt`.
enum Flag : uint8_t { Carry, Zero, Sign, Overflow, Parity, Less, FlagCount };

/// A set of flags and of parts of registers. A general register has the four parts that can be
/// written alone: byte 0, byte 1, bytes 2 and 3, and the rest. An SSE register has four equal ones.
using Parts = std::bitset<4 * registerCount + int{FlagCount}>;
Parts partsOf(Register part);
Parts partsOf(Flag flag);
inline Register whole(unsigned number) {
  return {static_cast<uint8_t>(number), static_cast<uint8_t>(number < Xmm0 ? 8 : 16)};
}

/// What an instruction reads and writes.
struct Effects {
  Parts read;
  Parts written;
  /// A source register of which only those parts matter that matter in the destination.
  std::optional<std::pair<Register, Register>> copied;
};

/// Says where the things that machine code has addresses for are in the IR.
class Memory {
public:
  virtual ~Memory() = default;
  virtual llvm::Constant* global(uint64_t address) = 0;
  /// So many bytes from where `rsp` was on entry.
  virtual Value* stack(int64_t offset) = 0;
};

class Cpu : public llvm::IRBuilder<> {
public:
  Cpu(const Binary& binary, llvm::BasicBlock* entry, Memory& memory)
      : IRBuilder(entry), binary_(binary), entry_(entry), memory_(memory) {}

  /// Goes on to `instruction`. Only the flags in `wanted` will be computed.
  void begin(const Instruction& instruction, const Facts& facts, const Parts& wanted);
  const Instruction& instruction() const { return *instruction_; }
  const Facts& facts() const { return *facts_; }
  [[noreturn]] static void refuse(const std::string& reason) { throw Refusal{reason}; }

  // ---- Operands, by their positions

  const Operand& operand(unsigned position) const;
  size_t count() const { return instruction_->operands.size(); }
  /// The integer type of the first operand.
  llvm::IntegerType* type();
  bool areSame() const { return count() == 2 && operand(0) == operand(1); }
  /// Without a `type`, an integer of its own width.
  Value* read(unsigned position, llvm::Type* type = nullptr);
  void write(unsigned position, Value* value);
  /// The same for a value that starts `offset` bytes into an SSE register.
  Value* readPart(unsigned position, llvm::Type* type, unsigned offset);
  void writePart(unsigned position, Value* value, unsigned offset);
  /// Of a memory operand, as an `i64`.
  Value* address(unsigned position);
  /// Copies all 16 bytes of the second operand to the first.
  void copyVector();
  /// Says that each lane of the result depends only on that lane of both operands.
  void markAsLanewise();

  // ---- Registers, flags and memory

  /// `part` says where the value starts, and `type` how long it is.
  Value* get(Register part, llvm::Type* type = nullptr);
  /// As in the processor, writing 32 bits of a general register clears the other 32.
  void set(Register part, Value* value);
  /// Clears the bytes of an SSE register from `offset` on.
  void clear(Register vector, unsigned offset = 0);
  Value* get(Flag flag);
  void set(Flag flag, llvm::function_ref<Value*()> compute);
  /// The flags that `action` sets stay as they were if `condition` holds.
  void keepFlagsIf(llvm::function_ref<Value*()> condition, llvm::function_ref<void()> action);
  /// `rsp + offset`, as a pointer.
  Value* onStack(int64_t offset);
  Value* load(llvm::Type* type, Value* pointer) {
    return CreateAlignedLoad(type, pointer, llvm::Align());
  }
  void store(Value* value, Value* pointer) { CreateAlignedStore(value, pointer, llvm::Align()); }

  /// Of the latest instruction.
  Effects effects;

private:
  Value* slot(unsigned number, llvm::Type* type, const llvm::Twine& name);
  Value* placeOf(Register part);
  Value* pointer(const Operand& memory);
  Value* number(const Operand& operand);
  Value* constantAt(const Operand& memory, llvm::Type* type);
  Value* sum(const Operand& memory);

  const Binary& binary_;
  llvm::BasicBlock* entry_;
  Memory& memory_;
  const Instruction* instruction_ = nullptr;
  const Facts* facts_ = nullptr;
  Parts wanted_;
  llvm::function_ref<Value*()> keepsFlags_;
  std::array<Value*, size_t{registerCount} + FlagCount> slots_{};
};

} // namespace sheer::lift
