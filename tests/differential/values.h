// The oracle's types and values. It takes the rules from docs/language.md, shares no code with the
// compiler, and copies everything.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <vector>

namespace sheer::differential {

/// Holds every value of every integer type, and their sums.
using Wide = __int128;

struct Type;
struct Value;
using Types = std::vector<const Type*>;

enum class Kind : uint8_t {
  Integer,
  Float,
  Bool,
  Char,
  Text,
  Array,
  FixedArray,
  Vector,
  Map,
  Tuple,
  Struct,
  Enum,
  Optional,
  Result,
  Function,
};

struct Type {
  struct Variant {
    std::string name;
    Types payload;
  };

  Kind kind;
  std::string name;
  /// Elements; the key and the value; fields; or parameters and then the result.
  Types parts;
  /// The bits of a number, or the length of a fixed array or a vector.
  unsigned size = 0;
  bool isSigned = false;
  /// In an optional and a `Result`, `successVariant` holds the value.
  std::vector<Variant> variants;
  /// The default of a struct's last field, if it has one.
  std::shared_ptr<const Value> lastDefault;

  template <typename... Kinds>
  bool is(Kinds... kinds) const {
    return ((kind == kinds) || ...);
  }
  bool isNumber() const { return is(Kind::Integer, Kind::Float); }
  bool isArray() const { return is(Kind::Array, Kind::FixedArray); }
  bool hasVariants() const { return !variants.empty(); }
  const Type* lane() const { return is(Kind::Vector) ? parts[0] : this; }
  unsigned successVariant() const { return is(Kind::Optional) ? 1 : 0; }
  Wide lowest() const { return isSigned ? -(Wide{1} << (size - 1)) : 0; }
  Wide highest() const { return (Wide{1} << (size - (isSigned ? 1 : 0))) - 1; }

  /// The type of a field, an element or a payload.
  const Type& partAt(Wide variant, size_t index) const;
  /// Whether it is of this kind, or has a part that is, at any depth.
  bool holds(Kind wanted) const;
  bool hasEquality() const { return !holds(Kind::Function) && !is(Kind::Vector); }
  /// Floats are left out, since NaN has no place in an order.
  bool hasOrder() const { return hasEquality() && !holds(Kind::Map) && !holds(Kind::Float); }
  bool hasZero() const;
};

struct Machine;
using Values = std::vector<Value>;

struct Value {
  /// An integer, a bool, a char, or the number of a variant.
  Wide number = 0;
  double real = 0;
  std::string text;
  /// Those of a map are pairs.
  Values parts;
  std::shared_ptr<std::function<Value(Machine&, Values&)>> function;

  static Value of(Wide number) { return {.number = number}; }
  static Value of(std::string text) { return {.text = std::move(text)}; }
  static Value of(Values parts, Wide variant = 0) {
    return {.number = variant, .parts = std::move(parts)};
  }
  static Value some(Value inner) { return of({std::move(inner)}, 1); }

  /// About how long it takes to copy.
  size_t weight() const;
};

/// Why an operation traps: a part of the message.
struct Fault {
  std::string reason;
};

Value zeroOf(const Type& type);
bool areEqual(const Type& type, const Value& left, const Value& right);
/// For types that have an order.
bool isLess(const Value& left, const Value& right);
Values::iterator findEntry(const Type& map, Values& entries, const Value& key);

// ---- printing.cpp
std::string decimal(Wide number);
std::string utf8(Wide character);
/// The printed form; `isInner` gives strings and chars their quotes.
std::string shown(const Type& type, const Value& value, bool isInner = false);

// ---- arithmetic.cpp
/// `type` is that of the left operand. These throw a `Fault` where Sheer traps.
Value calculate(const Type& type, std::string_view op, const Value& left, const Value& right);
Value convert(const Type& from, const Type& to, const Value& value, bool isChecked);

} // namespace sheer::differential
