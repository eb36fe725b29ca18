// The abstract syntax tree: the program as it was written, parentheses and all. It never changes
// once it is built, and knows nothing of what names mean. A pointer is null where a part is left
// out.
#pragma once

#include "frontend/source/one_of.h"
#include "frontend/syntax/operators.h"

#include <deque>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace sheer::ast {

struct Node;
struct Pattern;
struct Type;

/// A name is just the source that spells it.
using Name = Span;

// ---- Types

struct NamedType {
  std::optional<Name> module;
  Name name;
  std::vector<const Type*> arguments;
};
struct ArrayType {
  const Type* element;
  const Node* length;
};
struct MapType {
  const Type* key;
  const Type* value;
};
struct TupleType {
  std::vector<const Type*> parts;
};
struct OptionalType {
  const Type* value;
};
struct PointerType {
  const Type* target;
};
struct FunctionType {
  struct Parameter {
    bool isLent;
    const Type* type;
  };
  std::vector<Parameter> parameters;
  const Type* result;
};
struct Type
    : OneOf<NamedType, ArrayType, MapType, TupleType, OptionalType, PointerType, FunctionType> {};

// ---- Patterns

/// Binds the name, unless it is `_` or a constant.
struct NamePattern {};
struct SomePattern {
  const Pattern* value;
};
struct VariantPattern {
  /// What stands before the last dot: nothing, a type, or a module and its type.
  std::vector<Name> qualifiers;
  Name name;
  std::vector<const Pattern*> payload;
};
struct TuplePattern {
  std::vector<const Pattern*> parts;
};
/// A literal, or with `high` a range.
struct LiteralPattern {
  const Node* low;
  const Node* high;
  bool isInclusive;
};
struct ChoicePattern {
  std::vector<const Pattern*> choices;
};
struct Pattern
    : OneOf<NamePattern, SomePattern, VariantPattern, TuplePattern, LiteralPattern, ChoicePattern> {
};

/// The names that stand in `pattern` to be bound.
std::vector<Name> namesIn(const Pattern& pattern);

// ---- Expressions

/// Stands where the syntax was wrong.
struct Invalid {};
struct Identifier {};
struct IntegerLiteral {
  uint64_t value;
};
/// Its value is read from its spelling once its type is known, so that it is rounded only once.
struct FloatLiteral {};
struct CharLiteral {
  char32_t value;
};
struct StringLiteral {
  std::string value;
};
struct BoolLiteral {
  bool value;
};
struct NoneLiteral {};

/// What follows the `:` in a hole of a format string. A zero character means "not given".
struct FormatSpec {
  char32_t fill = 0;
  char align = 0;
  bool showsPlus = false;
  bool padsWithZeros = false;
  unsigned width = 0;
  std::optional<unsigned> precision;
  char style = 0;

  bool operator==(const FormatSpec&) const = default;
};
struct FormatString {
  /// Text, and the hole that follows it, if any.
  struct Piece {
    std::string text;
    const Node* value = nullptr;
    FormatSpec spec;
    Span specSpan;
  };
  std::vector<Piece> pieces;
};

struct InferredVariant {
  Name name;
};
struct Some {
  const Node* value;
};
struct Parenthesised {
  const Node* value;
};
struct Tuple {
  std::vector<const Node*> parts;
};
struct Array {
  std::vector<const Node*> elements;
};
struct Repeat {
  const Node* value;
  const Node* count;
};
struct Map {
  std::vector<const Node*> keys;
  std::vector<const Node*> values;
};
struct Unary {
  UnaryOp op;
  const Node* operand;
};
struct Binary {
  BinaryOp op;
  Span opSpan;
  const Node* left;
  const Node* right;
};
struct Cast {
  const Node* value;
  const Type* type;
};
/// `&place`, as an argument or as the subject of `for`, `match` or `if let`.
struct Lend {
  const Node* place;
};
struct Call {
  struct Argument {
    std::optional<Name> label;
    const Node* value;
  };
  const Node* callee;
  std::vector<Argument> arguments;
};
struct Index {
  const Node* base;
  Span brackets;
  const Node* index;
};
struct Slice {
  const Node* base;
  Span brackets;
  const Node* from;
  const Node* to;
  bool isInclusive;
};
struct Member {
  const Node* base;
  Name name;
};
struct Unwrap {
  const Node* base;
};
struct Lambda {
  struct Parameter {
    const Pattern* pattern;
    bool isLent;
    const Type* type;
  };
  std::vector<Parameter> parameters;
  const Type* result;
  const Node* body;
};

// ---- Both expressions and statements

/// With a pattern, this is `let pattern = value`.
struct Condition {
  const Pattern* pattern;
  const Node* value;
};
struct If {
  bool isExpression;
  Condition condition;
  const Node* then;
  const Node* otherwise;
};
struct Match {
  struct Arm {
    const Pattern* pattern;
    const Node* guard;
    const Node* body;
  };
  bool isExpression;
  const Node* subject;
  std::vector<Arm> arms;
};

// ---- Statements

struct Block {
  std::vector<const Node*> statements;
};
struct Let {
  bool isPublic;
  bool isMutable;
  const Pattern* pattern;
  const Type* type;
  const Node* value;
  const Node* otherwise;
};
struct Assign {
  std::optional<BinaryOp> op;
  Span opSpan;
  const Node* target;
  const Node* value;
};
struct While {
  std::optional<Name> label;
  Condition condition;
  const Node* body;
};
/// Over a range if it has a `to`, else over the elements of `subject`.
struct For {
  std::optional<Name> label;
  const Pattern* first;
  const Pattern* second;
  const Node* subject;
  const Node* to;
  bool isInclusive;
  const Node* step;
  const Node* body;
};
struct Return {
  const Node* value;
};
struct Jump {
  bool isBreak;
  std::optional<Name> label;
};

struct Node
    : OneOf<Invalid, Identifier, IntegerLiteral, FloatLiteral, CharLiteral, StringLiteral,
            BoolLiteral, NoneLiteral, FormatString, InferredVariant, Some, Parenthesised, Tuple,
            Array, Repeat, Map, Unary, Binary, Cast, Lend, Call, Index, Slice, Member, Unwrap,
            Lambda, If, Match, Block, Let, Assign, While, For, Return, Jump> {};

// ---- Declarations

struct Import {
  Name module;
  std::optional<Name> member;
};
struct Function {
  /// `self` has no type.
  struct Parameter {
    Name name;
    bool isLent;
    const Type* type;
  };
  Span span;
  Name name;
  std::vector<Name> generics;
  std::vector<Parameter> parameters;
  bool isVariadic = false;
  bool isExported = false;
  const Type* result = nullptr;
  /// An `extern` function has none.
  const Node* body = nullptr;

  bool hasSelf() const { return !parameters.empty() && !parameters.front().type; }
};
struct Const {
  Name name;
  const Type* type;
  const Node* value;
};
struct Alias {
  Name name;
  const Type* type;
};
/// A struct has fields, and an enum at least one variant.
struct Record {
  struct Field {
    Name name;
    const Type* type;
    const Node* defaultValue;
  };
  struct Variant {
    Name name;
    std::vector<const Type*> payload;
  };
  Name name;
  std::vector<Name> generics;
  std::vector<Field> fields;
  std::vector<Variant> variants;
};
struct Impl {
  std::vector<Name> generics;
  const Type* type;
  std::vector<Function> methods;
};
struct Test {
  std::string title;
  const Node* body;
};
struct Statement {
  const Node* node;
};
struct Item : OneOf<Import, Function, Const, Alias, Record, Impl, Test, Statement> {
  bool isPublic = false;
};

/// The tree of one source file. It owns the nodes, so freeing a deep tree needs no recursion.
struct File {
  std::vector<Item> items;
  /// The expression that ends an input of the REPL.
  const Node* result = nullptr;
  std::deque<Node> nodes;
  std::deque<Pattern> patterns;
  std::deque<Type> types;
  /// A long file is parsed in pieces, which hold the nodes of its items.
  std::vector<std::unique_ptr<File>> pieces;
};

} // namespace sheer::ast
