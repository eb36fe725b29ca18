// The last stage: from IR to machine code. The JIT and the linker both start from its objects.
#pragma once

#include <llvm/IR/LegacyPassManager.h>
#include <llvm/IR/Module.h>
#include <llvm/Support/Error.h>
#include <llvm/Target/TargetMachine.h>

namespace sheer::native {

/// `target` is "aarch64", "riscv64" or "wasm32"; anything else means x86-64. Only that can be run.
llvm::Triple tripleOf(llvm::StringRef target);

struct MachineOptions {
  /// For x86-64: a name that LLVM knows, or "native" for the processor of this machine.
  std::string cpu;
  unsigned level;
  bool usesIntelSyntax;

  auto operator<=>(const MachineOptions&) const = default;
};

llvm::Error checkCpu(llvm::StringRef cpu);

/// The calling thread's own. Null if LLVM has no code generator for `triple` here.
llvm::TargetMachine* machineFor(const llvm::Triple& triple, const MachineOptions& options);

/// Gives `module` the triple and the data layout of `machine`.
void retarget(llvm::Module& module, const llvm::TargetMachine& machine);

/// The bytes of an object file, or the text of an assembly file.
std::string emit(llvm::Module& module, llvm::TargetMachine& machine, llvm::CodeGenFileType type,
                 std::unique_ptr<llvm::legacy::PassManager> passes =
                     std::make_unique<llvm::legacy::PassManager>());

/// Copies into `module` the parts of the runtime that it uses, so that it needs only libc and libm.
void addRuntime(llvm::Module& module);

} // namespace sheer::native
