// Instructions that move data to, from and inside SSE registers, without looking at it.

#include "lift/semantics/rules.h"

namespace sheer::lift {

llvm::FixedVectorType* lanesOf(llvm::Type* lane, unsigned count) {
  return llvm::FixedVectorType::get(lane, count > 0 ? count : 128 / lane->getScalarSizeInBits());
}

unsigned byteOperand(const Cpu& cpu, unsigned position) {
  return cpu.operand(position).value & 0xFF;
}

namespace {

/// For each lane of the result, which lane it takes: those of the second operand count on from
/// those of the first. `choice` is the last operand, if that is a number.
using Picker = unsigned (*)(unsigned lane, unsigned count, unsigned choice);

Rules::mapped_type shuffle(unsigned bits, Picker pick) {
  return [=](Cpu& cpu) {
    llvm::FixedVectorType* type = lanesOf(cpu.getIntNTy(bits));
    unsigned count = type->getNumElements();
    llvm::SmallVector<int, 16> lanes;
    for (unsigned lane = 0; lane < count; ++lane)
      lanes.push_back(pick(lane, count, byteOperand(cpu, cpu.count() - 1)));
    bool usesFirst = llvm::any_of(lanes, [&](unsigned lane) { return lane < count; });
    Value* zeros = llvm::Constant::getNullValue(type);
    Value* first = usesFirst ? cpu.read(0, type) : zeros;
    cpu.write(0, cpu.CreateShuffleVector(
                     first, cpu.operand(1).isNumber() ? zeros : cpu.read(1, type), lanes));
  };
}

unsigned twoBits(unsigned choice, unsigned lane) {
  return choice >> (2 * (lane % 4)) & 3;
}

void addShuffles(Rules& rules) {
  Picker low = [](unsigned lane, unsigned count, unsigned) { return lane / 2 + lane % 2 * count; };
  Picker high = [](unsigned lane, unsigned count, unsigned) {
    return (lane + count) / 2 + lane % 2 * count;
  };
  for (auto [suffix, bits] : {std::pair{"bw", 8}, {"wd", 16}, {"dq", 32}, {"qdq", 64}}) {
    rules["punpckl" + std::string(suffix)] = shuffle(bits, low);
    rules["punpckh" + std::string(suffix)] = shuffle(bits, high);
  }
  rules["unpcklps"] = shuffle(32, low);
  rules["unpckhps"] = shuffle(32, high);
  rules["pshufd"] = shuffle(32, [](unsigned lane, unsigned count, unsigned choice) {
    return count + twoBits(choice, lane);
  });
  rules["pshuflw"] = shuffle(16, [](unsigned lane, unsigned count, unsigned choice) {
    return count + (lane < 4 ? twoBits(choice, lane) : lane);
  });
  rules["pshufhw"] = shuffle(16, [](unsigned lane, unsigned count, unsigned choice) {
    return count + (lane < 4 ? lane : 4 + twoBits(choice, lane));
  });
  rules["shufps"] = shuffle(32, [](unsigned lane, unsigned count, unsigned choice) {
    return lane / 2 * count + twoBits(choice, lane);
  });
  rules["shufpd"] = shuffle(64, [](unsigned lane, unsigned count, unsigned choice) {
    return lane * count + (choice >> lane & 1);
  });
  rules["pslldq"] = shuffle(8, [](unsigned lane, unsigned count, unsigned bytes) {
    return lane < bytes ? count : lane - bytes;
  });
  rules["psrldq"] = shuffle(8, [](unsigned lane, unsigned count, unsigned bytes) {
    return std::min(lane + bytes, count);
  });
}

/// Copies 8 bytes, from and to these offsets in whichever operands are registers.
Rules::mapped_type moveHalf(unsigned to, unsigned from) {
  return [=](Cpu& cpu) { cpu.writePart(0, cpu.readPart(1, cpu.getDoubleTy(), from), to); };
}

/// A scalar that comes into an SSE register from elsewhere clears the rest of that.
void moveScalar(Cpu& cpu, llvm::Type* type, bool mayKeepRest) {
  const Operand& target = cpu.operand(0);
  cpu.write(0, cpu.read(1, type));
  if (target.base && target.isRegister() && target.base->isVector() &&
      !(mayKeepRest && cpu.operand(1).isRegister()))
    cpu.clear(*target.base, type->getPrimitiveSizeInBits() / 8);
}

} // namespace

void addVectorMoves(Rules& rules) {
  for (const char* name : {"movaps", "movups", "movapd", "movupd", "movdqa", "movdqu"})
    rules[name] = &Cpu::copyVector;
  rules["movd"] = [](Cpu& cpu) { moveScalar(cpu, cpu.getInt32Ty(), false); };
  rules["movq"] = [](Cpu& cpu) { moveScalar(cpu, cpu.getInt64Ty(), false); };
  rules["movss"] = [](Cpu& cpu) { moveScalar(cpu, cpu.getFloatTy(), true); };
  rules["movsd"] = [](Cpu& cpu) { moveScalar(cpu, cpu.getDoubleTy(), true); };
  rules["movlps"] = rules["movlpd"] = moveHalf(0, 0);
  rules["movhps"] = rules["movhpd"] = moveHalf(8, 8);
  rules["movlhps"] = rules["unpcklpd"] = moveHalf(8, 0);
  rules["movhlps"] = moveHalf(0, 8);
  rules["unpckhpd"] =
      shuffle(64, [](unsigned lane, unsigned count, unsigned) { return 1 + lane * count; });
  addShuffles(rules);

  rules["pextrw"] = [](Cpu& cpu) {
    Value* lane = cpu.readPart(1, cpu.getInt16Ty(), byteOperand(cpu, 2) % 8 * 2);
    cpu.write(0, cpu.CreateZExt(lane, cpu.type()));
  };
  rules["pinsrw"] = [](Cpu& cpu) {
    llvm::Type* type = lanesOf(cpu.getInt16Ty());
    Value* lane = cpu.read(1, cpu.getInt16Ty());
    cpu.write(0, cpu.CreateInsertElement(cpu.read(0, type), lane, byteOperand(cpu, 2) % 8));
  };
  for (auto [name, bits] : {std::pair{"pmovmskb", 8}, {"movmskps", 32}, {"movmskpd", 64}})
    rules[name] = [bits](Cpu& cpu) {
      Value* signs = cpu.CreateIsNeg(cpu.read(1, lanesOf(cpu.getIntNTy(bits))));
      cpu.write(0, cpu.CreateZExt(cpu.CreateBitCast(signs, cpu.getIntNTy(128 / bits)), cpu.type()));
    };
}

} // namespace sheer::lift
