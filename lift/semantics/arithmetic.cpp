// Adding, subtracting, multiplying and dividing integers.

#include "lift/semantics/rules.h"

namespace sheer::lift {
namespace {

/// Both operands. If they are one register and only their difference counts, that is not read.
std::pair<Value*, Value*> operandsOf(Cpu& cpu, bool isDifference) {
  if (Value* zero = llvm::ConstantInt::get(cpu.type(), 0); isDifference && cpu.areSame())
    return {zero, zero};
  Value* left = cpu.read(0);
  return {left, cpu.read(1, cpu.type())};
}

/// The sign of a sum is wrong if it differs from the signs of both its terms.
Value* sumOverflows(Cpu& cpu, Value* one, Value* other, Value* total) {
  Value* differs = cpu.CreateXor(one, total);
  return cpu.CreateIsNeg(cpu.CreateAnd(differs, cpu.CreateXor(other, total)));
}

Value* overflowOf(Cpu& cpu, llvm::Intrinsic::ID operation, Value* left, Value* right) {
  return cpu.CreateExtractValue(cpu.CreateBinaryIntrinsic(operation, left, right), 1);
}

/// `carry` is null, or goes into the sum as well.
Value* add(Cpu& cpu, Value* left, Value* right, Value* carry, bool setsCarry = true) {
  Value* sum = cpu.CreateAdd(left, right);
  sum = carry ? cpu.CreateAdd(sum, cpu.CreateZExt(carry, sum->getType())) : sum;
  auto wraps = [&] {
    Value* isBelow = cpu.CreateICmpULT(sum, left);
    return carry ? cpu.CreateSelect(carry, cpu.CreateICmpULE(sum, left), isBelow) : isBelow;
  };
  setFlags(cpu, sum, setsCarry ? Lazy(wraps) : nullptr, [&] {
    return carry ? sumOverflows(cpu, left, right, sum)
                 : overflowOf(cpu, llvm::Intrinsic::sadd_with_overflow, left, right);
  });
  return sum;
}

Value* subtract(Cpu& cpu, Value* left, Value* right, Value* borrow) {
  Value* difference = cpu.CreateSub(left, right);
  if (borrow)
    difference = cpu.CreateSub(difference, cpu.CreateZExt(borrow, left->getType()));
  auto isLess = [&](llvm::CmpInst::Predicate less) {
    Value* plain = cpu.CreateICmp(less, left, right);
    return borrow ? cpu.CreateOr(plain, cpu.CreateAnd(borrow, cpu.CreateICmpEQ(left, right)))
                  : plain;
  };
  setFlags(
      cpu, difference, [&] { return isLess(llvm::CmpInst::ICMP_ULT); },
      [&] {
        return borrow ? sumOverflows(cpu, difference, right, left)
                      : overflowOf(cpu, llvm::Intrinsic::ssub_with_overflow, left, right);
      },
      [&] { return isLess(llvm::CmpInst::ICMP_SLT); });
  if (!borrow)
    cpu.set(Zero, [&] { return cpu.CreateICmpEQ(left, right); });
  return difference;
}

/// Where the upper half of a product or a dividend is.
Register upperHalf(unsigned bits) {
  return bits == 8 ? Register{Rax, 1, 1} : Register{Rdx};
}

void multiply(Cpu& cpu, bool isSigned) {
  llvm::IntegerType* type = cpu.type();
  bool isWide = cpu.count() == 1;
  Value* left = isWide ? cpu.get({Rax}, type) : cpu.read(cpu.count() - 2);
  Value* right = cpu.read(cpu.count() - 1, type);
  Value* product = cpu.CreateMul(left, right);
  auto overflows = [&] {
    return overflowOf(
        cpu, isSigned ? llvm::Intrinsic::smul_with_overflow : llvm::Intrinsic::umul_with_overflow,
        left, right);
  };
  setFlags(cpu, product, overflows, overflows);
  if (!isWide)
    return cpu.write(0, product);
  Value* wideLeft = cpu.CreateIntCast(left, type->getExtendedType(), isSigned);
  Value* wide =
      cpu.CreateMul(wideLeft, cpu.CreateIntCast(right, type->getExtendedType(), isSigned));
  cpu.set({Rax}, product);
  cpu.set(upperHalf(type->getBitWidth()),
          cpu.CreateTrunc(cpu.CreateLShr(wide, type->getBitWidth()), type));
}

void divide(Cpu& cpu, bool isSigned) {
  llvm::IntegerType* type = cpu.type();
  int bits = static_cast<int>(type->getBitWidth());
  Value* divisor = cpu.read(0);
  Value* dividend = cpu.get({Rax}, type);
  // Nearly always the upper half only extends the lower one.
  if (bits == 8 || cpu.facts()[Rdx] != (isSigned ? Fact{Fact::Kind::SignOfRax, bits}
                                                 : Fact{Fact::Kind::Number, 0})) {
    llvm::Type* wide = type->getExtendedType();
    Value* upper = cpu.CreateShl(cpu.CreateZExt(cpu.get(upperHalf(bits), type), wide), bits);
    dividend = cpu.CreateOr(upper, cpu.CreateZExt(dividend, wide));
    divisor = cpu.CreateIntCast(divisor, wide, isSigned);
  }
  using llvm::Instruction;
  cpu.set({Rax}, cpu.CreateTrunc(cpu.CreateBinOp(isSigned ? Instruction::SDiv : Instruction::UDiv,
                                                 dividend, divisor),
                                 type));
  cpu.set(upperHalf(bits),
          cpu.CreateTrunc(
              cpu.CreateBinOp(isSigned ? Instruction::SRem : Instruction::URem, dividend, divisor),
              type));
}

} // namespace

void addArithmetic(Rules& rules) {
  for (bool takesCarry : {false, true}) {
    rules[takesCarry ? "adc" : "add"] = [=](Cpu& cpu) {
      auto [left, right] = operandsOf(cpu, /*isDifference=*/false);
      cpu.write(0, add(cpu, left, right, takesCarry ? cpu.get(Carry) : nullptr));
    };
    rules[takesCarry ? "sbb" : "sub"] = [=](Cpu& cpu) {
      auto [left, right] = operandsOf(cpu, /*isDifference=*/true);
      cpu.write(0, subtract(cpu, left, right, takesCarry ? cpu.get(Carry) : nullptr));
    };
  }
  rules["cmp"] = [](Cpu& cpu) {
    auto [left, right] = operandsOf(cpu, /*isDifference=*/true);
    subtract(cpu, left, right, nullptr);
  };
  rules["neg"] = [](Cpu& cpu) {
    cpu.write(0, subtract(cpu, llvm::ConstantInt::get(cpu.type(), 0), cpu.read(0), nullptr));
  };
  for (int step : {1, -1})
    rules[step > 0 ? "inc" : "dec"] = [=](Cpu& cpu) {
      cpu.write(0, add(cpu, cpu.read(0), llvm::ConstantInt::getSigned(cpu.type(), step), nullptr,
                       /*setsCarry=*/false));
    };
  for (bool isSigned : {false, true}) {
    rules[isSigned ? "imul" : "mul"] = std::bind_back(multiply, isSigned);
    rules[isSigned ? "idiv" : "div"] = std::bind_back(divide, isSigned);
  }
}

} // namespace sheer::lift
