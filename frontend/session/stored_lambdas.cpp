// A lambda in a variable is the one piece of old code that can still run after a function that it
// calls is declared again. If the new function can be called in the same way, the lambda is
// compiled anew to call that. If not, it becomes a trap that says so.

#include "frontend/session/session.h"

namespace sheer {

using typed::Function;

namespace {

bool haveSameSignature(const Function& first, const Function& second) {
  return first.result == second.result && first.isVariadic == second.isVariadic &&
         llvm::equal(first.parameters, second.parameters,
                     [](const typed::Variable* a, const typed::Variable* b) {
                       return a->type == b->type && a->isLent() == b->isLent();
                     });
}

/// The outdated functions that `lambda` calls, itself or in the lambdas that it makes.
void findRetiredCallees(const Function& lambda, std::vector<const Function*>& found) {
  for (const Function* callee : lambda.callees) {
    if (callee->is(Function::Kind::Lambda))
      findRetiredCallees(*callee, found);
    else if (callee->isRetired)
      found.push_back(callee);
  }
}

} // namespace

bool Session::mayHoldLambdas() const {
  return llvm::any_of(globals_, [](const typed::Variable* global) {
    return global->type->find([](const Type& inner) { return inner.is(TypeKind::Function); });
  });
}

void Session::linkSuccessors(llvm::ArrayRef<FunctionDecl*> withdrawn, Program& program) {
  if (withdrawn.empty() || lambdas_.empty())
    return;
  if (!mayHoldLambdas())
    return journal().set(lambdas_, {});
  for (const FunctionDecl* old : withdrawn) {
    FunctionDecl* fresh =
        functionOf(entries_.at(keyOf({old->item, old->impl ? old->syntax : nullptr})).declaration);
    if (!fresh || fresh->generics.size() != old->generics.size())
      continue;
    for (const auto& [arguments, instance] : old->instances) {
      auto successor = fresh->instances.find(arguments);
      if (successor != fresh->instances.end() && haveSameSignature(*instance, *successor->second)) {
        journal().set(instance->successor, successor->second);
        program.superseded.push_back(instance);
      }
    }
  }
}

void Session::redirectLambdas(Step& step, bool hasWithdrawals) {
  bool mayBeOutdated = hasWithdrawals || step.program.hasRevisions;
  for (const Function* lambda : llvm::ArrayRef(lambdas_).take_front(mayBeOutdated ? SIZE_MAX : 0)) {
    std::vector<const Function*> retired;
    findRetiredCallees(*lambda, retired);
    auto lost =
        llvm::find_if(retired, [](const Function* callee) { return callee->latest().isRetired; });
    if (lost != retired.end())
      step.redirected.emplace_back(lambda, makeRefusal(*lambda, **lost));
    else if (!retired.empty() || step.program.hasRevisions)
      step.redirected.emplace_back(lambda, lambda);
  }
  for (const Function* function : step.program.functions)
    if (function->is(Function::Kind::Lambda))
      journal().push(lambdas_, function);
  for (const typed::Variable* global : step.program.globals)
    journal().push(globals_, global);
}

/// It never returns and reads no argument, so it can stand in for a function of any type.
const Function* Session::makeRefusal(const Function& lambda, const Function& callee) {
  Types& types = checker_.types;
  std::string message =
      "this function value calls `" + callee.name + "`, and no longer fits it; make it again";
  typed::Expr* text = checker_.makeExpr(lambda.span, types.str, typed::Constant{message});
  Function& refusal = refusals_.emplace_back(Function::Kind::Named, lambda.name, lambda.span);
  refusal.result = types.unit;
  refusal.body = checker_.makeExpr(lambda.span, types.never,
                                   typed::Intrinsic{typed::Intrinsic::Kind::Panic, {text}});
  return &refusal;
}

} // namespace sheer
