// LLVM's optimisation remarks, tied to source lines.

#include "codegen/attributes.h"
#include "codegen/import/demangle.h"
#include "frontend/source/render.h"
#include "inspect/passes_view.h"
#include "inspect/terminal.h"

#include <llvm/IR/DiagnosticInfo.h>

namespace sheer::inspect {
namespace {

using Colour = llvm::raw_ostream::Colors;

class Collector : public llvm::DiagnosticHandler {
public:
  Collector(const Subject& subject, Remarks& remarks) : subject_(subject), remarks_(remarks) {}

  bool isAnyRemarkEnabled() const override { return true; }
  bool isPassedOptRemarkEnabled(llvm::StringRef pass) const override { return isOfInterest(pass); }
  bool isMissedOptRemarkEnabled(llvm::StringRef pass) const override { return isOfInterest(pass); }
  bool isAnalysisRemarkEnabled(llvm::StringRef pass) const override { return isOfInterest(pass); }

  bool handleDiagnostics(const llvm::DiagnosticInfo& diagnostic) override {
    const auto* remark = llvm::dyn_cast<llvm::DiagnosticInfoOptimizationBase>(&diagnostic);
    if (remark && isOfInterest(remark->getPassName()) &&
        llvm::is_contained(subject_.symbols, remark->getFunction().getName()))
      add(*remark);
    return remark != nullptr;
  }

private:
  static bool isOfInterest(llvm::StringRef pass) {
    return pass == "inline" || pass == "loop-vectorize" || pass == "loop-unroll";
  }

  void add(const llvm::DiagnosticInfoOptimizationBase& remark) {
    // That printf has no body to inline, or what becomes of our own helpers, teaches nothing.
    if (remark.getRemarkName() == "NoDefinition")
      return;
    std::string text;
    for (const auto& argument : remark.getArgs()) {
      if (argument.Val == " at callsite ")
        break;
      const llvm::Function* callee =
          argument.Key == "Callee" ? subject_.module->getFunction(argument.Val) : nullptr;
      if (callee && callee->hasFnAttribute(helperAttribute))
        return;
      text += import::readableName(argument.Val);
    }
    llvm::DiagnosticLocation location = remark.getLocation();
    bool isPlaced = location.isValid() && location.getLine() != 0;
    if (isPlaced && !subject_.sources.contains(location.getRelativePath()))
      return; // in library code that was inlined
    std::vector<Remark>& here =
        isPlaced ? remarks_[{location.getRelativePath().str(), location.getLine()}]
                 : remarks_[{import::readableName(remark.getFunction().getName()), 0}];
    Remark made{remark.isPassed(), remark.getPassName().str() + ": " + text};
    if (!llvm::is_contained(here, made))
      here.push_back(std::move(made));
  }

  const Subject& subject_;
  Remarks& remarks_;
};

} // namespace

llvm::Expected<Remarks> collectRemarks(const Subject& subject, Optimiser optimise) {
  Remarks remarks;
  llvm::LLVMContext& context = subject.module->getContext();
  context.setDiagnosticHandler(std::make_unique<Collector>(subject, remarks));
  llvm::Error error = optimise(nullptr);
  context.setDiagnosticHandler(std::make_unique<llvm::DiagnosticHandler>());
  if (error)
    return error;
  return remarks;
}

void printRemarks(const Subject& subject, const Remarks& remarks, llvm::raw_ostream& out) {
  if (remarks.empty())
    out << "The optimiser had nothing to remark.\n";
  for (const auto& [place, here] : remarks) {
    const auto& [name, line] = place;
    printIn(Colour::SAVEDCOLOR,
            line == 0 ? "in " + name + ":" : name + ":" + std::to_string(line) + ": ", out,
            /*isBold=*/true);
    out << (line == 0 ? "" : printable(subject.sources.lookup(name)->line(line).trim())) << '\n';
    for (const auto& [isDone, text] : here)
      printIn(isDone ? Colour::GREEN : Colour::YELLOW, "    " + text + "\n", out);
  }
}

} // namespace sheer::inspect
