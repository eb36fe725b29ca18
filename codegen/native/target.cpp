#include "codegen/native/target.h"

#include "stdlib/embedded.h"

#include <llvm-c/Target.h>
#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/IR/LegacyPassManager.h>
#include <llvm/Linker/Linker.h>
#include <llvm/MC/MCSubtargetInfo.h>
#include <llvm/MC/TargetRegistry.h>
#include <llvm/TargetParser/Host.h>
#include <llvm/TargetParser/SubtargetFeature.h>
#include <llvm/TargetParser/X86TargetParser.h>
#include <llvm/Transforms/IPO/Internalize.h>

#include <map>

namespace sheer::native {
namespace {

llvm::Expected<std::unique_ptr<llvm::TargetMachine>> makeMachine(llvm::StringRef cpu,
                                                                 unsigned level) {
  LLVMInitializeX86TargetInfo();
  LLVMInitializeX86Target();
  LLVMInitializeX86TargetMC();
  LLVMInitializeX86AsmPrinter();

  llvm::SubtargetFeatures features;
  if (cpu == "native") {
    cpu = llvm::sys::getHostCPUName();
    for (const auto& [feature, isPresent] : llvm::sys::getHostCPUFeatures())
      features.AddFeature(feature, isPresent);
  } else if (llvm::X86::parseArchX86(cpu, /*Only64Bit=*/true) == llvm::X86::CK_None) {
    return llvm::createStringError(
        "`" + cpu + "` is not an x86-64 processor; try `native`, `x86-64-v3` or `skylake`");
  }

  llvm::Triple triple("x86_64-pc-linux-gnu");
  std::string unused;
  llvm::TargetOptions options;
  options.AllowFPOpFusion = llvm::FPOpFusion::Strict;
  // Position-independent code suits the JIT, which maps it anywhere, and `cc`, which makes a PIE.
  return std::unique_ptr<llvm::TargetMachine>(
      llvm::TargetRegistry::lookupTarget(triple, unused)
          ->createTargetMachine(triple, cpu, features.getString(), options, llvm::Reloc::PIC_,
                                llvm::CodeModel::Small, static_cast<llvm::CodeGenOptLevel>(level)));
}

} // namespace

llvm::Expected<llvm::TargetMachine*> machineFor(llvm::StringRef cpu, unsigned level) {
  // The REPL asks for each input, and the first use of a machine takes long.
  static std::map<std::pair<std::string, unsigned>, std::unique_ptr<llvm::TargetMachine>> machines;
  std::unique_ptr<llvm::TargetMachine>& machine = machines[{cpu.str(), level}];
  if (!machine)
    if (llvm::Error error = makeMachine(cpu, level).moveInto(machine))
      return error;
  return machine.get();
}

std::unique_ptr<llvm::Module> makeModule(llvm::StringRef name, llvm::LLVMContext& context,
                                         const llvm::TargetMachine& machine) {
  auto module = std::make_unique<llvm::Module>(name, context);
  module->setTargetTriple(machine.getTargetTriple());
  module->setDataLayout(machine.createDataLayout());
  return module;
}

std::string emit(llvm::Module& module, llvm::TargetMachine& machine, llvm::CodeGenFileType type) {
  llvm::SmallString<0> bytes;
  llvm::raw_svector_ostream out(bytes);
  {
    llvm::legacy::PassManager passes;
    machine.addPassesToEmitFile(passes, out, nullptr, type);
    passes.run(module);
  }
  return std::string(bytes);
}

void addRuntime(llvm::Module& module) {
  llvm::MemoryBufferRef bitcode(embedded::file("runtime.bc"), "runtime");
  std::unique_ptr<llvm::Module> runtime =
      llvm::cantFail(llvm::getLazyBitcodeModule(bitcode, module.getContext()));
  llvm::Linker::linkModules(module, std::move(runtime), llvm::Linker::LinkOnlyNeeded);
  llvm::internalizeModule(module,
                          [](const llvm::GlobalValue& value) { return value.getName() == "main"; });
}

} // namespace sheer::native
