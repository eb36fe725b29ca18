// The last stage: from IR to x86-64 machine code. The JIT and the linker both start from its
// objects.
#pragma once

#include <llvm/IR/Module.h>
#include <llvm/Support/Error.h>
#include <llvm/Target/TargetMachine.h>

namespace sheer::native {

/// `cpu` is a name that LLVM knows, or "native" for the processor of this machine.
llvm::Expected<llvm::TargetMachine*> machineFor(llvm::StringRef cpu, unsigned level);

std::unique_ptr<llvm::Module> makeModule(llvm::StringRef name, llvm::LLVMContext& context,
                                         const llvm::TargetMachine& machine);

/// The bytes of an object file, or the text of an assembly file.
std::string emit(llvm::Module& module, llvm::TargetMachine& machine, llvm::CodeGenFileType type);

/// Copies into `module` the parts of the runtime that it uses, so that it needs only libc and libm.
void addRuntime(llvm::Module& module);

} // namespace sheer::native
