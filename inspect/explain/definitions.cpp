// The lines that are not instructions: labels, functions, global variables and struct types.

#include "inspect/explain/narrator.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/IR/CFG.h>
#include <llvm/IR/Constants.h>

namespace sheer::inspect {
namespace {

std::string signature(Names& name, const llvm::Function& function) {
  Lines parameters;
  for (const llvm::Argument& parameter : function.args())
    parameters.push_back(name(parameter.getType()) +
                         (function.isDeclaration() ? "" : " " + name(&parameter)));
  if (function.isVarArg())
    parameters.emplace_back("any further arguments");
  llvm::Type* result = function.getReturnType();
  return llvm::formatv("takes {0}, and {1}", parameters.empty() ? "nothing" : listed(parameters),
                       function.doesNotReturn() ? "never returns"
                       : result->isVoidTy()     ? "returns nothing"
                                                : "returns " + name(result));
}

std::string contentsOf(Names& name, const llvm::Constant& value) {
  if (const auto* bytes = llvm::dyn_cast<llvm::ConstantDataArray>(&value)) {
    if (bytes->isCString())
      return "the text " + inQuotes(bytes->getAsCString()) + " and a closing zero byte";
    if (bytes->isString())
      return "the bytes " + inQuotes(bytes->getAsString());
  }
  if (llvm::isa<llvm::ConstantAggregateZero>(value))
    return "all zeros";
  if (value.getType()->isAggregateType() && !llvm::isa<llvm::UndefValue>(value))
    return "the values listed";
  return name(&value);
}

void addOffsets(Narrator& narrator, llvm::StructType& type) {
  Lines offsets;
  for (llvm::TypeSize offset : narrator.name.layout().getStructLayout(&type)->getMemberOffsets())
    offsets.push_back(std::to_string(offset.getFixedValue()));
  if (offsets.size() > 1)
    narrator.add("Its fields start at bytes " + listed(offsets, "and", 12) + ".");
}

} // namespace

std::string describeBlock(Narrator& narrator, const llvm::BasicBlock& block) {
  narrator.note(
      "A block runs straight from its top to its last instruction, which says where next.");
  noteIfNumbered(narrator, block);
  if (block.isEntryBlock())
    return "The function starts here.";
  // LLVM lists the newest use first, which is backwards to a reader.
  llvm::SmallSetVector<const llvm::BasicBlock*, 4> sources(llvm::pred_begin(&block),
                                                           llvm::pred_end(&block));
  if (sources.empty())
    return "Nothing jumps here, so this block never runs.";
  Lines names;
  for (const llvm::BasicBlock* source : llvm::reverse(sources))
    names.push_back(narrator.name(source));
  return llvm::formatv(
      "{0} here from {1}{2}.", block.isEHPad() ? "An exception comes" : "Control comes",
      listed(names, "or"), narrator.startsLoop(block) ? "; a loop starts here" : "");
}

std::string describeFunction(Narrator& narrator, const llvm::Function& function) {
  notePurpose(narrator, function);
  if (function.isIntrinsic())
    narrator.note(
        "An `@llvm.` function is an intrinsic: it is built into LLVM, and needs no body.");
  else if (function.isDeclaration())
    narrator.define("declare", "the body is elsewhere; this only says how to call it");
  if (!function.isDeclaration())
    for (const llvm::Argument& parameter : function.args())
      noteIfNumbered(narrator, parameter);
  noteKeywords(narrator, function);
  return llvm::formatv("{0} {1}, which {2}.", function.isDeclaration() ? "Declares" : "Defines",
                       narrator.name(&function), signature(narrator.name, function));
}

std::string describeVariable(Narrator& narrator, const llvm::GlobalVariable& variable) {
  Names& name = narrator.name;
  narrator.note("A name with `@` is global, and stands for an address; one with `%` is local.");
  noteKeywords(narrator, variable);
  std::string type = name(variable.getValueType());
  if (variable.isDeclaration())
    return llvm::formatv("Declares {0}, a global {1} that is defined elsewhere.", name(&variable),
                         type);
  return llvm::formatv(variable.isConstant() ? "{0} is a read-only {1} that holds {2}."
                                             : "{0} is a global {1} that starts as {2}.",
                       name(&variable), type, contentsOf(name, *variable.getInitializer()));
}

std::string describeStruct(Narrator& narrator, const llvm::StructType& type) {
  Names& name = narrator.name;
  if (type.isOpaque())
    return name(&type) + " is a struct whose fields are not known here.";
  if (std::optional<SheerType> known = knownSheerType(type))
    narrator.add(known->purpose.str());
  // The data layout takes types that it could change, but only reads them.
  auto& measured = const_cast<llvm::StructType&>(type);
  std::optional<std::string> size = narrator.sizeOf(&measured);
  if (size)
    addOffsets(narrator, measured);
  if (type.isPacked())
    narrator.define("<{ }>", "the struct is packed, with no padding between its fields");
  else
    narrator.note("Fields are numbered from 0; padding may lie between them, to align each one.");

  Lines fields;
  for (const llvm::Type* field : type.elements())
    fields.push_back(name(field));
  return llvm::formatv("{0} is a struct{1} with {2}{3}{4}.", name(&type),
                       size ? " of " + *size : "", counted(fields.size(), "field"),
                       fields.empty() ? "" : ": ", listed(fields, "and", 6));
}

} // namespace sheer::inspect
