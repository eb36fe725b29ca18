#include "codegen/native/target.h"

#include "stdlib/embedded.h"

#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/Linker/Linker.h>
#include <llvm/MC/TargetRegistry.h>
#include <llvm/Support/CommandLine.h>
#include <llvm/Support/TargetSelect.h>
#include <llvm/TargetParser/Host.h>
#include <llvm/TargetParser/SubtargetFeature.h>
#include <llvm/TargetParser/X86TargetParser.h>
#include <llvm/Transforms/IPO/Internalize.h>

#include <map>
#include <mutex>

namespace sheer::native {
namespace {

/// LLVM turns some conditional moves in loops back into branches, on the guess that they can be
/// predicted. In a merge, or a `min` of data, they cannot.
void keepConditionalMoves() {
  static_cast<llvm::cl::opt<bool>*>(llvm::cl::getRegisteredOptions()["x86-cmov-converter"])
      ->setValue(false);
}

const llvm::Target* findTarget(const llvm::Triple& triple) {
  // Registering a target takes time, and nearly every run needs just this one.
  static std::once_flag once;
  std::call_once(once, [] {
    llvm::InitializeNativeTarget();
    llvm::InitializeNativeTargetAsmPrinter();
    llvm::InitializeNativeTargetAsmParser();
    keepConditionalMoves();
  });
  if (!triple.isX86()) {
    llvm::InitializeAllTargetInfos();
    llvm::InitializeAllTargets();
    llvm::InitializeAllTargetMCs();
    llvm::InitializeAllAsmPrinters();
    llvm::InitializeAllAsmParsers();
  }
  std::string unused;
  return llvm::TargetRegistry::lookupTarget(triple, unused);
}

std::unique_ptr<llvm::TargetMachine> makeMachine(const llvm::Triple& triple,
                                                 const MachineOptions& wanted) {
  llvm::StringRef cpu = triple.isX86_64() ? llvm::StringRef(wanted.cpu) : "";
  llvm::SubtargetFeatures features(triple.isRISCV() ? "+m,+a,+f,+d,+c" : "");
  if (cpu == "native") {
    cpu = llvm::sys::getHostCPUName();
    for (const auto& [feature, isPresent] : llvm::sys::getHostCPUFeatures())
      features.AddFeature(feature, isPresent);
  }
  llvm::TargetOptions options;
  options.AllowFPOpFusion = llvm::FPOpFusion::Strict;
  options.UseInitArray = true;
  options.MCOptions.AsmVerbose = true;
  options.MCOptions.OutputAsmVariant = wanted.usesIntelSyntax && triple.isX86() ? 1 : 0;
  // Position-independent code suits the JIT, which maps it anywhere, and `cc`, which makes a PIE.
  llvm::Reloc::Model model = triple.isWasm() ? llvm::Reloc::Static : llvm::Reloc::PIC_;
  const llvm::Target* target = findTarget(triple);
  return std::unique_ptr<llvm::TargetMachine>(
      target ? target->createTargetMachine(triple, cpu, features.getString(), options, model,
                                           std::nullopt,
                                           static_cast<llvm::CodeGenOptLevel>(wanted.level))
             : nullptr);
}

} // namespace

llvm::Triple tripleOf(llvm::StringRef target) {
  if (target == "aarch64" || target == "riscv64")
    return llvm::Triple(target + "-unknown-linux-gnu");
  return llvm::Triple(target == "wasm32" ? "wasm32-unknown-unknown" : "x86_64-pc-linux-gnu");
}

llvm::Error checkCpu(llvm::StringRef cpu) {
  if (cpu == "native" || llvm::X86::parseArchX86(cpu, /*Only64Bit=*/true) != llvm::X86::CK_None)
    return llvm::Error::success();
  return llvm::createStringError(
      "`" + cpu + "` is not an x86-64 processor; try `native`, `x86-64-v3` or `skylake`");
}

llvm::TargetMachine* machineFor(const llvm::Triple& triple, const MachineOptions& options) {
  // The REPL asks for each input, and the first use of a machine takes long.
  thread_local std::map<std::pair<std::string, MachineOptions>,
                        std::unique_ptr<llvm::TargetMachine>>
      machines;
  std::unique_ptr<llvm::TargetMachine>& machine = machines[{triple.str(), options}];
  if (!machine)
    machine = makeMachine(triple, options);
  return machine.get();
}

void retarget(llvm::Module& module, const llvm::TargetMachine& machine) {
  if (module.getTargetTriple().getArch() != machine.getTargetTriple().getArch())
    for (llvm::Function& function : module)
      for (const char* attribute : {"target-cpu", "target-features", "tune-cpu"})
        function.removeFnAttr(attribute);
  module.setTargetTriple(machine.getTargetTriple());
  module.setDataLayout(machine.createDataLayout());
}

std::string emit(llvm::Module& module, llvm::TargetMachine& machine, llvm::CodeGenFileType type,
                 std::unique_ptr<llvm::legacy::PassManager> passes) {
  llvm::SmallString<0> bytes;
  llvm::raw_svector_ostream out(bytes);
  machine.addPassesToEmitFile(*passes, out, nullptr, type);
  passes->run(module);
  passes.reset(); // the last of the output is written only now
  return std::string(bytes);
}

void addRuntime(llvm::Module& module) {
  llvm::MemoryBufferRef bitcode(embedded::file("runtime.bc"), "runtime");
  std::unique_ptr<llvm::Module> runtime =
      llvm::cantFail(llvm::getLazyBitcodeModule(bitcode, module.getContext()));
  llvm::Linker::linkModules(module, std::move(runtime), llvm::Linker::LinkOnlyNeeded,
                            [](llvm::Module& whole, const llvm::StringSet<>& added) {
                              llvm::internalizeModule(whole, [&](const llvm::GlobalValue& value) {
                                return !added.contains(value.getName());
                              });
                            });
}

} // namespace sheer::native
