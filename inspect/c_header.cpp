#include "inspect/c_header.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringSet.h>
#include <llvm/Support/Regex.h>
#include <llvm/Support/xxhash.h>

namespace sheer::inspect {
namespace {

/// The keywords of C and C++, and macros of their compilers, that Sheer allows as names.
constexpr llvm::StringRef reservedWords =
    " NULL alignas alignof and and_eq asm auto bitand bitor bool case catch char char16_t char32_t"
    " char8_t class co_await co_return co_yield compl concept const_cast consteval constexpr"
    " constinit decltype default delete do double dynamic_cast explicit float friend goto inline"
    " int linux long mutable namespace new noexcept not not_eq nullptr operator or or_eq private"
    " protected public register reinterpret_cast requires restrict short signed sizeof static"
    " static_assert static_cast switch template this thread_local throw typedef typeid typename"
    " typeof typeof_unqual union unix unsigned using virtual void volatile wchar_t xor xor_eq ";

class Header {
public:
  /// The names of functions are fixed, so those of types give way.
  explicit Header(llvm::ArrayRef<typed::Function*> exports) {
    for (const typed::Function* function : exports)
      taken_.insert(function->span.text());
  }

  /// Defines the types that `function` needs, ahead of its prototype.
  void define(const typed::Function& function) {
    for (const typed::Variable* parameter : function.parameters)
      declare(parameter->type, "");
    declare(function.result, "");
    while (!pointedTo_.empty())
      declare(pointedTo_.pop_back_val(), "");
  }

  std::string prototype(const typed::Function& function) {
    std::vector<std::string> parameters;
    llvm::StringSet<> names;
    for (const typed::Variable* parameter : function.parameters)
      parameters.push_back(declare(*parameter, names));
    llvm::StringRef name = function.span.text();
    std::string list = "(" + (parameters.empty() ? "void" : llvm::join(parameters, ", ")) + ")";
    if (!isReserved(name))
      return declare(function.result, name.str() + list) + ";\n";
    return declare(function.result, name.str() + "_" + list) + " __asm__(\"" + name.str() +
           "\");\n";
  }

  std::string typedefs;
  std::string definitions;

private:
  static bool isReserved(llvm::StringRef name) {
    // The pattern has the names of <stdint.h>.
    static const llvm::Regex standard(
        "^(u?int.*_t|(U?INT|SIZE|PTRDIFF|WCHAR|WINT|SIG_ATOMIC).*_(MIN|MAX|WIDTH))$");
    return reservedWords.contains(" " + name.str() + " ") || standard.match(name);
  }

  /// For a field or a parameter, which in C++ must not hide a type.
  std::string localName(std::string name, llvm::StringSet<>& siblings) const {
    while (isReserved(name) || typeNames_.contains(name) || !siblings.insert(name).second)
      name += '_';
    return name;
  }

  /// `Pair[int, f32]` becomes `Pair_int_f32`.
  std::string globalName(llvm::StringRef name) {
    llvm::SmallVector<llvm::StringRef> words;
    llvm::SplitString(name, words, "[](),.;:?*&-> ");
    return typeNames_.insert(localName(llvm::join(words, "_"), taken_)).first->getKey().str();
  }

  std::string declare(const typed::Variable& parameter, llvm::StringSet<>& siblings) {
    std::string name = parameter.name == "_" ? "" : localName(parameter.name.str(), siblings);
    const Type* type = parameter.type;
    if (type->is(TypeKind::Str))
      return "const char *" + name;
    if (!type->isArray())
      return declare(type, parameter.isLent() ? "*" + name : name);
    return (parameter.isLent() || type->element()->is(TypeKind::Pointer) ? "" : "const ") +
           declare(type, name);
  }

  /// C's declaration of `name`, which reads from the inside out.
  std::string declare(const Type* type, const std::string& name) {
    if (type->is(TypeKind::FixedArray))
      return declare(type->element(), (name.starts_with('*') ? "(" + name + ")" : name) + "[" +
                                          std::to_string(type->number) + "]");
    if (!type->is(TypeKind::Pointer))
      return nameOf(type, /*isDefined=*/true) + " " + name;
    const Type* target = type->element();
    if (target->isScalar() || target->isUnit())
      return declare(target, "*" + name);
    // A struct may point to itself, so what it points to is defined later.
    if (!target->is(TypeKind::Struct))
      return "void *" + name;
    if (!names_.contains(target))
      pointedTo_.push_back(target);
    return nameOf(target, /*isDefined=*/false) + " *" + name;
  }

  static std::string scalarName(const Type& type) {
    if (type.isFloat())
      return type.number == 32 ? "float" : "double";
    if (type.is(TypeKind::Bool))
      return "bool";
    if (type.isUnit() || type.isVector())
      return "void";
    return (type.isSigned ? "int" : "uint") + std::to_string(type.number) + "_t";
  }

  std::string nameOf(const Type* type, bool isDefined) {
    if (type->isUnit() || (type->isScalar() && !type->isPlainEnum()))
      return scalarName(*type);
    if (!names_.contains(type)) {
      names_[type] = globalName(type->is(TypeKind::Optional) ? "optional " + type->name
                                : type->record               ? type->name
                                                             : "tuple " + type->name);
      typedefs += type->isPlainEnum()
                      ? enumOf(*type)
                      : "typedef struct " + names_[type] + " " + names_[type] + ";\n";
    }
    // C sees the inside of a struct only if it has a word for every field.
    if (isDefined && type->isCField() && !type->isScalar() && defined_.insert(type).second)
      defineStruct(*type);
    return names_[type];
  }

  /// A C enum would be as wide as an `int`.
  std::string enumOf(const Type& type) {
    std::vector<std::string> constants;
    for (const Type::Variant& variant : type.variants)
      constants.push_back(globalName(names_[&type] + " " + variant.name.str()));
    return "typedef uint" + std::to_string(type.tagBits()) + "_t " + names_[&type] + ";\nenum { " +
           llvm::join(constants, ", ") + " };\n";
  }

  void defineStruct(const Type& type) {
    for (const Type* part : type.parts())
      declare(part, "");
    std::string text = "\nstruct " + names_[&type] + " {\n";
    llvm::StringSet<> names;
    for (const Type::Field& field : type.fields)
      text += "    " + declare(field.type, localName(field.name, names)) + ";\n";
    definitions += text + "};\n";
  }

  llvm::StringSet<> taken_;
  llvm::StringSet<> typeNames_;
  std::map<const Type*, std::string> names_;
  llvm::DenseSet<const Type*> defined_;
  llvm::SmallVector<const Type*> pointedTo_;
};

} // namespace

void printCHeader(llvm::ArrayRef<typed::Function*> exports, llvm::raw_ostream& out) {
  Header header(exports);
  std::string prototypes;
  for (const typed::Function* function : exports)
    header.define(*function);
  for (const typed::Function* function : exports)
    prototypes += header.prototype(*function);
  std::string guard = "SHEER_" + llvm::utohexstr(llvm::xxh3_64bits(prototypes));
  out << "/* Made by `sheer build --header`. */\n#ifndef " << guard << "\n#define " << guard
      << "\n\n#include <stdbool.h>\n#include <stdint.h>\n\n"
      << "#ifdef __cplusplus\nextern \"C\" {\n#endif\n\n"
      << header.typedefs << header.definitions << (header.typedefs.empty() ? "" : "\n")
      << prototypes << "\n#ifdef __cplusplus\n}\n#endif\n#endif\n";
}

} // namespace sheer::inspect
