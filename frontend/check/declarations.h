// What names can stand for, and the modules that hold them.
#pragma once

#include "frontend/check/tree.h"
#include "frontend/source/diagnostics.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/StringMap.h>

#include <memory>

namespace sheer {

class Scopes;
struct Module;

/// The functions that the checker itself provides.
enum class Builtin : uint8_t {
  Print,
  Println,
  Eprintln,
  Assert,
  Panic,
  Exit,
  // Only the standard library sees the rest; stdlib/README.md describes them.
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
  Quoted,
  Blank,
  ZeroValue,
};

/// How firmly an expression decides its own type. Where several must agree, the firmest is checked
/// first, and the others take its type: so `1 + x` works for any `x`, and `[1, 2.5]` holds floats.
enum class Firmness : uint8_t {
  Typed,
  FloatLiteral,
  /// An integer literal that only `u64` can hold.
  HugeLiteral,
  IntegerLiteral,
  /// `none`, `[]`, `.Dot`, a lambda: it needs a type from outside.
  Untyped,
};

/// The syntax of one declaration: an item, or one method of an `impl`.
struct Declaration {
  const ast::Item* item = nullptr;
  const ast::Function* method = nullptr;

  const ast::Function* function() const { return method ? method : item->as<ast::Function>(); }
  Span span() const { return method ? method->span : item->span; }
  auto operator<=>(const Declaration&) const = default;
};

inline std::vector<Declaration> declarationsOf(const ast::Item& item) {
  std::vector<Declaration> all;
  if (const auto* impl = item.as<ast::Impl>())
    for (const ast::Function& method : impl->methods)
      all.push_back({&item, &method});
  else if (!item.as<ast::Statement>())
    all.push_back({&item});
  return all;
}

struct RecordDecl {
  const ast::Record* syntax;
  Module* module;
  /// Whether the REPL has given its name to something else.
  mutable bool isReplaced = false;
};

struct AliasDecl {
  const ast::Alias* syntax;
  Module* module;
  const Type* type = nullptr;
  /// While it is being resolved: how many structs and enums were incomplete at the start.
  std::optional<unsigned> recordsWhenEntered;
};

struct ConstDecl {
  const ast::Const* syntax;
  Module* module;
  std::optional<Firmness> firmness;
  /// An untyped constant has a value for each type that it is used as.
  llvm::DenseMap<const Type*, typed::Expr*> values;
  bool isBeingEvaluated = false;
};

/// A function or a method as it is declared. It has one `typed::Function` for each instance.
struct FunctionDecl {
  const ast::Function* syntax;
  Module* module;
  const ast::Impl* impl = nullptr;
  const ast::Item* item = nullptr;

  /// The type parameters of the `impl`, then its own. Set with `type`, when that is first needed.
  TypeList generics;
  const Type* selfType = nullptr;
  /// With `self` as the first parameter.
  const Type* type = nullptr;
  bool isBeingResolved = false;
  /// By their type arguments, then the type of `self`.
  std::map<TypeList, typed::Function*> instances;

  bool isMain() const;
};

/// The meaning of a name; `std::monostate` if it has none.
using Entity = std::variant<std::monostate, typed::Variable*, FunctionDecl*, ConstDecl*, AliasDecl*,
                            const RecordDecl*, const Type*, Module*, Builtin>;

/// `entity` as a `Wanted*`, or null if it is something else.
template <typename Wanted>
Wanted* as(const Entity& entity) {
  Wanted* const* found = std::get_if<Wanted*>(&entity);
  return found ? *found : nullptr;
}

/// One source file.
struct Module {
  struct Member {
    Entity entity;
    Span span;
    bool isPublic;
  };

  /// Empty for the program's own file, and for the parts of the library that need no import.
  std::string name;
  const SourceFile* file;
  bool isBeingLoaded = false;

  llvm::StringMap<Member> members;
  llvm::StringMap<std::vector<FunctionDecl*>> methods;
  /// The top-level variables checked so far. A name may be declared again, unless it is a global.
  llvm::StringMap<std::vector<typed::Variable*>> variables;
  std::vector<const ast::Node*> statements;
  /// The declarations that the REPL has set aside, each with the error that it would give.
  llvm::StringMap<Diagnostic::Label> misfits;

  std::vector<llvm::StringRef> publicNames() const;
  bool isLibrary() const { return file->isLibrary(); }
  std::string qualify(llvm::StringRef member) const {
    return name.empty() ? member.str() : name + "." + member.str();
  }
};

inline bool FunctionDecl::isMain() const {
  return !impl && module->name.empty() && syntax->name.text() == "main";
}

/// Where names are looked up.
struct Environment {
  Module* module;
  std::map<llvm::StringRef, const Type*> typeArguments;
  /// They hide constants even from the length of an array type, which cannot use them.
  const Scopes* locals = nullptr;
};

} // namespace sheer
