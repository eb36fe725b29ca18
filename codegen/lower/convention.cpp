#include "codegen/lower/convention.h"

#include "codegen/lower/emitter.h"
#include "codegen/lower/lower.h"

namespace sheer::lower {
namespace {

using Role = Convention::Slot::Role;

struct Parameter {
  const Type* type;
  bool isLent;
  bool mayTake;
};

Convention build(Layout& layout, llvm::ArrayRef<Parameter> parameters, const Type* result,
                 bool hasEnvironment, bool hasSite) {
  Convention convention;
  std::vector<llvm::Type*> types;
  auto add = [&](Role role, llvm::Type* type, unsigned parameter = 0) {
    convention.slots.push_back({role, parameter});
    types.push_back(type);
  };
  if (!result->isScalar() && !isVoid(result))
    add(Role::Result, layout.ptr);
  if (hasEnvironment)
    add(Role::Environment, layout.ptr);
  for (auto [index, parameter] : llvm::enumerate(parameters)) {
    bool isByValue = parameter.type->isScalar() && !parameter.isLent;
    add(Role::Argument, isByValue ? layout.inRegister(parameter.type) : layout.ptr, index);
    if (parameter.mayTake)
      add(Role::MayTake, layout.i1, index);
  }
  if (hasSite)
    add(Role::Site, layout.i32);
  convention.type = llvm::FunctionType::get(
      result->isScalar() ? layout.inRegister(result) : layout.nothing, types, false);
  return convention;
}

/// While a function runs, what its pointers lead to is changed through them or not at all.
void describeAddress(Layout& layout, llvm::Argument& argument, const Type* type, bool isWritten) {
  if (layout.size(type) == 0)
    return;
  llvm::AttrBuilder attributes(argument.getContext());
  attributes.addAttribute(llvm::Attribute::NoAlias)
      .addDereferenceableAttr(layout.size(type))
      .addAlignmentAttr(layout.alignment(type));
  if (!isWritten)
    attributes.addAttribute(llvm::Attribute::ReadOnly);
  argument.addAttrs(attributes);
}

} // namespace

llvm::SmallVector<Value*> Convention::arrange(Value* result, Value* environment,
                                              llvm::ArrayRef<Argument> arguments,
                                              llvm::function_ref<Value*()> site) const {
  llvm::SmallVector<Value*> passed;
  for (auto [role, parameter] : slots) {
    switch (role) {
    case Role::Result: passed.push_back(result); break;
    case Role::Environment: passed.push_back(environment); break;
    case Role::Argument: passed.push_back(arguments[parameter].operand); break;
    case Role::MayTake: passed.push_back(arguments[parameter].mayTake); break;
    case Role::Site: passed.push_back(site()); break;
    }
  }
  return passed;
}

Convention conventionOf(Layout& layout, const typed::Function& function) {
  if (function.is(typed::Function::Kind::Lambda))
    return conventionOf(layout, *function.valueType);
  std::vector<Parameter> parameters;
  for (const typed::Variable* parameter : function.parameters)
    parameters.push_back({parameter->type, parameter->isLent(), parameter->mayTakeArgument});
  return build(layout, parameters, function.result, /*hasEnvironment=*/false,
               function.isInLibrary());
}

Convention conventionOf(Layout& layout, const Type& type) {
  std::vector<Parameter> parameters;
  for (auto [parameter, isLent] : llvm::zip_equal(type.parameters(), type.lentParameters))
    parameters.push_back({parameter, isLent, /*mayTake=*/!isLent && parameter->ownsMemory()});
  return build(layout, parameters, type.result(), /*hasEnvironment=*/true, /*hasSite=*/false);
}

void describeParameters(Layout& layout, const typed::Function& function, llvm::Function& declared) {
  Convention convention = conventionOf(layout, function);
  for (auto [slot, argument] : llvm::zip_equal(convention.slots, declared.args())) {
    if (slot.role == Role::Result) {
      setName(&argument, "result");
      describeAddress(layout, argument, function.result, /*isWritten=*/true);
    } else if (slot.role == Role::Environment) {
      setName(&argument, "captures");
    } else if (slot.role == Role::Site) {
      markAsSite(argument);
    } else if (const typed::Variable& parameter = *function.parameters[slot.parameter];
               slot.role == Role::MayTake) {
      setName(&argument, parameter.name + ".may.take");
    } else {
      setName(&argument, parameter.name.empty() ? "argument" : parameter.name);
      if (!parameter.type->isScalar() || parameter.isLent())
        describeAddress(layout, argument, parameter.type,
                        parameter.isLent() || parameter.mayTakeArgument);
    }
  }
}

} // namespace sheer::lower
