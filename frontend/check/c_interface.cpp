#include "frontend/check/c_interface.h"

#include "frontend/check/c_formats.h"

#include <dlfcn.h>
#include <gnu/lib-names.h>

namespace sheer {
namespace {

/// C's vectors are aligned more strictly, and are passed as the processor's features decide.
bool holdsVector(const Type& type) {
  return type.find([](const Type& inner) { return inner.isVector(); });
}

/// Whether C can be given the address of one.
bool isPlainData(const Type& type) {
  return !type.ownsMemory() && !holdsVector(type);
}

bool isCValue(const Type* type) {
  return !type->isArray() && type->isCField();
}

bool canReturn(const Type* type) {
  return type->isUnit() || isCValue(type);
}

/// A parameter of a function that C calls. A pointer does not say how long an array is.
bool canComeFromC(const Type* type, bool isLent) {
  if (isLent || type->is(TypeKind::FixedArray))
    return isPlainData(*type);
  return type->is(TypeKind::Str) || isCValue(type);
}

bool canGoToC(const Type* type, bool isLent) {
  if (type->is(TypeKind::Array))
    return isPlainData(*type->element());
  if (type->is(TypeKind::Function) && !isLent)
    return canReturn(type->result()) &&
           llvm::all_of(llvm::zip_equal(type->parameters(), type->lentParameters),
                        [](const auto& parameter) { return std::apply(canComeFromC, parameter); });
  return canComeFromC(type, isLent);
}

std::string spelling(const Type* type, bool isLent) {
  return (isLent ? "&" : "") + type->name;
}

std::string adviceOnResult(const Type& type, bool isExtern) {
  if (type.isVector())
    return "let it fill an array, and `load` the vector from that";
  if (type.is(TypeKind::Str))
    return isExtern ? "a C string is a `*u8`, which `str.from_c` copies"
                    : "write the bytes to a `*u8` that the caller gives";
  return "a result is a scalar, or a struct of scalars, structs and fixed arrays";
}

/// The runtime calls libc by name, and would get the export instead.
bool isInLibc(const std::string& name) {
  return dlsym(dlopen(LIBC_SO, RTLD_LAZY), name.c_str()) ||
         dlsym(dlopen(LIBM_SO, RTLD_LAZY), name.c_str());
}

} // namespace

void checkCSignature(const FunctionDecl& declaration, Diagnostics& diagnostics) {
  const ast::Function& syntax = *declaration.syntax;
  bool isExtern = !syntax.isExported;
  if (!syntax.generics.empty()) {
    diagnostics.report(syntax.generics.front(), Message::GenericForC,
                       isExtern ? "extern" : "export");
    return;
  }
  for (auto [parameter, type] : llvm::zip(syntax.parameters, declaration.type->parameters()))
    if (parameter.type && !(isExtern ? canGoToC : canComeFromC)(type, parameter.isLent))
      diagnostics.report(parameter.type->span, isExtern ? Message::NotForC : Message::NotFromC,
                         spelling(type, parameter.isLent));
  if (const Type* result = declaration.type->result(); !canReturn(result))
    diagnostics.report(syntax.result->span, Message::NoResultInC, *result).help =
        adviceOnResult(*result, isExtern);
}

void checkExportedName(const typed::Function& function, llvm::ArrayRef<typed::Function*> earlier,
                       Diagnostics& diagnostics) {
  llvm::StringRef name = function.span.text();
  if (name == "main" || name.starts_with("sheer_") || name.starts_with('_') || isInLibc(name.str()))
    diagnostics.report(function.span, Message::ReservedExport, name);
  for (const typed::Function* other : earlier)
    if (other->span.text() == name && other->span.file != function.span.file)
      diagnostics.report(function.span, Message::DeclaredTwice, name)
          .label(other->span, "first exported here");
}

void checkCCall(const typed::Call& call, Diagnostics& diagnostics) {
  if (!call.function->is(typed::Function::Kind::Extern))
    return;
  size_t errorsBefore = diagnostics.count();
  for (auto [index, argument] : llvm::enumerate(call.arguments)) {
    const auto* closure = argument->as<typed::Closure>();
    bool isVariadic = index >= call.function->parameters.size();
    if (isVariadic && !canGoToC(argument->type, argument->isLent()))
      diagnostics.report(argument->span, Message::NotForC,
                         spelling(argument->type, argument->isLent()));
    else if (closure && !closure->captures.empty())
      diagnostics.report(argument->span, Message::CallbackCaptures,
                         closure->function->captures.front()->name);
    else if (closure)
      closure->function->isCalledFromC = true;
    else if (argument->type->is(TypeKind::Function) && !argument->isLent())
      diagnostics.report(argument->span, Message::CallbackNotNamed);
  }
  if (diagnostics.count() == errorsBefore)
    checkCFormat(call, diagnostics);
}

} // namespace sheer
