// The second stage: resolves names and types, and builds a typed tree for each function instance.
//
// This class looks after the whole program: modules, declarations, types and the work list of
// instances. `BodyChecker` does the inside of one function. Library modules are parsed when a name
// or a method is first looked for in them, so a program pays only for what it uses.
#pragma once

#include "frontend/check/advice.h"
#include "frontend/check/declarations.h"
#include "frontend/check/reader.h"
#include "frontend/check/usage.h"
#include "frontend/syntax/parse.h"

#include <llvm/ADT/DenseSet.h>

#include <functional>

namespace sheer {

/// Gives the source of the standard module at `path`, such as "math" or "core/map"; empty if there
/// is none.
using LibraryLookup = std::function<llvm::StringRef(llvm::StringRef path)>;

/// What one call of `Checker::check` added.
struct Program {
  /// The top-level code of each module, in the order in which it runs.
  std::vector<typed::Function*> initialisers;
  typed::Function* main = nullptr;
  std::vector<typed::Function*> tests;
  std::vector<typed::Function*> exports;
  /// All that were checked, the library's too.
  std::vector<typed::Function*> functions;
  std::vector<typed::Variable*> globals;
  /// At the REPL: the type of the expression that ends the input, and the earlier functions that
  /// have just got a successor.
  const Type* resultType = nullptr;
  std::vector<typed::Function*> superseded;

  /// Whether it is made to be a part of a C program, rather than to start one.
  bool isLibrary() const { return !exports.empty() && !main; }
  /// The user's functions as they stand in the source, with the top-level code last.
  std::vector<typed::Function*> ownFunctions() const;
};

class Checker {
public:
  /// For tests, the top level only initialises the globals.
  enum class Purpose : uint8_t { Run, Test };

  Checker(Diagnostics& diagnostics, LibraryLookup library)
      : diagnostics(diagnostics), library_(std::move(library)) {}

  /// Checks `file` and all that it imports. The result lives as long as this checker, and is fit to
  /// be compiled only if there were no errors.
  Program check(SourceFile file, Purpose purpose);

  /// The names of the user's files that are loaded, the program's own first.
  std::vector<llvm::StringRef> userFiles() const;

  Diagnostics& diagnostics;
  /// They are worth showing only if there are no errors.
  Diagnostics warnings;
  Usage usage;
  Journal journal;
  Types types{journal};

  // ---- extension.cpp: a module that grows, for the REPL

  /// More source for a module.
  struct Extension {
    std::vector<Declaration> declarations;
    std::vector<const ast::Node*> statements;
    /// An expression to print after the statements, or to return.
    const ast::Node* result = nullptr;
    bool returnsResult = false;
  };

  Module& startSession();
  bool isInSession() const { return isInSession_; }
  /// Parses `file`, and keeps it for as long as this checker lives.
  const ast::File& keep(SourceFile file, decltype(syntax::parse)* parse);
  /// None of the declared names may have a meaning in `module` yet.
  Program extend(Module& module, const Extension& extension);
  /// If an imported file has changed since it was loaded, the next import loads all anew.
  bool forgetModulesIfEdited();
  /// What `name` means in `module` now; with a `receiver`, as a method of that.
  Entity meaningOf(llvm::StringRef name, const Type* receiver, Module& module);
  /// One spelling for all ways to write the type that `impl` is for. Empty if it has an error.
  std::string ownerOf(const ast::Impl& impl, Module& module);
  /// Has `instance` checked anew when it is next asked for.
  void retire(typed::Function& instance);
  /// The function that can take the calls of `retired` now, or null. Adds new ones to `program`.
  typed::Function* findSuccessor(const typed::Function& retired, Module& module, Program& program);
  /// Null in top-level code, and outside any code.
  typed::Function* functionBeingChecked() const {
    return currentRequest_ ? currentRequest_->function : nullptr;
  }

  /// Is told what the code that is being checked relies on.
  struct Observer {
    virtual ~Observer() = default;
    /// `name` is the very source text, so it also says where the use is. A method has a `receiver`.
    virtual void onLookup(const Module& home, llvm::StringRef name, const Type* receiver) = 0;
    virtual void onGenericInstance(const Module& home, typed::Function& instance) = 0;
    /// `use` is an `Access`, whose steps and mode are still to come.
    virtual void onVariable(const typed::Variable& named, typed::Expr& use,
                            const typed::Function& user) = 0;
  };
  Observer* observer = nullptr;

  // ---- mentions.cpp: for an editor

  Reader* reader = nullptr;
  void mention(Span name, const Entity& entity) const;
  /// `name` is a field or a variant of `owner`.
  void mentionPart(Span name, const Type& owner) const;
  /// `name` is unknown, and `known` would not have been.
  void offer(Span name, llvm::ArrayRef<llvm::StringRef> known) const;
  /// After `check`, has the names in generic functions that have no instance mentioned too. The
  /// errors that this adds mean nothing.
  void skimUnusedGenerics();

  // ---- modules.cpp

  /// A part of the library that needs no import.
  Module& coreModule(llvm::StringRef name);
  /// What `name` means in `environment`. This reports nothing and changes nothing.
  Entity lookup(llvm::StringRef name, const Environment& environment);
  /// The same for `module.name`, which has to be public.
  Entity lookupMember(Module& module, Span name);
  std::vector<llvm::StringRef> visibleNames(const Module& module);
  void addMember(Module& module, Span name, Entity entity, bool isPublic);
  void addGlobal(typed::Variable& variable);
  /// Records that a function names `variable`, a top-level variable of `module`.
  void makeGlobal(typed::Variable& variable, Module& module, Span use);

  // ---- unknown_names.cpp

  /// Reports it, if the REPL has set aside the declaration `key` that `use` is looking for.
  bool reportIfSetAside(const Module& module, llvm::StringRef key, Span use);
  /// Where the library has a function or a type called `name`, or nothing.
  std::string adviceOnLibraryName(llvm::StringRef name);
  Diagnostic& reportUnknownName(Span name, const Environment& environment,
                                std::vector<llvm::StringRef> localNames = {});

  // ---- resolve_types.cpp

  const Type* resolve(const ast::Type& syntax, const Environment& environment);
  /// The type that `entity` names, or null. A generic one has its own parameters as its arguments.
  const Type* typeNamedBy(const Entity& entity, Span use);
  const Type* mapType(const Type* key, const Type* value, Span use);
  /// `type` with each type parameter replaced by its entry in `arguments`, if that is not null.
  const Type* substitute(const Type* type, const TypeList& arguments, Span use);
  /// The names that the declaration of the struct or enum `type` can see.
  static Environment environmentOf(const Type& type);
  /// Close to the size of `type`: padding is left out.
  uint64_t sizeBound(const Type* type);
  /// `type` if a value can have it, else the error type: it may be too large, or have a bad key.
  const Type* validated(const Type* type, Span use);

  // ---- instances.cpp

  const Type* signature(FunctionDecl& declaration);
  /// Finds the method `name` of `type`, as seen from `module`. What `type` says about the method's
  /// type parameters goes into `inferred`.
  FunctionDecl* findMethod(const Type* type, llvm::StringRef name, Module& module,
                           TypeList& inferred);
  /// Its methods, and the fields or variants that a program can name.
  std::vector<llvm::StringRef> memberNames(const Type* type, Module& module);
  /// The instance for `arguments`. Its body is checked later, from the work list.
  typed::Function* instantiate(FunctionDecl& declaration, const TypeList& arguments, Span use,
                               const Type* selfType = nullptr);
  typed::Function* coreFunction(llvm::StringRef module, llvm::StringRef name,
                                const TypeList& arguments, Span use);
  /// Instantiates what comparing and hashing need for the collections inside `type`.
  void prepareComparison(const Type* type, Span use);

  // ---- checker.cpp

  typed::Expr* makeExpr(Span span, const Type* type, typed::Expr::Kind kind) {
    return &exprs_.emplace_back(typed::Expr{{span, std::move(kind)}, type});
  }
  const typed::Pattern* makePattern(Span span, const Type* type, typed::Pattern::Kind kind) {
    return &patterns_.emplace_back(typed::Pattern{{span, std::move(kind)}, type});
  }
  typed::Variable* makeVariable(typed::Variable variable) {
    return &variables_.emplace_back(variable);
  }
  typed::Function* makeFunction(typed::Function::Kind kind, std::string name, Span span);
  /// Reports a limit. Checking stops soon after, since more of the same would follow.
  void reportLimit(Span where, llvm::StringRef what, const std::string& limit);

  /// How deep the checking of expressions, constants and types is nested right now.
  unsigned depth = 0;
  /// Whether `depth` is within its limit; reports it at `where` if not.
  bool checkDepth(Span where);
  llvm::DenseSet<const ast::Node*> defaultsInProgress;
  /// Counts one more default or zero value that is written out, and reports if that is too many.
  bool countExpansion(Span where);
  /// The struct or enum in `type` whose fields are still being resolved, or null.
  const Type* findIncomplete(const Type* type) const;

private:
  /// An instance whose body is still to be checked, and why it is needed.
  struct Request {
    typed::Function* function;
    const ast::Node* body;
    Environment environment;
    Span use;
    const Request* parent;
  };

  void addRequest(Request request);

  /// What an instance was made from.
  struct Origin {
    FunctionDecl* declaration;
    TypeList arguments;
    const Type* selfType;
  };

  // extension.cpp
  Program finishExtension();
  std::optional<Origin> findNewOrigin(const typed::Function& retired, Module& module);

  // checker.cpp
  void checkDeclaration(Module& module, const Declaration& declaration, const Entity& entity);
  void checkMain(Module& module);
  void checkTopLevel(Module& module, const Extension& source);
  void checkRequests();
  void explainErrors(size_t errorsBefore, const Request& request);

  // modules.cpp
  Module& load(std::string name, SourceFile file);
  void add(Module& module, const Extension& source);
  Entity declare(Module& module, const Declaration& declaration);
  void addImport(Module& module, const ast::Import& import);
  Module* findImport(const Module& importer, Span name);
  Module* libraryModule(const std::string& path, llvm::StringRef name);

  // resolve_types.cpp
  const Type* resolveParts(const ast::Type& syntax, const Environment& environment);
  const Type* resolveNamed(const ast::NamedType& named, Span span, const Environment& environment);
  const Type* resolveArray(const ast::ArrayType& array, const Environment& environment);
  const Type* resolveAlias(AliasDecl& alias, Span use);
  const Type* recordType(const RecordDecl& record, TypeList arguments, Span use);
  void completeRecord(Type& type);
  bool isWithinTermLimit(const Type& type, Span use);

  // instances.cpp
  void checkSignature(FunctionDecl& declaration);
  void visitMethodHomes(const Type* type, Module& user, llvm::function_ref<bool(Module&)> visit);
  static std::string instanceName(const FunctionDecl& declaration, const TypeList& arguments,
                                  const Type* selfType);

  LibraryLookup library_;
  Program program_;
  bool isInSession_ = false;
  bool isOverLimit_ = false;
  /// Names and types are not checked after a syntax error or a failed import: they would mislead.
  bool hasSyntaxErrors_ = false;
  /// For each top-level statement of the latest module, the top-level variables that it names.
  std::vector<std::vector<const typed::Variable*>> namedByStatement_;

  llvm::StringMap<Module*> modulesByPath_;
  llvm::DenseMap<const typed::Function*, Origin> origins_;
  std::deque<Request> requests_;
  std::deque<const Request*> waiting_;
  unsigned genericInstances_ = 0;
  unsigned expansions_ = 0;
  const Request* currentRequest_ = nullptr;
  /// How many structs and enums are having their fields resolved. Until none is, sizes are unknown.
  unsigned incompleteRecords_ = 0;

  // A deque never moves its elements, so the trees can point at each other freely.
  std::deque<SourceFile> files_;
  std::vector<std::unique_ptr<ast::File>> trees_;
  std::deque<Module> modules_;
  std::deque<RecordDecl> records_;
  std::deque<AliasDecl> aliases_;
  std::deque<ConstDecl> constants_;
  std::deque<FunctionDecl> declarations_;
  std::deque<typed::Function> functions_;
  std::deque<typed::Variable> variables_;
  std::deque<typed::Expr> exprs_;
  std::deque<typed::Pattern> patterns_;
};

/// Learns the type parameters in `pattern` by matching it with `actual`; open parts of `actual` say
/// nothing. Returns whether the two can be the same type.
bool unify(const Type* pattern, const Type* actual, TypeList& inferred);

/// Reports each of `names` that an earlier one repeats.
void reportRepeats(llvm::ArrayRef<Span> names, Diagnostics& diagnostics);

} // namespace sheer
