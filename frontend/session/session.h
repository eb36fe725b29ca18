// The front end of the REPL: a program that grows by one input at a time.
//
// Declaring a name again also declares again, from their old syntax, all that depend on it. So
// checked code never refers to an outdated meaning, and nothing that is checked ever has to change.
// A dependent that fails its new check is set aside, and tried again when one of the names in it
// changes.
#pragma once

#include "frontend/ownership/ownership.h"
#include "frontend/session/stored_lambdas.h"

namespace sheer {

class Session : Checker::Observer {
public:
  /// What an input adds.
  struct Step {
    ownership::CheckedProgram program;
    bool hasDeclarations = false;
    /// Whether it declares `main`, and leaves the call of that to an `Input::Main`.
    bool postponesMain = false;
    /// About what no longer fits.
    std::vector<std::string> notes;
    /// Variables that nothing can name any more.
    std::vector<const typed::Variable*> discarded;
    StoredLambdas::Redirections redirected;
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
    /// Ends with the call of `main`, if it declares that.
    File,
    /// Only calls `main`.
    Main,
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
  /// Where statements name the variables whose names a later declaration has taken.
  std::vector<Span> mentionsOfDisplacedVariables() const;
  std::optional<Declaration> find(llvm::StringRef key) const;
  std::vector<typed::Function*> instancesOf(const Declaration& declaration) const;
  /// What can follow `base` and a dot, or stand alone if `base` is empty.
  std::vector<llvm::StringRef> namesAfter(llvm::StringRef base);

  Diagnostics diagnostics;

private:
  /// One input, and all that it makes necessary.
  struct Plan {
    Input kind;
    Checker::Extension extension;
    bool hasDeclarations = false;
    std::vector<Declaration> fresh;
    std::vector<Declaration> dependents;
    std::set<Dependency> changed;
    /// The declarations to set aside, and why.
    std::map<Declaration, Diagnostic> misfits;

    auto declarations() const { return llvm::concat<const Declaration>(dependents, fresh); }
  };

  // ---- session.cpp
  Plan makePlan(const ast::File& tree, Input kind);
  std::vector<Declaration> importsOtherThan(const std::set<std::string>& names) const;
  bool changesNothing(const Declaration& declaration) const;
  std::optional<Step> attempt(const Plan& plan);
  bool setAsideFailures(Plan& plan) const;
  void record(const Plan& plan, Step& step);
  void recordStatements(const Plan& plan, const Step& step);
  void onLookup(const Module& home, llvm::StringRef name, const Type* receiver) override;
  void onGenericInstance(const Module& home, typed::Function& instance) override;
  void onVariable(const typed::Variable& named, typed::Expr& use,
                  const typed::Function& user) override;

  // ---- entries.cpp
  std::string keyOf(const Declaration& declaration) const;
  bool isCurrent(const Declaration& declaration) const;
  FunctionDecl* functionOf(const Declaration& declaration) const;
  void makeRoom(Plan& plan);
  void makeRoomForMethods(Plan& plan);
  std::map<Declaration, std::string> findMethodKeys(const Plan& plan);
  void enter(const std::string& key, const Declaration& declaration, Plan& plan);
  void withdraw(const std::string& key, Plan& plan);

  Checker checker_;
  ownership::Analyser analyser_{checker_};
  Module& module_;
  std::map<std::string, Entry> entries_;
  size_t entriesMade_ = 0;
  std::map<Declaration, std::string> methodKeys_;
  Dependents dependents_{checker_.journal};
  StoredLambdas lambdas_{checker_, module_};
  std::vector<Statement> statements_;
  std::map<const typed::Variable*, std::vector<Span>> mentions_;
  /// Those of imported modules too, and those that are hidden.
  std::vector<const typed::Variable*> globals_;
};

} // namespace sheer
