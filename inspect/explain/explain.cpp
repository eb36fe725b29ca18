#include "inspect/explain/explain.h"

#include "inspect/explain/narrator.h"

namespace sheer::inspect {
namespace {

std::string describe(Narrator& narrator, const llvm::Instruction& instruction) {
  if (const auto* call = llvm::dyn_cast<llvm::CallBase>(&instruction))
    return describeCall(narrator, *call);
  if (std::optional<std::string> line = describeMemory(narrator, instruction))
    return *line;
  if (std::optional<std::string> line = describeControl(narrator, instruction))
    return *line;
  return describeOperation(narrator, instruction);
}

} // namespace

Explainer::Explainer(const llvm::Module& module) : narrator_(std::make_unique<Narrator>(module)) {}

Explainer::~Explainer() = default;

Lines Explainer::explain(const llvm::Instruction& instruction) {
  narrator_->name.enter(*instruction.getFunction());
  std::string firstLine = describe(*narrator_, instruction);
  noteIfNumbered(*narrator_, instruction);
  noteKeywords(*narrator_, instruction);
  return narrator_->finish(firstLine);
}

Lines Explainer::explain(const llvm::BasicBlock& block) {
  narrator_->name.enter(*block.getParent());
  return narrator_->finish(describeBlock(*narrator_, block));
}

Lines Explainer::explain(const llvm::Function& function) {
  narrator_->name.enter(function);
  return narrator_->finish(describeFunction(*narrator_, function));
}

Lines Explainer::explain(const llvm::GlobalVariable& variable) {
  return narrator_->finish(describeVariable(*narrator_, variable));
}

Lines Explainer::explain(const llvm::StructType& type) {
  return narrator_->finish(describeStruct(*narrator_, type));
}

} // namespace sheer::inspect
