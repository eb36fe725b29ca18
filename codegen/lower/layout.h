// How values lie in memory. All zero bytes are safe to drop, whatever the type.
//
//   str           { data, length, buffer }      shared; a literal has no buffer
//   [T]           { data, length, capacity }    owned; a slice or a constant has capacity 0
//   [K: V]        the library's `Table`
//   enum, ?T      { tag, payload }              just the tag if no variant has a payload
//   recursive     { tag, box }                  box: { references, payload }
//   f32x8         [8 x float]                   aligned as a lane is: the heap promises 8 bytes
//   boolx8        <8 x i1>                      a bit for each lane
//   fn(...)       { code, environment }         environment: { references, destroy, captures... }
#pragma once

#include "frontend/check/tree.h"

#include <llvm/IR/DerivedTypes.h>
#include <llvm/IR/Module.h>

namespace sheer::lower {

enum EnumField : uint8_t { TagField, PayloadField };
enum ClosureField : uint8_t { CodeField, EnvironmentField };
enum CaptureField : uint8_t { DestroyField = 1, FirstCaptureField };

class Layout {
public:
  explicit Layout(const llvm::Module& module)
      : context_(module.getContext()), dataLayout_(module.getDataLayout()) {}

  llvm::Type* of(const Type* type);
  /// The type of a scalar once it is loaded. Only for a vector is that not its type in memory.
  llvm::Type* inRegister(const Type* type);
  llvm::StructType* payloadOf(const Type* type, unsigned variant);
  llvm::StructType* boxOf(const Type* type, unsigned variant);
  llvm::StructType* environmentOf(const typed::Function& lambda);
  llvm::IntegerType* tagOf(const Type* type) {
    return llvm::IntegerType::get(context_, type->tagBits());
  }

  uint64_t size(llvm::Type* type) const { return dataLayout_.getTypeAllocSize(type); }
  uint64_t size(const Type* type) { return size(of(type)); }
  uint64_t offset(llvm::StructType* type, unsigned field) const {
    return dataLayout_.getStructLayout(type)->getElementOffset(field);
  }
  llvm::Align alignment(const Type* type) { return dataLayout_.getABITypeAlign(of(type)); }

private:
  llvm::Type* make(const Type* type);
  llvm::Type* makeEnum(const Type* type);
  llvm::StructType* named(llvm::StringRef name, llvm::ArrayRef<llvm::Type*> fields);
  std::vector<llvm::Type*> each(const TypeList& types);

  llvm::LLVMContext& context_;
  const llvm::DataLayout& dataLayout_;
  llvm::DenseMap<const Type*, llvm::Type*> known_;
  llvm::StructType* array_ = nullptr;
  llvm::StructType* closure_ = nullptr;

public:
  llvm::IntegerType* const i1 = llvm::Type::getInt1Ty(context_);
  llvm::IntegerType* const i8 = llvm::Type::getInt8Ty(context_);
  llvm::IntegerType* const i32 = llvm::Type::getInt32Ty(context_);
  llvm::IntegerType* const i64 = llvm::Type::getInt64Ty(context_);
  llvm::PointerType* const ptr = llvm::PointerType::getUnqual(context_);
  llvm::Type* const nothing = llvm::Type::getVoidTy(context_);
};

/// Whether an expression of `type` gives nothing that needs a place: `()` and `never`.
inline bool isVoid(const Type* type) {
  return type->isUnit() || type->isNever();
}

} // namespace sheer::lower
