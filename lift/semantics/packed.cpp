// Operations on packed integers. A mnemonic ends with the size of a lane: `b`, `w`, `d` or `q`.

#include "lift/semantics/rules.h"

#include <llvm/IR/IntrinsicsX86.h>

namespace sheer::lift {
namespace {

namespace intrinsic = llvm::Intrinsic;
using Opcode = llvm::Instruction::BinaryOps;
using Operation = std::function<Value*(Cpu&, Value*, Value*)>;

unsigned bitsOf(char size) {
  return 8U << llvm::StringRef("bwdq").find(size);
}

void add(Rules& rules, const std::string& name, llvm::StringRef sizes, const Operation& operation) {
  for (char size : sizes)
    rules[name + size] = [=](Cpu& cpu) {
      llvm::Type* type = lanesOf(cpu.getIntNTy(bitsOf(size)));
      // `pcmpeqd xmm0, xmm0` is a way to write all ones.
      bool isConstant = name == "pcmpeq" && cpu.areSame();
      Value* left = isConstant ? llvm::Constant::getNullValue(type) : cpu.read(0, type);
      cpu.write(0, operation(cpu, left, isConstant ? left : cpu.read(1, type)));
    };
}

Operation plain(Opcode opcode) {
  return [=](Cpu& cpu, Value* left, Value* right) { return cpu.CreateBinOp(opcode, left, right); };
}

Operation generic(intrinsic::ID id) {
  return [=](Cpu& cpu, Value* left, Value* right) {
    return cpu.CreateBinaryIntrinsic(id, left, right);
  };
}

Operation comparison(llvm::CmpInst::Predicate predicate) {
  return [=](Cpu& cpu, Value* left, Value* right) {
    return cpu.CreateSExt(cpu.CreateICmp(predicate, left, right), left->getType());
  };
}

/// All lanes shift by one count. Past their width they are empty, or all sign.
void shift(Cpu& cpu, Opcode opcode, unsigned bits) {
  llvm::FixedVectorType* type = lanesOf(cpu.getIntNTy(bits));
  Value* count =
      cpu.operand(1).isNumber() ? cpu.getInt64(byteOperand(cpu, 1)) : cpu.read(1, cpu.getInt64Ty());
  Value* fits = cpu.CreateICmpULT(count, cpu.getInt64(bits));
  count = cpu.CreateTrunc(cpu.CreateSelect(fits, count, cpu.getInt64(bits - 1)),
                          type->getElementType());
  Value* value = cpu.read(0, type);
  Value* shifted =
      cpu.CreateBinOp(opcode, value, cpu.CreateVectorSplat(type->getNumElements(), count));
  cpu.write(0, opcode == Opcode::AShr
                   ? shifted
                   : cpu.CreateSelect(fits, shifted, llvm::Constant::getNullValue(type)));
}

/// Half by half, since scalar code uses these to take a sign off a float, or to choose one.
void logic(Cpu& cpu, Opcode opcode, bool invertsFirst) {
  if (opcode == Opcode::Xor && cpu.areSame())
    return cpu.clear(cpu.operand(0).base.value_or(Register{Xmm0}));
  Value* memory = cpu.operand(1).isMemory() ? cpu.read(1, lanesOf(cpu.getInt64Ty())) : nullptr;
  for (unsigned half = 0; half < 2; ++half) {
    Value* left = cpu.readPart(0, cpu.getInt64Ty(), 8 * half);
    Value* right = memory ? cpu.CreateExtractElement(memory, half)
                          : cpu.readPart(1, cpu.getInt64Ty(), 8 * half);
    cpu.writePart(0, cpu.CreateBinOp(opcode, invertsFirst ? cpu.CreateNot(left) : left, right),
                  8 * half);
  }
  cpu.markAsLanewise();
}

} // namespace

void addPackedIntegers(Rules& rules) {
  add(rules, "padd", "bwdq", plain(Opcode::Add));
  add(rules, "psub", "bwdq", plain(Opcode::Sub));
  add(rules, "pmull", "w", plain(Opcode::Mul));
  add(rules, "padds", "bw", generic(intrinsic::sadd_sat));
  add(rules, "paddus", "bw", generic(intrinsic::uadd_sat));
  add(rules, "psubs", "bw", generic(intrinsic::ssub_sat));
  add(rules, "psubus", "bw", generic(intrinsic::usub_sat));
  add(rules, "pmins", "w", generic(intrinsic::smin));
  add(rules, "pmaxs", "w", generic(intrinsic::smax));
  add(rules, "pminu", "b", generic(intrinsic::umin));
  add(rules, "pmaxu", "b", generic(intrinsic::umax));
  add(rules, "pcmpeq", "bwd", comparison(llvm::CmpInst::ICMP_EQ));
  add(rules, "pcmpgt", "bwd", comparison(llvm::CmpInst::ICMP_SGT));
  add(rules, "pmulud", "q", [](Cpu& cpu, Value* left, Value* right) {
    left = cpu.CreateAnd(left, UINT32_MAX);
    return cpu.CreateMul(left, cpu.CreateAnd(right, UINT32_MAX));
  });

  // LLVM has these only in x86's own terms.
  for (auto [name, size, id] : {std::tuple{"pmulhw", "w", intrinsic::x86_sse2_pmulh_w},
                                {"pmulhuw", "w", intrinsic::x86_sse2_pmulhu_w},
                                {"pmaddwd", "w", intrinsic::x86_sse2_pmadd_wd},
                                {"psadbw", "b", intrinsic::x86_sse2_psad_bw},
                                {"pavgb", "b", intrinsic::x86_sse2_pavg_b},
                                {"pavgw", "w", intrinsic::x86_sse2_pavg_w},
                                {"packsswb", "w", intrinsic::x86_sse2_packsswb_128},
                                {"packuswb", "w", intrinsic::x86_sse2_packuswb_128},
                                {"packssdw", "d", intrinsic::x86_sse2_packssdw_128}})
    rules[name] = [=](Cpu& cpu) {
      llvm::Type* type = lanesOf(cpu.getIntNTy(bitsOf(*size)));
      Value* left = cpu.read(0, type);
      cpu.write(0, cpu.CreateIntrinsic(id, {left, cpu.read(1, type)}));
    };

  for (auto [name, opcode] :
       {std::pair{"psll", Opcode::Shl}, {"psrl", Opcode::LShr}, {"psra", Opcode::AShr}})
    for (char size : llvm::StringRef(opcode == Opcode::AShr ? "wd" : "wdq"))
      rules[name + std::string(1, size)] = std::bind_back(shift, opcode, bitsOf(size));

  for (auto [name, opcode] : {std::pair<std::string, Opcode>{"and", Opcode::And},
                              {"andn", Opcode::And},
                              {"or", Opcode::Or},
                              {"xor", Opcode::Xor}})
    for (const std::string& mnemonic : {"p" + name, name + "ps", name + "pd"})
      rules[mnemonic] = std::bind_back(logic, opcode, name == "andn");
}

} // namespace sheer::lift
