// The front end of the REPL: a program that grows by one input at a time.
//
// Declaring a name again also declares again, from their old syntax, all that depend on it. So
// checked code never refers to an outdated meaning, and nothing that is checked ever has to change.
// A dependent that fails its new check is set aside, and tried again when one of the names in it
// changes.
#pragma once

#include "frontend/ownership/ownership.h"
#include "frontend/session/dependents.h"

namespace sheer {

class Session {
public:
  /// What an input adds.
  struct Step {
    ownership::CheckedProgram program;
    bool hasDeclarations = false;
    /// About what no longer fits.
    std::vector<std::string> notes;
    /// Variables that nothing can name any more.
    std::vector<const typed::Variable*> discarded;
    /// Lambdas that a variable may hold, each with the function whose code it is to run from now
    /// on.
    std::vector<std::pair<const typed::Function*, const typed::Function*>> redirected;
  };

  /// A statement that an input has run.
  struct Statement {
    const ast::Node* syntax;
    /// The variable that it declares, or declares again.
    const typed::Variable* variable = nullptr;
    /// Set if it is the expression that ended its input.
    const Type* resultType = nullptr;
  };

  /// A declaration that is in force.
  struct Entry {
    Declaration declaration;
    size_t order;
  };

  enum class Input : uint8_t {
    /// May end with an expression, whose value is printed.
    Typed,
    /// The same, but its top level returns the value.
    Examined,
    File,
  };

  explicit Session(LibraryLookup library);

  /// On failure nothing has changed, and `diagnostics` says why.
  std::optional<Step> add(SourceFile file, Input kind);
  /// Undoing to an earlier mark takes back all inputs since.
  Journal& journal() { return checker_.journal; }

  // ---- queries.cpp
  /// In the order in which they were first made.
  std::vector<Declaration> declarations() const;
  std::vector<const typed::Variable*> variables() const;
  llvm::ArrayRef<Statement> statements() const { return statements_; }
  /// Why `declaration` is set aside, or nothing.
  std::string misfit(const Declaration& declaration) const;
  std::optional<Declaration> find(llvm::StringRef key) const;
  std::vector<typed::Function*> instancesOf(const Declaration& declaration) const;
  /// What can follow `base` and a dot, or stand alone if `base` is empty.
  std::vector<llvm::StringRef> namesAfter(llvm::StringRef base);

  Diagnostics diagnostics;

private:
  /// One input, and all that it makes necessary.
  struct Plan {
    Checker::Extension extension;
    bool hasDeclarations = false;
    std::vector<Declaration> fresh;
    std::vector<Declaration> dependents;
    /// The declarations to set aside, and why.
    std::map<Declaration, Diagnostic> misfits;
  };

  // ---- session.cpp
  Plan makePlan(const ast::File& tree);
  bool isCurrent(const Declaration& declaration) const;
  bool changesNothing(const Declaration& declaration) const;
  std::optional<Step> attempt(const Plan& plan);
  bool setAsideFailures(Plan& plan) const;
  void withdraw(const std::string& key, std::vector<FunctionDecl*>& withdrawn);
  FunctionDecl* functionOf(const Declaration& declaration) const;
  void record(const Plan& plan, Step& step);

  // ---- stored_lambdas.cpp
  bool mayHoldLambdas() const;
  void linkSuccessors(llvm::ArrayRef<FunctionDecl*> withdrawn, Program& program);
  void redirectLambdas(Step& step, bool hasWithdrawals);
  const typed::Function* makeRefusal(const typed::Function& lambda, const typed::Function& callee);

  Checker checker_;
  ownership::Analyser analyser_{checker_};
  Module& module_;
  std::map<std::string, Entry> entries_;
  Dependents dependents_;
  std::vector<Statement> statements_;
  /// Those of imported modules too, and those that are hidden.
  std::vector<const typed::Variable*> globals_;
  std::vector<const typed::Function*> lambdas_;
  std::deque<typed::Function> refusals_;
};

} // namespace sheer
