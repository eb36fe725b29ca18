// Machine IR. LLVM's back end has no callbacks, so a pass of ours is slipped in among its own.

#include "codegen/import/demangle.h"
#include "codegen/native/target.h"
#include "inspect/assembly_view.h"

#include <llvm/CodeGen/MachineFunctionPass.h>
#include <llvm/CodeGen/TargetInstrInfo.h>
#include <llvm/CodeGen/TargetSubtargetInfo.h>
#include <llvm/IR/ModuleSlotTracker.h>
#include <llvm/PassInfo.h>
#include <llvm/Support/ScopedPrinter.h>

#include <map>

namespace sheer::inspect {
namespace {

using Listings = std::map<std::pair<MirStage, std::string>, Rows>;

class Lister : public llvm::MachineFunctionPass {
public:
  Lister(const Subject& subject, MirStage stage, Listings& listings)
      : MachineFunctionPass(identity), subject_(subject), stage_(stage), listings_(listings) {}

protected:
  void getAnalysisUsage(llvm::AnalysisUsage& usage) const override {
    usage.setPreservesAll();
    MachineFunctionPass::getAnalysisUsage(usage);
  }

  bool runOnMachineFunction(llvm::MachineFunction& function) override {
    if (!llvm::is_contained(subject_.symbols, function.getName()))
      return false;
    llvm::ModuleSlotTracker slots(subject_.module, /*ShouldInitializeAllMetadata=*/false);
    slots.incorporateFunction(function.getFunction());
    Rows& rows = listings_[{stage_, function.getName().str()}] = {
        {import::readableName(function.getName()) + ":"}};
    for (const llvm::MachineBasicBlock& block : function) {
      llvm::raw_string_ostream label(rows.emplace_back().text);
      block.printName(label << "  ", llvm::MachineBasicBlock::PrintNameIr, &slots);
      label << ':';
      for (const llvm::MachineInstr& instruction : block.instrs()) {
        if (instruction.isDebugInstr())
          continue;
        std::string text;
        llvm::raw_string_ostream out(text);
        instruction.print(out, slots, /*IsStandalone=*/false, /*SkipOpers=*/false,
                          /*SkipDebugLoc=*/true, /*AddNewLine=*/false,
                          function.getSubtarget().getInstrInfo());
        rows.push_back(
            {"    " + withoutRegisterMask(text), subject_.lineOf(instruction.getDebugLoc())});
      }
    }
    return false;
  }

private:
  /// A call lists every register that it preserves, which takes several lines.
  static std::string withoutRegisterMask(llvm::StringRef text) {
    auto [before, mask] = text.split("<regmask");
    return mask.empty() ? text.str()
                        : (before + "<saved registers>" + mask.split('>').second).str();
  }

  static inline char identity;
  const Subject& subject_;
  MirStage stage_;
  Listings& listings_;
};

class ListingPassManager : public llvm::legacy::PassManager {
public:
  ListingPassManager(const Subject& subject, Listings& listings)
      : subject_(subject), listings_(listings) {}

  void add(llvm::Pass* pass) override {
    const llvm::PassInfo* info = llvm::Pass::lookupPassInfo(pass->getPassID());
    llvm::StringRef name = info ? info->getPassArgument() : "";
    PassManager::add(pass);
    if (name == "finalize-isel")
      PassManager::add(new Lister(subject_, MirStage::Selected, listings_));
    // Where a target allocates in several rounds, the listing after the last one stays.
    if (name == "virtregrewriter" || name == "regallocfast" || name == "wasm-explicit-locals")
      PassManager::add(new Lister(subject_, MirStage::Allocated, listings_));
  }

private:
  const Subject& subject_;
  Listings& listings_;
};

} // namespace

Rows listMir(const Subject& subject, llvm::TargetMachine& machine,
             llvm::ArrayRef<MirStage> stages) {
  Listings listings;
  native::emit(*subject.module, machine, llvm::CodeGenFileType::Null,
               std::make_unique<ListingPassManager>(subject, listings));
  Rows rows;
  for (MirStage stage : stages) {
    rows.push_back({stage == MirStage::Selected
                        ? "; After instruction selection: the target's own instructions, on as "
                          "many virtual registers (%0) as they like."
                        : "; After register allocation: only the processor's registers are left, "
                          "and stack slots for what did not fit."});
    for (const std::string& symbol : subject.symbols) {
      rows.emplace_back();
      llvm::append_range(rows, listings[{stage, symbol}]);
    }
    if (stage != stages.back())
      rows.emplace_back();
  }
  return rows;
}

} // namespace sheer::inspect
