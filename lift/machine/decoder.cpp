// LLVM's disassembler, with all that it takes to set one up.

#include "lift/machine/decoder.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/MC/MCAsmInfo.h>
#include <llvm/MC/MCContext.h>
#include <llvm/MC/MCDisassembler/MCDisassembler.h>
#include <llvm/MC/MCInst.h>
#include <llvm/MC/MCInstPrinter.h>
#include <llvm/MC/MCInstrInfo.h>
#include <llvm/MC/MCRegisterInfo.h>
#include <llvm/MC/MCSubtargetInfo.h>
#include <llvm/MC/MCTargetOptions.h>
#include <llvm/MC/TargetRegistry.h>
#include <llvm/Support/TargetSelect.h>

namespace sheer::lift {
namespace {

using Flow = Instruction::Flow;

const llvm::Target& findTarget(const llvm::Triple& triple) {
  LLVMInitializeX86TargetInfo();
  LLVMInitializeX86TargetMC();
  LLVMInitializeX86Disassembler();
  std::string unused;
  return *llvm::TargetRegistry::lookupTarget(triple, unused);
}

Flow flowOf(const llvm::MCInstrDesc& description, llvm::StringRef mnemonic) {
  if (description.isCall())
    return Flow::Call;
  if (description.isReturn())
    return Flow::Return;
  if (description.isBranch())
    return mnemonic == "jmp" ? Flow::Jump : Flow::Branch;
  return llvm::is_contained({"ud2", "hlt", "int3"}, mnemonic) ? Flow::Stop : Flow::Plain;
}

class Decoder {
public:
  Decoder() {
    printer_->setPrintBranchImmAsAddress(true);
    for (unsigned number = 0; number < registers_->getNumRegs(); ++number) {
      std::optional<Register> named =
          registerNamed(llvm::StringRef(registers_->getName(number)).lower());
      masks_.push_back(named && !named->isVector() ? 1 << named->number : 0);
    }
  }

  void decode(llvm::StringRef bytes, Instruction& instruction) {
    llvm::MCInst decoded;
    uint64_t size = 0;
    if (disassembler_->getInstruction(decoded, size, llvm::arrayRefFromStringRef(bytes),
                                      instruction.address,
                                      llvm::nulls()) != llvm::MCDisassembler::Success) {
      instruction.size = 1;
      instruction.text = ".byte 0x" + llvm::toHex(bytes.take_front(), /*LowerCase=*/true);
      instruction.isUnderstood = false;
      return;
    }
    instruction.size = size;
    llvm::SmallString<64> text;
    llvm::raw_svector_ostream out(text);
    printer_->printInst(&decoded, instruction.end(), "", *processor_, out);
    parseInto(instruction, text);

    const llvm::MCInstrDesc& description = opcodes_->get(decoded.getOpcode());
    instruction.flow = flowOf(description, instruction.mnemonic);
    for (const llvm::MCOperand& operand :
         decoded.getOperands().take_front(description.getNumDefs()))
      instruction.changed |= operand.isReg() ? masks_[operand.getReg()] : 0;
    for (llvm::MCPhysReg implied : description.implicit_defs())
      instruction.changed |= masks_[implied];
    // LLVM does not count the prefix.
    instruction.changed |= instruction.repeats ? 1 << Rcx : 0;
  }

private:
  template <typename Part>
  using Owned = std::unique_ptr<Part>;
  static constexpr unsigned intelSyntax = 1;

  llvm::Triple triple_{"x86_64-pc-linux-gnu"};
  const llvm::Target& target_ = findTarget(triple_);
  llvm::MCTargetOptions options_;
  Owned<llvm::MCRegisterInfo> registers_{target_.createMCRegInfo(triple_)};
  Owned<llvm::MCAsmInfo> syntax_{target_.createMCAsmInfo(*registers_, triple_, options_)};
  Owned<llvm::MCSubtargetInfo> processor_{target_.createMCSubtargetInfo(triple_, "", "")};
  Owned<llvm::MCInstrInfo> opcodes_{target_.createMCInstrInfo()};
  llvm::MCContext context_{triple_, syntax_.get(), registers_.get(), processor_.get()};
  Owned<llvm::MCDisassembler> disassembler_{target_.createMCDisassembler(*processor_, context_)};
  Owned<llvm::MCInstPrinter> printer_{
      target_.createMCInstPrinter(triple_, intelSyntax, *syntax_, *opcodes_, *registers_)};
  /// For each of LLVM's registers, its bit in `Instruction::changed`.
  std::vector<uint16_t> masks_;
};

} // namespace

void decode(llvm::StringRef bytes, uint64_t address, std::vector<Instruction>& code) {
  static Decoder decoder;
  for (size_t offset = 0; offset < bytes.size(); offset += code.back().size)
    decoder.decode(bytes.substr(offset), code.emplace_back(address + offset));
}

} // namespace sheer::lift
