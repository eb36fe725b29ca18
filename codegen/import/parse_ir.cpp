#include "codegen/import/parse_ir.h"

#include "codegen/import/retarget.h"
#include "codegen/import/tokens.h"

#include <llvm/AsmParser/AsmParserContext.h>
#include <llvm/AsmParser/LLParser.h>
#include <llvm/IR/DebugInfo.h>
#include <llvm/IR/Verifier.h>
#include <llvm/Support/CrashRecoveryContext.h>
#include <llvm/Support/SourceMgr.h>

namespace sheer::import {
namespace {

/// LLVM trusts its input in places: it crashes on an old intrinsic with too few arguments.
bool survives(llvm::function_ref<void()> action) {
  llvm::CrashRecoveryContext::Enable();
  bool hasSurvived = llvm::CrashRecoveryContext().RunSafely(action);
  llvm::CrashRecoveryContext::Disable();
  return hasSurvived;
}

/// Turns the lines and columns that the parser has recorded into spans of the user's file.
class Locator {
public:
  Locator(const IrText& text, llvm::SourceMgr& sources, const llvm::AsmParserContext& recorded)
      : text_(text), sources_(sources), recorded_(recorded) {}

  void locate(const llvm::Function& function, Locations& locations) const {
    locations[&function] = spanOf(recorded_.getFunctionLocation(&function));
    for (const llvm::BasicBlock& block : function) {
      Span unread = spanOf(recorded_.getBlockLocation(&block));
      if (llvm::StringRef label = nextToken(unread.text(), 0); label.ends_with(":"))
        unread.begin += label.size();
      for (const llvm::Instruction& instruction : block)
        locations[&instruction] = take(instruction, unread);
    }
  }

private:
  /// What the parser puts in the place of an old intrinsic has no location, or that of a deleted
  /// instruction with the same address. It then gets the token that is next in its block.
  Span take(const llvm::Instruction& instruction, Span& unread) const {
    Span span = spanOf(recorded_.getInstructionLocation(&instruction));
    if (span.text().empty() || !unread.contains(span)) {
      llvm::StringRef next = nextToken(unread.text(), 0);
      return unread.slice(next.begin() - unread.text().begin(), next.size());
    }
    unread.begin = span.end;
    return span;
  }

  Span spanOf(std::optional<llvm::FileLocRange> range) const {
    if (!range)
      return {&text_.file()};
    uint32_t begin = offsetOf(range->Start);
    return {&text_.file(), begin, std::max(begin, offsetOf(range->End))};
  }

  uint32_t offsetOf(llvm::FileLoc place) const {
    llvm::SMLoc line =
        sources_.FindLocForLineAndColumn(sources_.getMainFileID(), place.Line + 1, 1);
    return text_.originalOffset(line.getPointer() - text_.text().begin() + place.Col);
  }

  const IrText& text_;
  llvm::SourceMgr& sources_;
  const llvm::AsmParserContext& recorded_;
};

} // namespace

ParsedIr parseIr(const IrText& text, llvm::LLVMContext& context, bool wantsLocations) {
  llvm::SourceMgr sources;
  sources.AddNewSourceBuffer(llvm::MemoryBuffer::getMemBuffer(text.text()), {});
  llvm::SMDiagnostic error;
  llvm::AsmParserContext recorded;
  auto module = std::make_unique<llvm::Module>(text.file().name(), context);

  bool hasFailed = false;
  auto parse = [&] {
    // To upgrade debug information, LLVM verifies the module, and aborts if that fails.
    hasFailed =
        llvm::LLParser(text.text(), sources, error, module.get(), /*Index=*/nullptr, context,
                       /*Slots=*/nullptr, wantsLocations ? &recorded : nullptr)
            .Run(/*UpgradeDebugInfo=*/false, dataLayoutFor);
  };
  ParsedIr parsed;
  if (!survives(parse)) {
    parsed.error = "LLVM's parser gave up on this file; check the types of its intrinsics";
    return parsed;
  }
  if (hasFailed) {
    parsed.error = error.getMessage().str();
    if (const char* place = error.getLoc().getPointer())
      parsed.errorOffset = text.originalOffset(place - text.text().begin());
    return parsed;
  }

  parsed.module = std::move(module);
  if (wantsLocations)
    for (const llvm::Function& function : *parsed.module)
      Locator(text, sources, recorded).locate(function, parsed.locations);
  return parsed;
}

std::string verify(llvm::Module& module) {
  std::string complaint;
  auto check = [&] {
    llvm::raw_string_ostream out(complaint);
    bool hasBrokenDebugInfo = false;
    if (llvm::verifyModule(module, &out, &hasBrokenDebugInfo))
      return;
    complaint.clear();
    bool isOutOfDate =
        module.getNamedMetadata("llvm.dbg.cu") &&
        llvm::getDebugMetadataVersionFromModule(module) != llvm::DEBUG_METADATA_VERSION;
    if (hasBrokenDebugInfo || isOutOfDate)
      llvm::StripDebugInfo(module);
  };
  if (!survives(check))
    complaint += "LLVM's verifier gave up on this file";
  return complaint;
}

} // namespace sheer::import
