// The typed tree: one for each instance of a function. Every expression has a type, every name is
// tied to its declaration, and sugar is gone: `try`, `??`, `if let` and `while let` are all
// `Match`. Statements are expressions too, of type `()`, or `never` if control does not pass them.
#pragma once

#include "frontend/check/type.h"

#include <llvm/ADT/APFloat.h>
#include <llvm/ADT/APSInt.h>
#include <llvm/ADT/SetVector.h>

namespace sheer::typed {

struct Expr;
struct Function;
using Exprs = std::vector<Expr*>;

struct Variable {
  enum class Kind : uint8_t {
    Let,
    Var,
    /// A part of the subject of `for`, `match` or `if let`.
    Binding,
    /// The number, position or key of a turn of `for`.
    Counter,
    Parameter,
    /// A lambda's own copy of a variable around it.
    Capture,
    /// Another name for a place that was lent with `&`.
    Lent,
  };

  /// Empty if the compiler made it up.
  llvm::StringRef name;
  Span span;
  const Type* type;
  Kind kind;
  Function* owner;
  /// Whether it outlives the code that declares it. At the REPL every top-level variable does.
  bool isGlobal = false;
  bool isNamedByFunction = false;
  /// Whether it is lent somewhere, so that even a scalar needs an address.
  bool needsAddress = false;
  /// Whether this parameter keeps its argument. The caller then also says whether it is done with
  /// that argument, so that it can be moved rather than copied.
  bool mayTakeArgument = false;

  bool isLent() const { return kind == Kind::Lent; }
};

// ---- Places

/// One step from a value to a part of it.
struct Step {
  enum class Kind : uint8_t {
    Field,
    /// A field of one variant. In a place it comes from `!`, and traps on another variant.
    Payload,
    Index,
    Slice,
    /// The value under a key of a map.
    Entry,
    /// `p[i]` on a raw pointer.
    Dereference,
    /// Only in the ownership stage: the part that one of several patterns, or a loop over a map, is
    /// at.
    Unknown,
  };

  Kind kind;
  Span span;
  const Type* container;
  const Type* type;
  unsigned field = 0;
  unsigned variant = 0;
  /// The index, the key, or the start of a slice.
  Expr* operand = nullptr;
  Expr* end = nullptr;
  bool isInclusive = false;
  /// Whether a loan has made sure that no other value shares the box that this step goes into.
  bool isUnshared = false;
  /// The library function that finds or makes an entry.
  Function* lookup = nullptr;
};

/// Two places that overlap if all these pairs of indices or keys turn out equal.
using OverlapCheck = std::vector<std::pair<const Expr*, const Expr*>>;

/// A use of a place: a variable, a temporary value or constant data, or a part of one of those.
struct Access {
  /// The checker writes `Copy`, `Borrow`, `Lend` or `Write`; the ownership stage has the last word.
  enum class Mode : uint8_t {
    /// Makes an independent value.
    Copy,
    /// Takes the value, and leaves zero bytes, which are safe to drop.
    Move,
    /// Reads it where it is.
    Borrow,
    /// Borrows it for a call that may move it.
    Give,
    /// Copies it, but for the elements of its arrays, which stay the source's.
    View,
    /// `&place`.
    Lend,
    /// Is the target of an assignment.
    Write,
  };

  Variable* variable = nullptr;
  /// The root if there is no variable.
  Expr* value = nullptr;
  /// Whether `value` is constant data, which is never built at run time.
  bool isStatic = false;
  std::vector<Step> steps;
  Mode mode = Mode::Copy;

  /// The parameter that a `Move` or `Give` takes from: it happens only if the caller allows it.
  const Variable* takenParameter = nullptr;
  std::vector<OverlapCheck> overlapChecks;
  /// Whether it is in a map that may shift it, to insert another entry, while it is lent or
  /// borrowed.
  bool mayRelocate = false;

  bool isThroughPointer() const {
    return !steps.empty() && steps.front().kind == Step::Kind::Dereference;
  }
  bool isLane() const { return !steps.empty() && steps.back().container->isVector(); }
};

// ---- Patterns

struct Pattern;
/// Matches anything, and binds `variable` unless that is null.
struct AnyPattern {
  Variable* variable = nullptr;
};
/// A tuple, or one variant.
struct PartsPattern {
  unsigned variant = 0;
  std::vector<const Pattern*> parts;
};
/// A constant, or with `high` a range.
struct ValuePattern {
  Expr* low;
  Expr* high = nullptr;
  bool isInclusive = true;
};
struct ChoicePattern {
  std::vector<const Pattern*> choices;
};
struct Pattern : OneOf<AnyPattern, PartsPattern, ValuePattern, ChoicePattern> {
  const Type* type;

  /// The variables that a match binds.
  std::vector<Variable*> variables() const;
  bool isWildcard() const { return as<AnyPattern>() && !as<AnyPattern>()->variable; }
  /// The global that this is the name of, or null.
  const Variable* global() const {
    const auto* any = as<AnyPattern>();
    return any && any->variable && any->variable->isGlobal ? any->variable : nullptr;
  }
};

// ---- Values

/// Bools and chars are unsigned integers.
struct Constant {
  std::variant<llvm::APSInt, llvm::APFloat, std::string> value;
};
/// All zero bytes: `0`, `""`, `[]`, `none`, or a struct of those.
struct Blank {};
/// A struct, a tuple, a variant, an array or a vector, from its parts.
struct Construct {
  unsigned variant = 0;
  Exprs parts;
};
/// `[value; count]`, or a vector with `value` in every lane.
struct Repeat {
  Expr* value;
  Expr* count;
};
struct Unary {
  UnaryOp op;
  Expr* operand;
};
/// The span of the expression is that of the whole; a trap is reported at `opSpan`.
struct Binary {
  BinaryOp op;
  Span opSpan;
  Expr* left;
  Expr* right;
};
struct Convert {
  Expr* value;
  /// `u8(x)` rather than `x as u8`.
  bool isChecked;
};
/// Calls `function`, or else the function value `callee`.
struct Call {
  Function* function;
  Expr* callee;
  Exprs arguments;
  /// Where a fault inside the library is reported.
  Span nameSpan;
};
/// A lambda with its captures, or a named function as a value.
struct Closure {
  Function* function;
  Exprs captures;
};
/// Prints, or builds a string.
struct Format {
  enum class Sink : uint8_t { String, Output, Error };
  /// Text, and the value that follows it, if any.
  struct Piece {
    std::string text;
    Expr* value = nullptr;
    ast::FormatSpec spec;
    /// Whether a string or a char is shown as it is written in source.
    bool isQuoted = false;
  };
  Sink sink;
  /// The type `str`, which printing needs for its scratch text.
  const Type* str;
  std::vector<Piece> pieces;
};
/// An operation that Sheer code cannot express.
struct Intrinsic {
  enum class Kind : uint8_t {
    Length,
    /// The number of an enum's variant.
    Tag,
    Assert,
    Panic,
    /// A `try` that has no caller to return to.
    Fail,
    Exit,
    // Only the standard library has these.
    Elements,
    AddressOf,
    SizeOf,
    Take,
    Hash,
    CountOnes,
    LeadingZeros,
    TrailingZeros,
    Rotate,
    Reinterpret,
  };
  Kind kind;
  Exprs operands;
};
/// A built-in method of vectors. The receiver, if it has one, is the first operand.
struct VectorMethod {
  enum class Kind : uint8_t { Load, Store, Sum, Min, Max, Any, All, Select };
  Kind kind;
  Span name;
  Exprs operands;
};

// ---- Control

struct Block {
  Exprs statements;
  Expr* result = nullptr;
};
struct If {
  Expr* condition;
  Expr* then;
  Expr* otherwise;
};
/// The arms cover every value.
struct Match {
  struct Arm {
    const Pattern* pattern;
    Expr* guard;
    Expr* body;
  };
  Expr* subject;
  std::vector<Arm> arms;
};
/// A name for a value in memory is a name for a part of the subject, whether that is owned,
/// borrowed or lent. So binding never copies, here or in `Match` and `ForEach`.
struct Let {
  const Pattern* pattern;
  Expr* subject;
  Expr* otherwise = nullptr;
};
struct Assign {
  std::optional<BinaryOp> op;
  Span opSpan;
  Expr* target;
  Expr* value;
};
/// Without a condition, it is `while true`.
struct While {
  Expr* condition;
  Expr* body;
};
struct ForRange {
  Variable* counter;
  Expr* from;
  Expr* to;
  bool isInclusive;
  Expr* step;
  Expr* body;
};
/// `key` matches the position in an array or a string, or the key of a map.
struct ForEach {
  const Pattern* key;
  const Pattern* value;
  Expr* subject;
  Expr* body;
};
struct Jump {
  bool isBreak;
  const Expr* loop;
};
struct Return {
  Expr* value;
};

struct Expr : OneOf<Blank, Constant, Access, Construct, Repeat, Unary, Binary, Convert, Call,
                    Closure, Format, Intrinsic, VectorMethod, Block, If, Match, Let, Assign, While,
                    ForRange, ForEach, Jump, Return> {
  const Type* type;
  /// Whether a part of it is a `View`, so that it must not be moved.
  bool holdsViews = false;

  /// The value of an integer, bool or char constant, or null.
  const llvm::APSInt* integer() const;
  /// The value of a string constant, or null.
  const std::string* text() const;
  /// The constant data that it names, if it names the whole of it; else null.
  Expr* wholeData() const;
  /// Whether it can be laid out as constant data, with nothing left to do at run time.
  bool isStatic() const;
  /// Whether it is a use of a place, in this mode.
  bool is(Access::Mode mode) const { return as<Access>() && as<Access>()->mode == mode; }
  bool isLent() const { return is(Access::Mode::Lend); }
  bool isBorrowed() const { return is(Access::Mode::Borrow) || is(Access::Mode::Give); }
};

// ---- Functions

using Globals = llvm::SmallSetVector<const Variable*, 4>;

/// What a call of a function can do to globals, itself or through the functions that it calls.
struct Effects {
  Globals touched;
  Globals changed;
  /// Those that must be initialised before the function is called or named.
  Globals needed;
};

struct Function {
  enum class Kind : uint8_t { Named, Extern, Lambda, TopLevel, Test };

  Kind kind;
  /// As the user would write it: `fib`, `Stack[int].push`. A test has its title.
  std::string name;
  Span span;
  std::vector<Variable*> parameters;
  std::vector<Variable*> captures;
  const Type* result = nullptr;
  /// The type of a lambda as a value.
  const Type* valueType = nullptr;
  bool isVariadic = false;
  /// Whether it is an `export`, or a lambda that is given to C.
  bool isCalledFromC = false;
  Expr* body = nullptr;
  Effects effects;
  /// The functions that it calls by name, and the lambdas that it makes.
  llvm::SmallSetVector<Function*, 4> callees;
  /// Whether the REPL has declared it again; and if so, what takes the same calls now.
  bool isRetired = false;
  Function* successor = nullptr;

  Function& latest() { return successor ? successor->latest() : *this; }
  bool is(Kind other) const { return kind == other; }
  bool isEmptyTopLevel() const {
    return is(Kind::TopLevel) && body->as<Block>()->statements.empty();
  }
  bool isInLibrary() const { return span.file->isLibrary(); }
};

} // namespace sheer::typed
