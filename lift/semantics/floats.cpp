// Floating-point instructions. A mnemonic ends with its format: `s`calar or `p`acked, and then
// `s`ingle or `d`ouble.

#include "lift/semantics/rules.h"

#include <cmath>

namespace sheer::lift {
namespace {

using llvm::CmpInst;
using llvm::Type;
using Opcode = llvm::Instruction::BinaryOps;

Type* typeOf(Cpu& cpu, llvm::StringRef format) {
  Type* lane = format.ends_with("s") ? cpu.getFloatTy() : cpu.getDoubleTy();
  return format.starts_with("p") ? lanesOf(lane) : lane;
}

using Operation = std::function<Value*(Cpu&, Value*, Value*)>;

void addInEveryFormat(Rules& rules, const std::string& name, const Operation& operation) {
  for (const char* format : {"ss", "sd", "ps", "pd"})
    rules[name + format] = [=](Cpu& cpu) {
      Value* left = cpu.read(0, typeOf(cpu, format));
      cpu.write(0, operation(cpu, left, cpu.read(1, left->getType())));
    };
}

void addComparisons(Rules& rules) {
  for (auto [name, predicate] : {std::pair{"eq", CmpInst::FCMP_OEQ},
                                 {"lt", CmpInst::FCMP_OLT},
                                 {"le", CmpInst::FCMP_OLE},
                                 {"unord", CmpInst::FCMP_UNO},
                                 {"neq", CmpInst::FCMP_UNE},
                                 {"nlt", CmpInst::FCMP_UGE},
                                 {"nle", CmpInst::FCMP_UGT},
                                 {"ord", CmpInst::FCMP_ORD}})
    addInEveryFormat(
        rules, "cmp" + std::string(name), [predicate](Cpu& cpu, Value* left, Value* right) {
          Type* type = left->getType();
          return cpu.CreateSExt(cpu.CreateFCmp(predicate, left, right),
                                type->getWithNewType(cpu.getIntNTy(type->getScalarSizeInBits())));
        });
  for (std::string format : {"ss", "sd"})
    rules["comi" + format] = rules["ucomi" + format] = [format](Cpu& cpu) {
      Value* left = cpu.read(0, typeOf(cpu, format));
      Value* right = cpu.read(1, left->getType());
      cpu.set(Carry, [&] { return cpu.CreateFCmpULT(left, right); });
      cpu.set(Zero, [&] { return cpu.CreateFCmpUEQ(left, right); });
      cpu.set(Parity, [&] { return cpu.CreateFCmpUNO(left, right); });
      for (Flag flag : {Sign, Overflow, Less})
        cpu.set(flag, [&] { return cpu.getFalse(); });
    };
}

std::string conversion(const std::string& from, const std::string& to) {
  return "cvt" + from + "2" + to;
}

/// What does not fit becomes the lowest integer. For LLVM's `fptosi` it would be poison.
Value* toInteger(Cpu& cpu, Value* value, Type* type) {
  unsigned bits = type->getScalarSizeInBits();
  Value* fits = cpu.CreateFCmpOLT(cpu.CreateUnaryIntrinsic(llvm::Intrinsic::fabs, value),
                                  llvm::ConstantFP::get(value->getType(), std::ldexp(1, bits - 1)));
  return cpu.CreateSelect(fits, cpu.CreateFPToSI(value, type),
                          llvm::ConstantInt::get(type, llvm::APInt::getSignedMinValue(bits)));
}

/// Between floats of `format` and integers. A packed one has as many lanes as there are floats.
void addIntegerConversions(Rules& rules, const std::string& format) {
  bool isPacked = format.starts_with('p');
  std::string integer = isPacked ? "dq" : "si";
  rules[conversion(integer, format)] = [=](Cpu& cpu) {
    Type* type = typeOf(cpu, format);
    cpu.write(0,
              cpu.CreateSIToFP(
                  cpu.read(1, isPacked ? type->getWithNewType(cpu.getInt32Ty()) : nullptr), type));
  };
  for (bool truncates : {false, true})
    rules[conversion(truncates ? "t" + format : format, integer)] = [=](Cpu& cpu) {
      Value* value = cpu.read(1, typeOf(cpu, format));
      value = truncates ? value : cpu.CreateUnaryIntrinsic(llvm::Intrinsic::rint, value);
      cpu.write(
          0, toInteger(cpu, value,
                       isPacked ? value->getType()->getWithNewType(cpu.getInt32Ty()) : cpu.type()));
      if (format == "pd")
        cpu.clear(cpu.operand(0).base.value_or(Register{Xmm0}), 8);
    };
}

void addFloatConversions(Rules& rules) {
  for (std::string kind : {"s", "p"}) {
    rules[conversion(kind + "s", kind + "d")] = [=](Cpu& cpu) {
      Type* wide = typeOf(cpu, kind + "d");
      cpu.write(0, cpu.CreateFPExt(cpu.read(1, wide->getWithNewType(cpu.getFloatTy())), wide));
    };
    rules[conversion(kind + "d", kind + "s")] = [=](Cpu& cpu) {
      Type* wide = typeOf(cpu, kind + "d");
      cpu.write(0, cpu.CreateFPTrunc(cpu.read(1, wide), wide->getWithNewType(cpu.getFloatTy())));
      if (kind == "p")
        cpu.clear(cpu.operand(0).base.value_or(Register{Xmm0}), 8);
    };
  }
}

} // namespace

void addFloatOperations(Rules& rules) {
  for (auto [name, opcode] : {std::pair{"add", Opcode::FAdd},
                              {"sub", Opcode::FSub},
                              {"mul", Opcode::FMul},
                              {"div", Opcode::FDiv}})
    addInEveryFormat(rules, name, [opcode](Cpu& cpu, Value* left, Value* right) {
      return cpu.CreateBinOp(opcode, left, right);
    });
  // If either is NaN, these give the second.
  for (auto [name, predicate] : {std::pair{"min", CmpInst::FCMP_OLT}, {"max", CmpInst::FCMP_OGT}})
    addInEveryFormat(rules, name, [predicate](Cpu& cpu, Value* left, Value* right) {
      return cpu.CreateSelect(cpu.CreateFCmp(predicate, left, right), left, right);
    });
  for (std::string format : {"ss", "sd", "ps", "pd"}) {
    rules["sqrt" + format] = [format](Cpu& cpu) {
      cpu.write(0,
                cpu.CreateUnaryIntrinsic(llvm::Intrinsic::sqrt, cpu.read(1, typeOf(cpu, format))));
    };
    addIntegerConversions(rules, format);
  }
  addComparisons(rules);
  addFloatConversions(rules);
}

} // namespace sheer::lift
