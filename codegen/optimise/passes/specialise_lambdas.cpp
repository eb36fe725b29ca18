// `xs.sort_by(|a, b| a > b)` would call its lambda through a pointer, which cannot be inlined. This
// gives each such call its own copy of the callee, in which the pointer is a known function.
//
// A function value is passed as the address of `{ code, environment }`. Parameters are immutable,
// so in the copy each load from that address gives the same code.

#include "codegen/attributes.h"
#include "codegen/optimise/passes/passes.h"

#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Instructions.h>
#include <llvm/Transforms/Utils/Cloning.h>

#include <map>

namespace sheer::passes {
namespace {

using llvm::Function;

/// Copying a longer function would cost more time than it is likely to save.
constexpr unsigned longestCopied = 1000;
constexpr unsigned copiesForEachLambda = 8;

/// The function that is stored in the first field of `closure`.
Function* codeIn(llvm::Value& closure) {
  for (llvm::User* user : closure.users()) {
    if (auto* store = llvm::dyn_cast<llvm::StoreInst>(user))
      return llvm::dyn_cast<Function>(store->getValueOperand());
    if (auto* field = llvm::dyn_cast<llvm::GetElementPtrInst>(user);
        field && field->hasAllZeroIndices())
      return codeIn(*field);
  }
  return nullptr;
}

class Specialiser {
public:
  /// Makes `call` go to a copy of its callee which knows that argument `index` holds `code`.
  void redirect(llvm::CallInst& call, unsigned index, Function& code) {
    Function* callee = call.getCalledFunction();
    if (!callee || callee->isDeclaration() || callee->hasFnAttribute(helperAttribute))
      return;
    Function*& copy = copies_[{callee, index, &code}];
    bool isNew = !copy;
    if (isNew && (copiesLeft == 0 || callee->getInstructionCount() > longestCopied))
      return;
    if (isNew) {
      --copiesLeft;
      llvm::ValueToValueMapTy unused;
      copy = llvm::CloneFunction(callee, unused);
      copy->setLinkage(Function::InternalLinkage);
      copy->setName(callee->getName() + ".with." + code.getName());
      // The copy is a copy of itself too, so recursion makes no more of them.
      copies_[{copy, index, &code}] = copy;
    }
    call.setCalledFunction(copy);
    if (isNew)
      assume(*copy->getArg(index), code);
  }

  /// Without a limit, a function that passes its lambdas on in a new order has a copy for each
  /// order.
  unsigned copiesLeft = 0;

private:
  void assume(llvm::Argument& closure, Function& code) {
    for (llvm::Use* use : llvm::to_vector(llvm::make_pointer_range(closure.uses()))) {
      if (llvm::isa<llvm::LoadInst>(use->getUser()))
        use->getUser()->replaceAllUsesWith(&code);
      else if (auto* call = llvm::dyn_cast<llvm::CallInst>(use->getUser()))
        redirect(*call, use->getOperandNo(), code);
    }
  }

  std::map<std::tuple<Function*, unsigned, Function*>, Function*> copies_;
};

} // namespace

PreservedAnalyses SpecialiseLambdas::run(llvm::Module& module,
                                         ModuleAnalysisManager& /*analyses*/) {
  std::vector<std::pair<llvm::CallInst*, unsigned>> arguments;
  for (Function& function : module)
    for (llvm::Instruction& instruction : llvm::instructions(function))
      if (auto* call = llvm::dyn_cast<llvm::CallInst>(&instruction))
        for (unsigned index = 0; index < call->arg_size(); ++index)
          if (call->getAttributes().hasParamAttr(index, lambdaAttribute))
            arguments.emplace_back(call, index);

  // Lowering puts callers first. Going backwards, a function is done before it is copied.
  Specialiser specialiser;
  for (auto [call, index] : llvm::reverse(arguments)) {
    specialiser.copiesLeft = copiesForEachLambda;
    if (Function* code = codeIn(*call->getArgOperand(index)))
      specialiser.redirect(*call, index, *code);
  }
  return preservedUnless(!arguments.empty());
}

} // namespace sheer::passes
