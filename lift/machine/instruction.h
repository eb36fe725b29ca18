// One decoded instruction, with its operands in Intel's order.
#pragma once

#include <llvm/ADT/SmallVector.h>
#include <llvm/ADT/StringRef.h>

#include <optional>
#include <string>

namespace sheer::lift {

enum RegisterNumber : uint8_t {
  Rax,
  Rcx,
  Rdx,
  Rbx,
  Rsp,
  Rbp,
  Rsi,
  Rdi,
  R8,
  R9,
  R10,
  R11,
  R12,
  R13,
  R14,
  R15,
  Xmm0,
};
constexpr uint8_t registerCount = Xmm0 + 16;

/// A register, or a part of one: `ah` is one byte of `Rax`, at offset 1.
struct Register {
  uint8_t number;
  uint8_t bytes = 8;
  uint8_t offset = 0;

  bool isVector() const { return number >= Xmm0; }
  bool operator==(const Register&) const = default;
};

/// That of the whole register.
std::string nameOf(unsigned number);
std::optional<Register> registerNamed(llvm::StringRef name);

struct Operand {
  enum class Kind : uint8_t { Register, Number, Memory };

  Kind kind = Kind::Number;
  /// 0 for a number, and for the address in a `lea`.
  unsigned bits = 0;
  /// The register itself, or the base of an address.
  std::optional<Register> base;
  std::optional<Register> index;
  uint8_t scale = 1;
  /// Whether the address is relative to `rip`. `value` is then the whole of it.
  bool isRelative = false;
  bool isThreadLocal = false;
  int64_t value = 0;

  bool isRegister() const { return kind == Kind::Register; }
  bool isNumber() const { return kind == Kind::Number; }
  bool isMemory() const { return kind == Kind::Memory; }
  bool operator==(const Operand&) const = default;
};

struct Instruction {
  /// Where control goes. A `Branch` is conditional.
  enum class Flow : uint8_t { Plain, Call, Jump, Branch, Return, Stop };

  uint64_t address = 0;
  uint8_t size = 0;
  Flow flow = Flow::Plain;
  std::string text;
  std::string mnemonic;
  llvm::SmallVector<Operand, 2> operands;
  /// Whether it has a `rep` prefix.
  bool repeats = false;
  /// False if it has a prefix, or a register, that we have no word for.
  bool isUnderstood = true;
  /// A bit for each general register that it changes.
  uint16_t changed = 0;

  uint64_t end() const { return address + size; }
  bool transfers() const {
    return flow == Flow::Call || flow == Flow::Jump || flow == Flow::Branch;
  }
  /// Of a call or a jump that names where it goes.
  std::optional<uint64_t> target() const {
    return transfers() && operands.size() == 1 && operands[0].isNumber()
               ? std::optional<uint64_t>(operands[0].value)
               : std::nullopt;
  }
};

/// Sets the text, the mnemonic and the operands from what LLVM has printed.
void parseInto(Instruction& instruction, llvm::StringRef printed);

} // namespace sheer::lift
