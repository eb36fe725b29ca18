// The System V calling convention of x86-64, as far as LLVM leaves it to a front end: for structs.
//
// A struct of up to 16 bytes is cut into pieces of 8. A piece of floats alone takes an SSE
// register, and any other a general one. A larger struct, or one for whose pieces too few registers
// are left, goes whole on the stack.
#pragma once

#include "codegen/lower/emitter.h"

namespace sheer::lower {

/// How one argument, or a result, travels.
struct CValue {
  enum class Way : uint8_t { Scalar, Pieces, Memory };
  Way way;
  const Type* type;
  /// What stands for it in the signature. For `Memory` that is a pointer.
  llvm::SmallVector<llvm::Type*, 2> pieces;

  /// What to pass for `operand`.
  llvm::SmallVector<Value*, 2> split(Emitter& emitter, Value* operand) const;
  /// Stores `values`, which are of the types in `pieces`, as the struct at `address`.
  void join(Emitter& emitter, Values values, Value* address) const;
};

inline bool isNarrowerThanInt(const llvm::Type* type) {
  return type->isIntegerTy() && type->getIntegerBitWidth() < 32;
}

class CSignature {
public:
  CSignature(Layout& layout, const Type* resultType);
  /// Takes the next argument. Anything but a scalar or a struct has become a pointer by now.
  void add(const Type* type, bool isLent, bool isVariadic = false);

  llvm::FunctionType* type(bool isVariadic = false) const;

  CValue result;
  std::vector<CValue> parameters;
  llvm::AttributeList attributes;

private:
  CValue classify(const Type* type) const;
  bool takeRegisters(llvm::ArrayRef<llvm::Type*> pieces);
  void annotateNext(llvm::Attribute attribute);

  Layout& layout_;
  std::vector<llvm::Type*> types_;
  size_t variadicCount_ = 0;
  int generalRegisters_ = 6;
  int sseRegisters_ = 8;
};

} // namespace sheer::lower
