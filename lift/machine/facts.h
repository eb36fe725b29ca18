// What is known of the general registers before an instruction, whichever way control came. That is
// enough to follow the stack, and to find jump tables and the formats of `printf`.
#pragma once

#include "lift/machine/instruction.h"

#include <array>

namespace sheer::lift {

struct Fact {
  enum class Kind : uint8_t {
    Unknown,
    Number,
    /// So many bytes from where `rsp` was on entry.
    Stack,
    /// That number plus something, as is the target from a table of distances.
    Beyond,
    /// The result of arithmetic, which a function pointer never is.
    Computed,
    /// In `rdx`: the sign of `rax`, for a division of so many bits.
    SignOfRax,
  };
  Kind kind = Kind::Unknown;
  int32_t value = 0;

  std::optional<int64_t> as(Kind wanted) const {
    return kind == wanted ? std::optional(value) : std::nullopt;
  }
  bool operator==(const Fact&) const = default;
};

class Facts {
public:
  static Facts onEntry();

  const Fact& operator[](unsigned number) const { return registers_[number]; }
  /// Of the address that a memory operand has.
  Fact addressOf(const Operand& memory) const;
  /// How far `rsp` is from where it was on entry, if that is known.
  std::optional<int64_t> depth() const { return registers_[Rsp].as(Fact::Kind::Stack); }
  /// The offset of the last register that was saved for the caller. Arguments lie below it.
  int64_t endOfSaves() const { return endOfSaves_; }

  Facts after(const Instruction& instruction) const;
  /// Keeps what also holds in `other`. Returns whether anything was lost.
  bool meet(const Facts& other);

private:
  Fact valueOf(const Operand& operand) const;
  Fact resultOf(const Instruction& instruction) const;
  void followStack(const Instruction& instruction, const Facts& before);

  std::array<Fact, 16> registers_;
  /// A bit for each register that may no longer hold what it did on entry.
  uint16_t overwritten_ = 0;
  int32_t endOfSaves_ = 0;
};

} // namespace sheer::lift
