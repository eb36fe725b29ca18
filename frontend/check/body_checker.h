// Checks the inside of one function and builds its typed tree.
//
// Types flow both ways. `check(node, hint)` gives an expression its own type; the hint, which may
// be null, only guides what has no type of its own, such as `1`, `[]` or `none`. `checkAs` insists.
// After an error an expression has the error type, about which nothing more is said.
#pragma once

#include "frontend/check/checker.h"
#include "frontend/check/scopes.h"

#include <llvm/ADT/SmallVectorExtras.h>

namespace sheer {

class BodyChecker {
public:
  BodyChecker(Checker& checker, Environment environment, typed::Function& function)
      : checker_(checker), types_(checker.types), environment_(std::move(environment)),
        frames_{{&function}} {
    if (!environment_.locals)
      environment_.locals = &scopes_;
  }

  void checkFunction(const ast::Node& body);
  /// Returns, for each statement, the top-level variables that it names.
  std::vector<std::vector<const typed::Variable*>>
  checkTopLevel(llvm::ArrayRef<const ast::Node*> statements);

  /// Ends the top level by printing the value of `node`, or by returning it. Gives its type.
  const Type* addResult(const ast::Node& node, bool returnsIt);

  // ---- constants.cpp: expressions that stand outside any function
  static void checkConstant(Checker& checker, ConstDecl& constant);
  static void checkDefaults(Checker& checker, const Type* record);
  static std::optional<uint64_t> checkLength(Checker& checker, const Environment& environment,
                                             const ast::Node& length);

private:
  using Expr = typed::Expr;
  using Variable = typed::Variable;
  using Nodes = llvm::ArrayRef<const ast::Node*>;
  using Arguments = llvm::ArrayRef<ast::Call::Argument>;

  /// A construct being checked: where it is, and what type its context would like.
  struct Site {
    Span span;
    const Type* hint;
  };

  struct Loop {
    llvm::StringRef label;
    Expr* expr;
    /// Where the code starts that runs in every turn.
    uint32_t repeatsFrom;
    bool hasBreak = false;
  };

  /// The function being checked, or one of the lambdas inside it.
  struct Frame {
    typed::Function* function;
    std::vector<Loop> loops;
    /// The variables outside a lambda whose copies are its captures.
    std::vector<Variable*> captured;
    /// Guides the first `return` of a lambda whose result is not yet known.
    const Type* resultHint = nullptr;
  };

  // ---- expressions.cpp
  Expr* check(const ast::Node& node, const Type* hint = nullptr);
  Expr* checkAs(const ast::Node& node, const Type* type);
  Expr* checkInteger(const ast::Node& node);
  Expr* requireInteger(Expr* expr);
  Expr* check(const ast::Invalid& syntax, Site site);
  Expr* check(const ast::Parenthesised& syntax, Site site);
  Expr* check(const ast::Lend& syntax, Site site);

  // ---- inference.cpp
  Firmness firmness(const ast::Node& node);
  Firmness firmest(Nodes nodes);
  Firmness firmness(const Entity& entity);
  /// The positions of `nodes`, the firmest first.
  std::vector<size_t> byFirmness(Nodes nodes);
  /// `u64` if the literals in `node` need that.
  const Type* naturalHint(const ast::Node& node);
  /// Checks expressions that must have one type, and returns it. `checkOne` checks `nodes[index]`.
  const Type* checkAlike(Nodes nodes, const Type* hint, typed::Exprs& checked,
                         llvm::function_ref<Expr*(size_t index, const Type* hint)> checkOne = {});
  const Type* commonType(const typed::Exprs& exprs, const Type* hint);
  Expr* coerce(Expr* expr, const Type* type);

  // ---- literals.cpp
  Expr* check(const ast::IntegerLiteral& syntax, Site site);
  Expr* checkIntegerLiteral(uint64_t magnitude, bool isNegative, Site site);
  Expr* check(const ast::FloatLiteral& syntax, Site site);
  Expr* check(const ast::CharLiteral& syntax, Site site);
  Expr* check(const ast::StringLiteral& syntax, Site site);
  Expr* check(const ast::BoolLiteral& syntax, Site site);
  Expr* check(const ast::NoneLiteral& syntax, Site site);
  Expr* check(const ast::Some& syntax, Site site);
  Expr* check(const ast::Tuple& syntax, Site site);
  Expr* check(const ast::Array& syntax, Site site);
  Expr* check(const ast::Repeat& syntax, Site site);
  Expr* check(const ast::Map& syntax, Site site);

  // ---- constants.cpp
  Expr* useConstant(ConstDecl& constant, Site site);
  Expr* evaluate(ConstDecl& constant, const Type* hint, Span use);
  Expr* requireConstant(Expr* expr);
  Expr* useConstantData(Expr* data, Span span);
  Expr* numberConstant(const Type* type, Span name, Span span);
  Expr* checkDefault(const Type& record, const Type::Field& field);
  /// Null if `type` has no zero value.
  Expr* zeroValue(const Type* type, Span span);

  // ---- names.cpp
  Expr* check(const ast::Identifier& syntax, Site site);
  Expr* check(const ast::Member& syntax, Site site);
  Expr* check(const ast::InferredVariant& syntax, Site site);
  Variable* findLocal(llvm::StringRef name) const;
  /// What `node` stands for if it is a name or `module.name`. This reports and changes nothing.
  Entity peek(const ast::Node& node);
  /// The same, but an unknown name is an error, and gives the error type.
  Entity resolveName(const ast::Node& node);
  Diagnostic& reportUnknown(Span name);
  Expr* useEntity(const Entity& entity, Site site);
  Expr* useVariable(Variable* variable, Span span);
  Variable* capture(Variable* variable, size_t frame);
  Expr* useMemberOfType(const Type* type, Span name, Site site);
  Expr* unknownMember(const Type* type, Span name, llvm::StringRef noun);

  // ---- places.cpp
  Expr* check(const ast::Index& syntax, Site site);
  Expr* check(const ast::Slice& syntax, Site site);
  Expr* check(const ast::Unwrap& syntax, Site site);
  /// Null if there is no such field.
  Expr* selectField(Expr* base, llvm::StringRef name, Span span);
  Expr* selectField(Expr* base, unsigned index, Span span);
  Expr* selectEntry(Expr* map, Expr* key, Span brackets, Span span);
  Expr* cannotIndex(Expr* base, Span brackets, llvm::StringRef how);
  Expr* partOfText(const std::string& text, const typed::Step& step);
  Expr* asPlace(Expr* value);
  Expr* addStep(Expr* base, typed::Step step, Span span);
  /// Lets `expr` be read where it is, rather than copied.
  Expr* borrow(Expr* expr);
  /// If that is refused, `wayOut` joins the advice: how to do without lending.
  Expr* lend(Expr* place, const llvm::Twine& wayOut = {});
  Expr* makeWritable(Expr* place, bool overwrites);
  bool checkMutable(const typed::Access& access, Span span);
  /// The subject of `for`, `match` or `if let`, which may be lent.
  Expr* checkSubject(const ast::Node& node);

  // ---- operators.cpp
  Expr* check(const ast::Unary& syntax, Site site);
  Expr* check(const ast::Binary& syntax, Site site);
  std::pair<Expr*, Expr*> checkOperands(const ast::Binary& syntax, const Type* hint);
  Expr* checkArithmetic(const ast::Binary& syntax, Site site);
  Expr* checkComparison(const ast::Binary& syntax, Site site);
  /// Makes `right` fit `left op right`, for an operator whose result has the type of `left`.
  Expr* fitOperand(BinaryOp op, Span opSpan, const Type* left, Expr* right);
  Expr* makeBinary(typed::Binary binary, const Type* type, Span span);
  Expr* adoptFloat(Expr* expr, const Type* hint);

  // ---- conversions.cpp
  Expr* check(const ast::Cast& syntax, Site site);
  Expr* checkConversion(const Type* target, Span name, Arguments arguments, Span span);
  Expr* convert(Expr* value, const Type* target, bool isChecked, Span span);
  Expr* tagOf(Expr* value);

  // ---- calls.cpp
  /// What the arguments of a call are checked against.
  struct Callee {
    Span name;
    llvm::ArrayRef<const Type*> parameters;
    std::vector<bool> lent;
    const Type* result;
    /// The type parameters of a generic callee, and what is known of them so far.
    TypeList generics;
    TypeList inferred;
  };
  Expr* check(const ast::Call& syntax, Site site);
  Expr* callMember(const ast::Member& member, Arguments arguments, Site site);
  Expr* callMethod(Expr* receiver, Span name, Arguments arguments, Site site);
  Expr* callFunction(FunctionDecl& declaration, TypeList inferred, Expr* receiver, Span name,
                     Arguments arguments, Site site);
  Expr* callValue(Expr* callee, Arguments arguments, Site site);
  Expr* passReceiver(Expr* receiver, const typed::Function& method);
  Expr* callCore(llvm::StringRef module, llvm::StringRef name, const TypeList& typeArguments,
                 typed::Exprs arguments, Span nameSpan, Span span);

  // ---- arguments.cpp
  /// Reports labels, and a count outside [fewest, most]. The advice is on how to call `declared`.
  std::optional<std::vector<const ast::Node*>> positional(Arguments arguments, Span name,
                                                          size_t fewest, size_t most,
                                                          const FunctionDecl* declared = nullptr);
  std::optional<typed::Exprs> checkArguments(Callee& callee, Nodes nodes, Site site);
  Expr* checkArgument(const ast::Node& node, bool isLent, const Type* hint);
  bool requireInferred(const Callee& callee);

  // ---- constructors.cpp
  Expr* constructStruct(const Type* type, Span name, Arguments arguments, Site site);
  std::optional<std::vector<size_t>> fieldsOfArguments(const Type& type, Span name,
                                                       Arguments arguments);
  Expr* constructVariant(const Type* type, Span name, std::optional<Arguments> arguments,
                         Site site);

  // ---- builtins.cpp
  Expr* callBuiltin(Builtin builtin, Span name, Arguments arguments, Site site);
  Expr* callLibraryBuiltin(Builtin builtin, Nodes nodes, Site site);
  Expr* lengthOf(Expr* value, Span span);

  // ---- vectors.cpp
  Expr* constructVector(const Type* type, Span name, Arguments arguments, Span span);
  Expr* splat(Expr* value, unsigned laneCount, Span span);
  /// Makes a vector of a scalar that meets a vector of type `other`. Leaves all else as it is.
  Expr* spread(BinaryOp op, Expr* operand, const Type* other);
  Expr* checkShiftCount(const ast::Node& node);
  Expr* combineMasks(const ast::Binary& syntax, Expr* left, Span span);
  const Type* resultOfComparing(BinaryOp op, const Type* type);
  /// The names of the built-in methods of `type`, and with `isOnType` of its functions.
  static std::vector<llvm::StringRef> vectorMembers(const Type& type, bool isOnType);
  static bool isVectorMember(const Type& type, Span name, bool isOnType);
  Expr* callVectorFunction(const Type* type, Span name, Arguments arguments, Span span);
  Expr* callVectorMethod(Expr* receiver, Span name, Arguments arguments, Site site);
  Expr* checkSelect(Expr* mask, Span name, Nodes choices, Site site);
  Expr* checkLaneArray(const Type* vector, const ast::Node& node, bool isLent);

  // ---- formats.cpp
  Expr* check(const ast::FormatString& syntax, Site site);
  Expr* checkPrint(Builtin builtin, Nodes nodes, Span span);
  Expr* toText(Expr* value, Span span, bool isQuoted = false);
  void addPiece(typed::Format& format, Expr* value, ast::FormatSpec spec = {});
  void checkSpec(const ast::FormatString::Piece& piece, const Type& type);

  // ---- lambdas.cpp
  Expr* check(const ast::Lambda& syntax, Site site);
  void declareLambdaParameters(const ast::Lambda& syntax, const Type* hint, typed::Exprs& prologue);
  Expr* useFunction(FunctionDecl& declaration, TypeList inferred, Site site);
  Expr* makeClosure(typed::Function* function, typed::Exprs captures, Span span);

  // ---- patterns.cpp
  /// How a pattern binds names, and those that it has bound so far.
  struct Binder {
    Variable::Kind kind;
    /// Whether the pattern may fail. Only then does the name of a constant mean that constant.
    bool isRefutable;
    std::vector<Variable*> bound;
    /// Inside a later choice of `a | b`: what the first choice bound.
    std::vector<Variable*> boundByFirstChoice;
  };
  const typed::Pattern* checkPattern(const ast::Pattern& pattern, const Type* type, Binder& binder);
  const typed::Pattern* checkName(Span name, const Type* type, Binder& binder);
  const typed::Pattern* checkVariant(const ast::VariantPattern& pattern, Span span,
                                     const Type* type, Binder& binder);
  const typed::Pattern* checkParts(llvm::ArrayRef<const ast::Pattern*> parts, unsigned variant,
                                   Span span, const Type* type, Binder& binder);
  const typed::Pattern* checkChoices(const ast::ChoicePattern& pattern, Span span, const Type* type,
                                     Binder& binder);
  const typed::Pattern* checkRange(const ast::LiteralPattern& pattern, Span span, const Type* type);
  const typed::Pattern* valuePattern(Expr* value, const Type* type);
  /// The pattern of `if let`, `while let` or `let ... else`.
  const typed::Pattern* checkTest(const ast::Pattern& pattern, const Type* type, Binder& binder);
  /// The pattern of a plain `let`, a `for` or a parameter. Its names come into scope.
  const typed::Pattern* bindAlways(const ast::Pattern& pattern, const Type* type,
                                   Variable::Kind kind);
  const typed::Pattern* giveUp(llvm::ArrayRef<const ast::Pattern*> parts, Span span,
                               Binder& binder);
  void declare(const typed::Pattern& pattern);

  // ---- branches.cpp
  /// An arm, or one side of an `if`, whose body is still to be checked.
  struct Branch {
    const typed::Pattern* pattern;
    Expr* guard;
    const ast::Node* body;
  };
  Expr* check(const ast::If& syntax, Site site);
  Expr* check(const ast::Match& syntax, Site site);
  /// A plain condition, or the subject and the pattern of `if let` or `while let`.
  std::pair<Expr*, const typed::Pattern*> checkCondition(const ast::Condition& condition);
  Expr* makeBranch(Expr* condition, const typed::Pattern* pattern, Expr* then, Expr* otherwise,
                   const Type* type, Span span);
  const Type* checkBranches(llvm::ArrayRef<Branch> branches, bool isExpression, Site site,
                            typed::Exprs& bodies);
  void adviseOnValueArms(const ast::Match& syntax, size_t errorsBefore);
  void requireCoverage(llvm::ArrayRef<const typed::Pattern*> patterns, const Type* type, Span span,
                       Message message);

  // ---- optionals.cpp
  Expr* checkFallback(const ast::Binary& syntax, Site site);
  Expr* checkTry(const ast::Node& operand, Site site);
  bool requireWrapper(const Expr& value, llvm::StringRef op);
  Expr* propagateFailure(const Type* wrapper, Expr* message, Span span);
  /// An arm for one variant of an optional or a `Result`, whose body is its payload, if it has one.
  typed::Match::Arm payloadArm(const Type* wrapper, unsigned variant, Span span);

  // ---- statements.cpp
  Expr* checkStatement(const ast::Node& node);
  Expr* check(const ast::Block& syntax, Site site);
  Expr* check(const ast::Let& syntax, Site site);
  Expr* checkInitialiser(const ast::Let& syntax, const Type* declared);
  Expr* check(const ast::Return& syntax, Site site);
  Expr* makeReturn(const ast::Node* value, Span span);
  Expr* makeBlock(Span span, typed::Exprs statements, Expr* result = nullptr);
  void requireReturn(const Expr& body);

  // ---- top_level.cpp
  void addTopLevelVariables(const typed::Pattern& pattern, bool isPublic);
  bool reuseVariable(Expr& statement);
  Expr* returnFromTopLevel(const ast::Return& syntax, Span span);

  // ---- assignments.cpp
  Expr* check(const ast::Assign& syntax, Site site);
  Expr* checkTarget(const ast::Node& node);
  Expr* checkUpdate(BinaryOp op, const ast::Assign& syntax, Site site);
  Expr* checkTupleTarget(const ast::Node& node, typed::Exprs& statements);
  void assignParts(Expr& target, Expr* value, typed::Exprs& statements, typed::Exprs& assignments);
  /// Adds to `statements` the declaration of a hidden variable that holds `value`.
  Variable* hold(Expr* value, typed::Exprs& statements);

  // ---- loops.cpp
  Expr* check(const ast::While& syntax, Site site);
  Expr* check(const ast::For& syntax, Site site);
  typed::ForRange checkForRange(const ast::For& syntax, Expr* loop);
  const Type* cannotLoop(const Expr& subject);
  typed::ForEach checkForEach(const ast::For& syntax, Expr* loop);
  /// Returns the body, and whether a `break` leaves `loop`.
  std::pair<Expr*, bool> checkLoopBody(const ast::Node& body, std::optional<ast::Name> label,
                                       Expr* loop, bool repeatsHead = false);
  Expr* check(const ast::Jump& syntax, Site site);

  // ---- warnings.cpp
  void warnOfUnreachable(Nodes nodes, const typed::Exprs& statements);
  void warnOfUnreachableArm(const ast::Match& syntax, llvm::ArrayRef<Branch> arms);
  void warnOfEmptyRange(const ast::For& syntax, const typed::Exprs& bounds);
  void warnOfPositionAsKey(const ast::For& syntax, const Expr& subject);
  void warnOfDroppedValue(const Expr& statement);
  /// An index, or a bound of a slice.
  Expr* checkPosition(const ast::Node& node);
  void warnOfPlainHole(Span literal);
  void warnOfPlaceholder(Nodes printed);
  /// Tells `Usage` if `statement` does nothing but change a variable.
  void noteChange(const Expr& statement);

  // ---- Small helpers
  typed::Function& function() const { return *frames_.back().function; }
  Expr* make(Span span, const Type* type, Expr::Kind kind) {
    return checker_.makeExpr(span, type, std::move(kind));
  }
  Expr* makeInteger(Span span, const Type* type, uint64_t value) {
    llvm::APInt bits(type->number, value, /*isSigned=*/false, /*implicitTrunc=*/true);
    return make(span, type, typed::Constant{llvm::APSInt(bits, !type->isSigned)});
  }
  Expr* makeText(Span span, std::string text) {
    return make(span, types_.str, typed::Constant{std::move(text)});
  }
  Expr* makeAccess(Variable* variable, Span span) {
    return make(span, variable->type, typed::Access{variable});
  }
  Variable* makeVariable(llvm::StringRef name, Span span, const Type* type, Variable::Kind kind) {
    return checker_.makeVariable({name, span, type, kind, &function()});
  }
  const typed::Pattern* anyPattern(Span span, const Type* type, Variable* variable = nullptr) {
    return checker_.makePattern(span, type, typed::AnyPattern{variable});
  }
  Expr* invalid(Span span) { return make(span, types_.error, typed::Blank{}); }
  template <typename... Values>
  Diagnostic& report(Span span, Message message, const Values&... values) {
    return checker_.diagnostics.report(span, message, values...);
  }
  /// Reports an error, and gives a stand-in for the expression that could not be made.
  template <typename... Values>
  Expr* fail(Span span, Message message, const Values&... values) {
    report(span, message, values...);
    return invalid(span);
  }

  Checker& checker_;
  Types& types_;
  Environment environment_;
  std::deque<Frame> frames_;
  Scopes scopes_;
  /// Whether this is a constant or the default of a field, which have no function to return from.
  bool isOutsideFunction_ = false;
  /// The top-level variables that the current top-level statement names.
  std::vector<const Variable*> namedByStatement_;
};

/// `hint` without the `?`s around it: where a `?T` is wanted, a `T` will do.
inline const Type* withoutOptionals(const Type* hint) {
  while (hint && hint->is(TypeKind::Optional))
    hint = hint->element();
  return hint;
}

/// What guides an operand, if `hint` guides its operator: a literal beside a vector is a lane.
inline const Type* operandHint(const Type* hint) {
  hint = withoutOptionals(hint);
  return hint ? hint->lane() : nullptr;
}

/// `hint`, without `?`s, if it is of `kind`; else null.
inline const Type* hintOfKind(const Type* hint, TypeKind kind) {
  hint = withoutOptionals(hint);
  return hint && hint->is(kind) ? hint : nullptr;
}

/// Whether `type` is a whole type, rather than nothing or a hint with gaps.
inline bool isKnown(const Type* type) {
  return type && !type->isOpen;
}

/// Whether a value of type `from` is accepted where a `to` is wanted.
bool serves(const Type* from, const Type* to);

/// Whether control cannot pass `statement`. After an error, nothing is known, and nothing is said.
inline bool endsPath(const typed::Expr& statement) {
  return statement.type->isNever() || statement.type->hasError;
}

/// The kind of the names that a pattern binds to the parts of `subject`.
inline typed::Variable::Kind bindingKind(const typed::Expr& subject) {
  return subject.isLent() || subject.type->hasError ? typed::Variable::Kind::Lent
                                                    : typed::Variable::Kind::Binding;
}

} // namespace sheer
