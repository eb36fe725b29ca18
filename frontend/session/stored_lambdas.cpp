#include "frontend/session/stored_lambdas.h"

namespace sheer {

using typed::Function;
using typed::Variable;

void StoredLambdas::startInput() {
  lookups_.clear();
  places_.clear();
}

StoredLambdas::Lambdas StoredLambdas::takeAffected(const std::set<Dependency>& changed) {
  Lambdas affected;
  for (const Dependency& dependency : changed) {
    if (auto watchers = watchers_.find(dependency); watchers != watchers_.end()) {
      affected.insert_range(watchers->second);
      checker_.journal.set(watchers->second, {});
    }
  }
  affected.remove_if([&](const Function* lambda) { return !needs_.contains(lambda); });
  if (mayBeHeld_)
    return affected;
  // Nothing holds them, and the code that could make them again is being replaced.
  for (const Function* lambda : affected) {
    checker_.journal.remember(needs_, lambda);
    needs_.erase(lambda);
  }
  return {};
}

void StoredLambdas::linkSuccessors(const Lambdas& lambdas, Program& program) {
  llvm::SetVector<Function*> retired;
  for (const Function* lambda : lambdas)
    for (Function* callee : needs_.at(lambda).callees)
      if (callee->latest().isRetired)
        retired.insert(&callee->latest());
  for (Function* old : retired) {
    if (Function* successor = checker_.findSuccessor(*old, module_, program)) {
      checker_.journal.set(old->successor, successor);
      program.superseded.push_back(old);
    }
  }
  for (const Function* lambda : lambdas)
    for (typed::Step* entry : needs_.at(lambda).entries)
      checker_.journal.set(entry->lookup, &entry->lookup->latest());
}

StoredLambdas::Redirections
StoredLambdas::redirect(Lambdas lambdas, const std::set<Dependency>& changed, bool hasRevisions) {
  if (hasRevisions && mayBeHeld_)
    lambdas.insert_range(llvm::make_first_range(needs_));
  Redirections redirections;
  for (const Function* lambda : lambdas) {
    const Needs& needs = needs_.at(lambda);
    std::string fault = findFault(needs);
    bool isOutdated =
        hasRevisions || llvm::any_of(needs.callees, std::mem_fn(&Function::isRetired));
    if (fault != needs.fault || (fault.empty() && isOutdated))
      redirections.emplace_back(lambda, fault.empty() ? lambda : makeRefusal(*lambda, fault));
    checker_.journal.remember(needs_, lambda);
    needs_.at(lambda).fault = fault;

    watch(lambda);
    // What has broken it may mend it.
    if (!fault.empty())
      for (const Dependency& dependency : changed)
        watch(lambda, dependency);
  }
  return redirections;
}

void StoredLambdas::add(const Program& program) {
  for (Function* function : program.functions) {
    if (!function->is(Function::Kind::Lambda))
      continue;
    checker_.journal.remember(needs_, function);
    addCalleesAndPlaces(*function, needs_[function]);
    addHideableNames(*function, needs_[function]);
    watch(function);
  }
  for (const Variable* global : program.globals)
    if (global->type->find([](const Type& inner) { return inner.is(TypeKind::Function); }))
      checker_.journal.set(mayBeHeld_, true);
}

void StoredLambdas::addCalleesAndPlaces(const Function& lambda, Needs& needs) {
  for (Function* callee : lambda.callees) {
    if (callee->is(Function::Kind::Lambda))
      addCalleesAndPlaces(*callee, needs);
    else
      needs.callees.push_back(callee);
  }
  for (typed::Expr* place : places_[&lambda])
    addPlace(*place->as<typed::Access>(), needs);
}

void StoredLambdas::addPlace(typed::Access& place, Needs& needs) {
  for (typed::Step& step : place.steps)
    if (step.lookup)
      needs.entries.push_back(&step);
  Variable* root = place.variable;
  bool isAssigned =
      place.mode == typed::Access::Mode::Write || place.mode == typed::Access::Mode::Lend;
  if (root->isGlobal && checker_.meaningOf(root->name, nullptr, module_) == Entity(root))
    needs.bindings.push_back({root->name, nullptr, root, isAssigned});
}

/// The functions, methods and modules from outside the session that its text names.
void StoredLambdas::addHideableNames(const Function& lambda, Needs& needs) {
  llvm::StringRef text = lambda.span.text();
  for (const auto& [key, name] : llvm::make_range(lookups_.lower_bound({text.begin(), nullptr}),
                                                  lookups_.lower_bound({text.end(), nullptr}))) {
    const Type* receiver = key.second;
    Entity meaning = checker_.meaningOf(name, receiver, module_);
    const auto* function = as<FunctionDecl>(meaning);
    bool isBuiltIn = receiver || std::holds_alternative<Builtin>(meaning);
    if (function ? function->module != &module_ : isBuiltIn || as<Module>(meaning))
      needs.bindings.push_back({name, receiver, meaning});
  }
}

void StoredLambdas::watch(const Function* lambda) {
  const Needs& needs = needs_.at(lambda);
  for (Function* callee : needs.callees)
    watch(lambda, &callee->latest());
  for (const Binding& binding : needs.bindings)
    watch(lambda, nameOf(binding.name, binding.receiver != nullptr));
}

void StoredLambdas::watch(const Function* lambda, const Dependency& dependency) {
  Lambdas& watchers = watchers_[dependency];
  if (watchers.insert(lambda))
    checker_.journal.onUndo([&watchers] { watchers.pop_back(); });
}

bool StoredLambdas::stillHolds(const Binding& binding) {
  Entity now = checker_.meaningOf(binding.name, binding.receiver, module_);
  if (const auto* global = as<Variable>(binding.meaning))
    return now == binding.meaning && (!binding.isAssigned || global->kind == Variable::Kind::Var);
  // As in a file, a later variable hides nothing from a lambda that is made already.
  return now == binding.meaning || as<Variable>(now);
}

std::string StoredLambdas::findFault(const Needs& needs) {
  for (Function* callee : needs.callees)
    if (callee->latest().isRetired)
      return "calls `" + callee->name + "`, and no longer fits it";
  for (const Binding& binding : needs.bindings)
    if (!stillHolds(binding))
      return "uses `" + binding.name.str() + "`, which has a new meaning";
  return "";
}

/// It never returns and reads no argument, so it can stand in for a function of any type.
const Function* StoredLambdas::makeRefusal(const Function& lambda, const std::string& fault) {
  Types& types = checker_.types;
  std::string message = "this function value " + fault + "; make it again";
  typed::Expr* text = checker_.makeExpr(lambda.span, types.str, typed::Constant{message});
  Function& refusal = refusals_.emplace_back(Function::Kind::Named, lambda.name, lambda.span);
  refusal.result = types.unit;
  refusal.body = checker_.makeExpr(lambda.span, types.never,
                                   typed::Intrinsic{typed::Intrinsic::Kind::Panic, {text}});
  return &refusal;
}

} // namespace sheer
