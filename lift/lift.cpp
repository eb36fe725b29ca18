#include "lift/lift.h"

#include "lift/listing.h"
#include "lift/translate/body.h"
#include "lift/translate/clean.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/IR/AssemblyAnnotationWriter.h>
#include <llvm/IR/DIBuilder.h>
#include <llvm/IR/DebugInfo.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/Support/FormattedStream.h>

namespace sheer::lift {
namespace {

/// Makes the listing the source of the module, as far as LLVM's debug information goes.
class Lines {
public:
  explicit Lines(Lifted& lifted)
      : lifted_(lifted), builder_(*lifted.module),
        file_(builder_.createFile(lifted.module->getSourceFileName() + ".s", "")) {
    lifted.module->addModuleFlag(llvm::Module::Warning, "Debug Info Version",
                                 llvm::DEBUG_METADATA_VERSION);
    builder_.createCompileUnit(llvm::dwarf::DW_LANG_C, file_, "sheer", false, "", 0, "",
                               llvm::DICompileUnit::NoDebug);
  }

  /// Gives the position of each step.
  std::vector<llvm::DebugLoc> add(const Function& function, llvm::Function& lifted) {
    std::string text;
    llvm::raw_string_ostream out(text);
    printFunction(function, out);
    lifted_.listing += text + "\n";
    ++line_;
    lifted.setSubprogram(builder_.createFunction(
        file_, lifted.getName(), "", file_, line_,
        builder_.createSubroutineType(builder_.getOrCreateTypeArray({})), line_,
        llvm::DINode::FlagZero, llvm::DISubprogram::SPFlagDefinition));
    std::vector<llvm::DebugLoc> locations;
    for (const Step& step : function.steps) {
      line_ += step.block == 0 ? 1 : 2;
      locations.emplace_back(
          llvm::DILocation::get(lifted.getContext(), line_, 1, lifted.getSubprogram()));
    }
    ++line_;
    addGraph(function, lifted.getName());
    return locations;
  }

  void finish() { builder_.finalize(); }

private:
  void addGraph(const Function& function, llvm::StringRef name) {
    auto& blocks = lifted_.graphs[name];
    for (auto [index, step] : llvm::enumerate(function.steps)) {
      if (!step.facts)
        continue;
      if (step.block != 0) {
        blocks.resize(step.block);
        blocks.back().first = function.labelOf(index) + ":\n";
      }
      blocks.back().first += "  " + textOf(function, index) + "\n";
      for (unsigned next : function.successors(index))
        if (function.steps[next].block != 0)
          blocks.back().second.push_back(function.steps[next].block - 1);
    }
  }

  Lifted& lifted_;
  llvm::DIBuilder builder_;
  llvm::DIFile* file_;
  unsigned line_ = 0;
};

void translateAll(const Binary& binary, const Options& options, Lifted& lifted) {
  Program program(binary);
  auto chosen = llvm::make_filter_range(program.routines, [&](const Routine& routine) {
    return options.isChosen(routine.function.symbol.name);
  });
  Globals globals(program, *lifted.module,
                  /*isWhole=*/std::cmp_equal(llvm::range_size(chosen), program.routines.size()));
  for (const Routine& routine : chosen) {
    if (!routine.refusal.empty())
      throw Refusal{routine.refusal};
    globals.function(routine);
  }
  std::optional<Lines> lines;
  if (options.hasLines)
    lines.emplace(lifted);
  bool isProgram = binary.find("main");
  for (const Routine& routine : chosen) {
    llvm::Function& function = *globals.function(routine);
    std::vector<llvm::DebugLoc> locations =
        lines ? lines->add(routine.function, function) : std::vector<llvm::DebugLoc>();
    Body(routine, globals, options.isRaw).translate([&](unsigned index) {
      return lines ? locations[index] : llvm::DebugLoc();
    });
    const Symbol& symbol = routine.function.symbol;
    if (isProgram ? symbol.name != "main" : !symbol.isGlobal)
      function.setLinkage(llvm::Function::InternalLinkage);
    lifted.functions.emplace_back(function.getName());
  }
  globals.finish();
  if (lines)
    lines->finish();
}

struct Comments : llvm::AssemblyAnnotationWriter {
  void emitInstructionAnnot(const llvm::Instruction* instruction,
                            llvm::formatted_raw_ostream& out) override {
    if (auto found = texts.find(instruction); found != texts.end())
      out << "  ; " << found->second << '\n';
  }
  llvm::DenseMap<const llvm::Instruction*, llvm::StringRef> texts;
};

} // namespace

llvm::Expected<Lifted> lift(const Binary& binary, llvm::StringRef name, llvm::LLVMContext& context,
                            const Options& options) try {
  Lifted lifted{std::make_unique<llvm::Module>(name, context)};
  llvm::Triple triple("x86_64-pc-linux-gnu");
  lifted.module->setTargetTriple(triple);
  lifted.module->setDataLayout(triple.computeDataLayout());
  translateAll(binary, options, lifted);
  if (!options.isRaw)
    clean(*lifted.module);
  return lifted;
} catch (const Refusal& refusal) {
  return llvm::createStringError(refusal.reason);
}

void print(Lifted& lifted, llvm::raw_ostream& out) {
  llvm::SmallVector<llvm::StringRef> lines(llvm::split(lifted.listing, '\n'));
  Comments comments;
  unsigned latest = 0;
  for (llvm::Function& function : *lifted.module)
    for (const llvm::Instruction& instruction : llvm::instructions(function))
      if (const llvm::DebugLoc& location = instruction.getDebugLoc();
          location && location.getLine() != std::exchange(latest, location.getLine()))
        comments.texts[&instruction] = lines[latest - 1].ltrim();
  llvm::StripDebugInfo(*lifted.module);
  if (llvm::NamedMDNode* flags = lifted.module->getModuleFlagsMetadata())
    flags->eraseFromParent();
  lifted.module->print(out, &comments);
}

} // namespace sheer::lift
