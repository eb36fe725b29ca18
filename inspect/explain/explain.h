// Says in plain words what LLVM IR means, for people who are learning to read it. It knows any IR,
// not only Sheer's. Every string is one line of printable ASCII, so it can follow a `;`.
#pragma once

#include <llvm/IR/Module.h>

#include <memory>
#include <string>
#include <vector>

namespace sheer::inspect {

struct Narrator;

/// The first line of each answer is about that very line of IR. The rest explain flags, attributes
/// and notation, each only the first time that this Explainer meets it.
///
/// The module has to be valid, and must not change meanwhile. Values are numbered a function at a
/// time, so it is quickest to ask in the order of the listing.
class Explainer {
public:
  explicit Explainer(const llvm::Module& module);
  ~Explainer();

  std::vector<std::string> explain(const llvm::Instruction& instruction);
  std::vector<std::string> explain(const llvm::BasicBlock& block);
  /// A definition or a declaration.
  std::vector<std::string> explain(const llvm::Function& function);
  std::vector<std::string> explain(const llvm::GlobalVariable& variable);
  std::vector<std::string> explain(const llvm::StructType& type);

private:
  std::unique_ptr<Narrator> narrator_;
};

std::vector<std::string> explainTriple(const llvm::Triple& triple);

/// One line for each field of a `target datalayout`.
std::vector<std::string> explainDataLayout(llvm::StringRef layout);

/// One sentence on a pass, named as in `opt -passes=`. Any `<options>` are ignored.
std::string purposeOfPass(llvm::StringRef pipelineName);

} // namespace sheer::inspect
