// Logic, shifts, and the instructions that test and count bits.

#include "lift/semantics/rules.h"

namespace sheer::lift {
namespace {

namespace intrinsic = llvm::Intrinsic;
using Opcode = llvm::Instruction::BinaryOps;

Value* constant(Cpu& cpu, uint64_t value) {
  return llvm::ConstantInt::get(cpu.type(), value);
}

Value* logic(Cpu& cpu, Opcode opcode) {
  Value* right =
      opcode == Opcode::Xor && cpu.areSame() ? constant(cpu, 0) : cpu.read(1, cpu.type());
  // `xor eax, eax` and `or eax, -1` are ways to write a constant.
  auto* known = llvm::dyn_cast<llvm::ConstantInt>(right);
  bool isDecided = cpu.areSame() || (known && opcode == Opcode::Or && known->isMinusOne());
  Value* result = isDecided ? right : cpu.CreateBinOp(opcode, cpu.read(0), right);
  auto never = [&] { return cpu.getFalse(); };
  setFlags(cpu, result, never, never);
  return result;
}

Value* bitOf(Cpu& cpu, Value* value, Value* position) {
  return cpu.CreateTrunc(cpu.CreateLShr(value, position), cpu.getInt1Ty());
}

/// A shift or a rotation is a funnel shift of its operand and what comes in from the side.
struct Shift {
  enum class Filler : uint8_t { Zeros, Sign, Itself, Operand };
  bool isLeft;
  Filler filler;

  Value* apply(Cpu& cpu, Value* value, Value* count) const {
    if (filler == Filler::Itself || filler == Filler::Operand) {
      Value* other = filler == Filler::Itself ? value : cpu.read(1);
      return cpu.CreateIntrinsic(isLeft ? intrinsic::fshl : intrinsic::fshr, value->getType(),
                                 {isLeft ? value : other, isLeft ? other : value, count});
    }
    // The count of a narrow shift can be more than its width.
    llvm::Type* wide = cpu.getIntNTy(std::max(32U, cpu.type()->getBitWidth()));
    Value* extended = cpu.CreateIntCast(value, wide, filler == Filler::Sign);
    Opcode opcode = isLeft ? Opcode::Shl : filler == Filler::Sign ? Opcode::AShr : Opcode::LShr;
    return cpu.CreateTrunc(cpu.CreateBinOp(opcode, extended, cpu.CreateZExt(count, wide)),
                           cpu.type());
  }

  /// The carry is the last bit to leave, which one step less would have left at the edge.
  void setFlagsAfter(Cpu& cpu, Value* value, Value* count, Value* result) const {
    auto carry = [&] {
      Value* less = cpu.CreateAnd(cpu.CreateSub(count, constant(cpu, 1)),
                                  cpu.type()->getBitWidth() == 64 ? 63 : 31);
      Value* almost = apply(cpu, value, less);
      return isLeft ? cpu.CreateIsNeg(almost) : cpu.CreateTrunc(almost, cpu.getInt1Ty());
    };
    auto overflow = [&] { return cpu.CreateIsNeg(cpu.CreateXor(value, result)); };
    if (filler != Filler::Itself)
      return setFlags(cpu, result, carry, overflow);
    cpu.set(Carry, carry);
    cpu.set(Overflow, overflow);
    Value* sign = cpu.get(Sign);
    cpu.set(Less, [&] { return cpu.CreateXor(sign, overflow()); });
  }

  void operator()(Cpu& cpu) const {
    Value* value = cpu.read(0);
    Value* count = cpu.count() == 1 ? cpu.getInt8(1) : cpu.read(cpu.count() - 1, cpu.getInt8Ty());
    count =
        cpu.CreateZExt(cpu.CreateAnd(count, cpu.type()->getBitWidth() == 64 ? 63 : 31), cpu.type());
    Value* result = apply(cpu, value, count);
    // A count of 0 changes no flag.
    auto* known = llvm::dyn_cast<llvm::ConstantInt>(count);
    if (!known)
      cpu.keepFlagsIf([&] { return cpu.CreateIsNull(count); },
                      [&] { setFlagsAfter(cpu, value, count, result); });
    else if (!known->isZero())
      setFlagsAfter(cpu, value, count, result);
    cpu.write(0, result);
  }
};

/// `bt`, and with `change` one of its kin that also sets, clears or flips the bit.
void testBit(Cpu& cpu, std::optional<Opcode> change) {
  if (cpu.operand(0).isMemory() && !cpu.operand(1).isNumber())
    Cpu::refuse("a bit string in memory is not supported");
  Value* value = cpu.read(0);
  Value* position = cpu.CreateAnd(cpu.read(1, cpu.type()), cpu.type()->getBitWidth() - 1);
  cpu.set(Carry, [&] { return bitOf(cpu, value, position); });
  if (!change)
    return;
  Value* mask = cpu.CreateShl(constant(cpu, 1), position);
  cpu.write(0, cpu.CreateBinOp(*change, value, change == Opcode::And ? cpu.CreateNot(mask) : mask));
}

Value* countZeros(Cpu& cpu, Value* value, bool isLeading) {
  return cpu.CreateBinaryIntrinsic(isLeading ? intrinsic::ctlz : intrinsic::cttz, value,
                                   cpu.getFalse());
}

/// `bsf` and `bsr` leave their destination alone if no bit is set.
void scanBits(Cpu& cpu, bool isFromTop) {
  Value* value = cpu.read(1);
  Value* zeros = countZeros(cpu, value, isFromTop);
  Value* position = isFromTop ? cpu.CreateXor(zeros, cpu.type()->getBitWidth() - 1) : zeros;
  Value* isZero = cpu.CreateIsNull(value);
  cpu.set(Zero, [&] { return isZero; });
  cpu.write(0, cpu.CreateSelect(isZero, cpu.read(0), position));
}

void countBits(Cpu& cpu, intrinsic::ID kind) {
  Value* value = cpu.read(1);
  bool countsOnes = kind == intrinsic::ctpop;
  Value* count = countsOnes ? cpu.CreateUnaryIntrinsic(kind, value)
                            : countZeros(cpu, value, kind == intrinsic::ctlz);
  cpu.set(Carry, [&] { return countsOnes ? cpu.getFalse() : cpu.CreateIsNull(value); });
  cpu.set(Zero, [&] { return cpu.CreateIsNull(count); });
  cpu.write(0, count);
}

} // namespace

void addBitOperations(Rules& rules) {
  for (auto [name, opcode] :
       {std::pair{"and", Opcode::And}, {"or", Opcode::Or}, {"xor", Opcode::Xor}})
    rules[name] = [opcode](Cpu& cpu) { cpu.write(0, logic(cpu, opcode)); };
  rules["test"] = [](Cpu& cpu) { logic(cpu, Opcode::And); };
  rules["not"] = [](Cpu& cpu) { cpu.write(0, cpu.CreateNot(cpu.read(0))); };
  rules["bswap"] = [](Cpu& cpu) {
    cpu.write(0, cpu.CreateUnaryIntrinsic(intrinsic::bswap, cpu.read(0)));
  };

  using enum Shift::Filler;
  rules["shl"] = Shift{true, Zeros};
  rules["shr"] = Shift{false, Zeros};
  rules["sar"] = Shift{false, Sign};
  rules["rol"] = Shift{true, Itself};
  rules["ror"] = Shift{false, Itself};
  rules["shld"] = Shift{true, Operand};
  rules["shrd"] = Shift{false, Operand};

  rules["bt"] = std::bind_back(testBit, std::nullopt);
  rules["bts"] = std::bind_back(testBit, Opcode::Or);
  rules["btr"] = std::bind_back(testBit, Opcode::And);
  rules["btc"] = std::bind_back(testBit, Opcode::Xor);
  rules["bsf"] = std::bind_back(scanBits, false);
  rules["bsr"] = std::bind_back(scanBits, true);
  rules["tzcnt"] = std::bind_back(countBits, intrinsic::cttz);
  rules["lzcnt"] = std::bind_back(countBits, intrinsic::ctlz);
  rules["popcnt"] = std::bind_back(countBits, intrinsic::ctpop);
}

} // namespace sheer::lift
