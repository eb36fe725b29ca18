// A lambda in a variable is the one piece of old code that can still run after something that it
// uses is declared again. If that is a function which can be called in the same way, the lambda is
// compiled anew to call the new one. If not, it becomes a trap that says so, until it fits again.
#pragma once

#include "frontend/check/checker.h"
#include "frontend/session/dependents.h"

namespace sheer {

class StoredLambdas {
public:
  using Lambdas = llvm::SetVector<const typed::Function*>;
  /// Lambdas, each with the function whose code it is to run from now on.
  using Redirections = std::vector<std::pair<const typed::Function*, const typed::Function*>>;

  StoredLambdas(Checker& checker, Module& module) : checker_(checker), module_(module) {}

  // These are called in this order for each input.
  void startInput();
  void recordPlace(const typed::Function& lambda, typed::Expr& place) {
    places_[&lambda].push_back(&place);
  }
  void recordLookup(llvm::StringRef name, const Type* receiver) {
    lookups_[{name.begin(), receiver}] = name;
  }
  /// The lambdas that rely on one of `changed`, and that a variable may hold.
  Lambdas takeAffected(const std::set<Dependency>& changed);
  /// Finds what takes the place of their outdated callees, and adds it to `program`.
  void linkSuccessors(const Lambdas& lambdas, Program& program);
  Redirections redirect(Lambdas lambdas, const std::set<Dependency>& changed, bool hasRevisions);
  void add(const Program& program);

private:
  /// What a name meant when a lambda was made, where it cannot follow another meaning.
  struct Binding {
    llvm::StringRef name;
    const Type* receiver;
    Entity meaning;
    bool isAssigned = false;
  };

  /// What a lambda relies on, itself or in the lambdas that it makes.
  struct Needs {
    std::vector<typed::Function*> callees;
    std::vector<Binding> bindings;
    /// Its steps into maps, which call the library without a `Call`.
    std::vector<typed::Step*> entries;
    /// Why it traps, if it does.
    std::string fault;
  };

  void addCalleesAndPlaces(const typed::Function& lambda, Needs& needs);
  void addPlace(typed::Access& place, Needs& needs);
  void addHideableNames(const typed::Function& lambda, Needs& needs);
  void watch(const typed::Function* lambda);
  void watch(const typed::Function* lambda, const Dependency& dependency);
  bool stillHolds(const Binding& binding);
  std::string findFault(const Needs& needs);
  const typed::Function* makeRefusal(const typed::Function& lambda, const std::string& fault);

  Checker& checker_;
  Module& module_;
  /// The names that this input has looked up, by where their text starts and by their receiver.
  std::map<std::pair<const char*, const Type*>, llvm::StringRef> lookups_;
  /// The places that the lambdas of this input use.
  std::map<const typed::Function*, typed::Exprs> places_;
  /// Whether some variable has had a type with a function in it.
  bool mayBeHeld_ = false;
  std::map<const typed::Function*, Needs> needs_;
  std::map<Dependency, Lambdas> watchers_;
  std::deque<typed::Function> refusals_;
};

} // namespace sheer
