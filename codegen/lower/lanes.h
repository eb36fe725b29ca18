// What lets one piece of lowering serve for scalars and vectors alike. Given a scalar, each of
// these treats it as a single lane, and emits nothing.
#pragma once

#include <llvm/IR/IRBuilder.h>

namespace sheer::lower {

/// `lane`, or a vector of as many of those as `value` has lanes.
inline llvm::Type* shapedLike(const llvm::Value* value, llvm::Type* lane) {
  return value->getType()->getWithNewType(lane);
}

llvm::Value* anyLane(llvm::IRBuilderBase& builder, llvm::Value* mask);
llvm::Value* allLanes(llvm::IRBuilderBase& builder, llvm::Value* mask);
/// The first lane of `value` in which `mask` is true; lane 0 if there is none.
llvm::Value* firstLaneWhere(llvm::IRBuilderBase& builder, llvm::Value* mask, llvm::Value* value);

/// IRBuilder takes a vector in memory to be aligned to its whole size, and x86 faults if that is
/// untrue. This makes a load or a store of one promise only what layout.h does.
void alignAsLane(llvm::Instruction& instruction);

} // namespace sheer::lower
