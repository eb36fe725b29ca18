// Types. Each exists once, so two types are the same exactly when their pointers are.
#pragma once

#include "frontend/check/journal.h"
#include "frontend/syntax/ast.h"

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/STLFunctionalExtras.h>
#include <llvm/ADT/TinyPtrVector.h>
#include <llvm/Support/raw_ostream.h>

#include <map>

namespace sheer {

namespace typed {
struct Function;
} // namespace typed
struct RecordDecl;
struct Type;
using TypeList = llvm::SmallVector<const Type*, 2>;

enum class TypeKind : uint8_t {
  /// Stands in after an error, and fits everywhere, so that no second error follows.
  Error,
  /// Of code that does not go on: `return`, `panic(...)`.
  Never,
  /// The `T` in a generic signature. No checked function has one.
  Parameter,
  Bool,
  Char,
  Integer,
  Float,
  Pointer,
  Vector,
  Str,
  Array,
  FixedArray,
  Map,
  Tuple,
  Struct,
  Enum,
  Optional,
  Function,
};

struct Type {
  struct Field {
    std::string name;
    const Type* type;
    const ast::Node* defaultValue = nullptr;
  };
  struct Variant {
    llvm::StringRef name;
    TypeList payload;
  };

  // ---- What tells one type from another
  TypeKind kind;
  /// The bits of a number, the length of a fixed array or a vector, or the position of a type
  /// parameter.
  uint64_t number = 0;
  bool isSigned = false;
  /// The types between its brackets. Those of a function are its parameters, then its result.
  TypeList arguments;
  std::vector<bool> lentParameters;
  const RecordDecl* record = nullptr;
  std::string name;

  // ---- What follows from that
  /// Strings, arrays and maps have fields too, which only the standard library sees.
  std::vector<Field> fields;
  /// An optional is an enum of `none` and `some`.
  std::vector<Variant> variants;
  /// Whether a type parameter is in it. Such a type is a hint, never the type of a value.
  bool isOpen = false;
  bool hasError = false;
  unsigned terms = 1;
  /// Types are numbered as they are made.
  size_t serial = 0;
  bool isComplete = true;

  bool is(TypeKind other) const { return kind == other; }
  bool isInteger() const { return is(TypeKind::Integer); }
  bool isFloat() const { return is(TypeKind::Float); }
  bool isNumber() const { return isInteger() || isFloat(); }
  bool isVector() const { return is(TypeKind::Vector); }
  /// Whether it is a vector of bools, as comparing vectors gives.
  bool isMask() const { return isVector() && lane()->is(TypeKind::Bool); }
  bool canBeLane() const { return isNumber() || is(TypeKind::Bool); }
  bool isUnit() const { return is(TypeKind::Tuple) && arguments.empty(); }
  bool isNever() const { return is(TypeKind::Never); }
  bool isArray() const { return is(TypeKind::Array) || is(TypeKind::FixedArray); }
  bool hasLength() const { return isArray() || is(TypeKind::Str); }
  bool hasVariants() const { return is(TypeKind::Enum) || is(TypeKind::Optional); }
  /// Whether it is the prelude's `Result`.
  bool isResult() const;
  /// Whether it is an enum in which no variant has a payload.
  bool isPlainEnum() const;

  /// What an array, an optional, a `Result` or a pointer holds.
  const Type* element() const { return arguments.front(); }
  /// Any type but a vector is its own single lane, so that one rule serves for both.
  const Type* lane() const { return isVector() ? element() : this; }
  unsigned laneCount() const { return isVector() ? number : 1; }
  const Type* key() const { return arguments.front(); }
  const Type* value() const { return arguments.back(); }
  llvm::ArrayRef<const Type*> parameters() const { return llvm::ArrayRef(arguments).drop_back(); }
  const Type* result() const { return arguments.back(); }
  /// The variant of an optional or a `Result` that holds the value.
  unsigned successVariant() const { return is(TypeKind::Optional) ? 1 : 0; }
  unsigned failureVariant() const { return 1 - successVariant(); }
  unsigned tagBits() const { return variants.size() <= 256 ? 8 : 32; }

  /// Whether a value fits in a register, as even a vector does in IR. All others live in memory.
  bool isScalar() const;
  /// Whether copying or dropping a value takes more than copying or forgetting its bytes.
  bool ownsMemory() const;
  /// Whether a value can have another of this type inside it.
  bool isRecursive() const;
  /// Whether its payloads are on the heap, shared between copies until one is changed.
  bool isBoxed() const { return hasVariants() && isRecursive(); }

  /// Whether it can be a field of a C struct. C has nothing of size 0.
  bool isCField() const;

  /// The types that a value is directly made of.
  TypeList parts() const;
  /// The number of variants, counting a type without any as one.
  size_t formCount() const { return std::max<size_t>(variants.size(), 1); }
  /// The payload of `variant`, or the fields if this type has no variants.
  TypeList partsOf(unsigned variant) const {
    return hasVariants() ? variants[variant].payload : parts();
  }
  std::optional<unsigned> findField(llvm::StringRef wanted) const;
  std::optional<unsigned> findVariant(llvm::StringRef wanted) const;
  /// The position of a field that is known to be there.
  unsigned fieldIndex(llvm::StringRef wanted) const { return findField(wanted).value_or(0); }
  /// This type or the first one inside it that passes `test`, or null.
  const Type* find(llvm::function_ref<bool(const Type&)> test) const;

  /// The library function that compares two maps of this type, once some `==` needs it.
  mutable typed::Function* mapEquality = nullptr;
  /// Likewise the `to_array` of a library type that can hold the same items in several
  /// arrangements. Its values are compared and hashed as those arrays.
  mutable typed::Function* toArray = nullptr;
  // The answers above are asked for often, and only once the type is complete.
  mutable std::optional<bool> cachedIsPlainEnum, cachedOwnsMemory, cachedIsRecursive,
      cachedZeroIsBlank;
  mutable std::optional<uint64_t> cachedSizeBound;
  /// Whether a value can have this type, once `Checker::validated` has looked.
  mutable std::optional<bool> isValid;
};

/// The fields that strings and growable arrays start with.
enum HeaderField : uint8_t { DataField, LengthField, CapacityField };

/// Its name, for a message. That of a type which the REPL has replaced says so.
llvm::raw_ostream& operator<<(llvm::raw_ostream& out, const Type& type);

/// Makes and owns the types. Structs, enums and maps get their fields from the `Checker`.
class Types {
public:
  explicit Types(Journal& journal);
  Types(const Types&) = delete;
  Types& operator=(const Types&) = delete;

  const Type* integer(unsigned bits, bool isSigned);
  const Type* floating(unsigned bits);
  const Type* parameter(llvm::StringRef name, unsigned position);
  const Type* pointer(const Type* target);
  const Type* vector(const Type* lane, unsigned count);
  const Type* array(const Type* element);
  const Type* fixedArray(const Type* element, uint64_t length);
  const Type* optional(const Type* value);
  const Type* tuple(TypeList parts);
  const Type* function(TypeList parameters, std::vector<bool> lent, const Type* result);
  /// The built-in type called `name`, or null.
  const Type* named(llvm::StringRef name);

  /// The one type like `identity`, and whether this call made it.
  std::pair<Type*, bool> intern(Type identity);

private:
  const Type* namedVector(llvm::StringRef name);

  Journal& journal_;
  std::deque<Type> all_;
  /// With the hash as its key, the table can grow and be searched without a visit to each type.
  llvm::DenseMap<llvm::hash_code, llvm::TinyPtrVector<Type*>> byHash_;

public:
  const Type* const error = intern({.kind = TypeKind::Error, .name = "?"}).first;
  const Type* const never = intern({.kind = TypeKind::Never, .name = "never"}).first;
  const Type* const boolean = intern({.kind = TypeKind::Bool, .number = 1, .name = "bool"}).first;
  const Type* const character =
      intern({.kind = TypeKind::Char, .number = 32, .name = "char"}).first;
  const Type* const str = intern({.kind = TypeKind::Str, .name = "str"}).first;
  const Type* const unit = tuple({});
  const Type* const i64 = integer(64, true);
  const Type* const u64 = integer(64, false);
  const Type* const u8 = integer(8, false);
  const Type* const f64 = floating(64);
};

/// `i64`, `f64`, `u8`, `bool`: the name of `type`, but with the width of a number spelt out.
std::string sizedName(const Type& type);

/// `int, str`
std::string commaSeparated(llvm::ArrayRef<const Type*> types);

} // namespace sheer
