// The frame of a function: its parameters, variables, temporaries and clean-ups.

#include "codegen/lower/function_lowering.h"

#include "frontend/source/stages.h"
#include "stdlib/runtime/runtime.h"

namespace sheer::lower {

using Role = Convention::Slot::Role;

void FunctionLowering::lower() {
  WorkingOn working(source_.name, source_.span);
  scope_ = unit.debugInfo.describe(source_, *function());
  // A debugger takes the first instruction that has a line for the start of the body.
  if (!isDebugged())
    locate(source_.span);
  receiveArguments();
  describeGlobals();
  emit(*source_.body, nullptr);
  if (isVoid(source_.result)) {
    locate(source_.body->span.after());
    CreateRetVoid();
  }
  finish();
}

void FunctionLowering::receiveArguments() {
  siteArgument_ = getInt32(runtime::noSite);
  Convention convention = conventionOf(layout, source_);
  for (auto [slot, argument] : llvm::zip_equal(convention.slots, function()->args())) {
    switch (slot.role) {
    case Role::Result: resultAddress_ = &argument; break;
    case Role::Environment: receiveCaptures(&argument); break;
    case Role::Site: siteArgument_ = &argument; break;
    case Role::MayTake: mayTakeFlags_[source_.parameters[slot.parameter]] = &argument; break;
    case Role::Argument: {
      const Variable& parameter = *source_.parameters[slot.parameter];
      bind(parameter, {&argument, !parameter.type->isScalar() || parameter.isLent()});
    }
    }
  }
}

void FunctionLowering::receiveCaptures(Value* environment) {
  for (auto [index, capture] : llvm::enumerate(source_.captures))
    bind(*capture, {CreateStructGEP(layout.environmentOf(source_), environment,
                                    FirstCaptureField + index, capture->name + ".ptr"),
                    /*isAddress=*/true});
}

Value* FunctionLowering::emit(const Expr& expr, Value* destination) {
  llvm::DebugLoc outer = getCurrentDebugLocation();
  locate(expr.span);
  size_t depth = cleanups_.size();
  llvm::DILocalScope* outerScope = scope_;
  Value* value =
      std::visit([&](const auto& kind) { return lower(kind, {expr, destination}); }, expr.kind);
  // What a `let` holds lives on to the end of its block.
  if (!expr.as<typed::Let>()) {
    // Otherwise a debugger would step back to the line on which the block began.
    if (isDebugged() && expr.as<typed::Block>())
      locate(expr.span.after());
    closeScope(depth);
    scope_ = outerScope;
  }
  SetCurrentDebugLocation(outer);
  return value;
}

void FunctionLowering::store(const Expr& expr, Value* address) {
  if (Value* value = emit(expr, address))
    CreateStore(value, address);
}

Value* FunctionLowering::materialise(const Expr& expr, const llvm::Twine& name) {
  Value* address = temporary(expr.type, name);
  store(expr, address);
  dropLater(expr.type, address);
  return address;
}

Value* FunctionLowering::operand(const Expr& expr) {
  if (expr.type->isScalar())
    return scalar(expr);
  if (expr.isBorrowed()) {
    const auto& access = *expr.as<typed::Access>();
    Value* address = lookUp(access, prepare(access)).address;
    if (!access.mayRelocate)
      return address;
    // Its bytes may be shifted, but what they point to stays.
    Value* alias = temporary(expr.type, "borrowed");
    copyBytes(expr.type, alias, address);
    return alias;
  }
  return expr.text() ? unit.data.addressOf(expr) : materialise(expr);
}

void FunctionLowering::defineScalar(const Variable& variable, Value* value, bool mayBeRedefined) {
  llvm::StringRef name = variable.name.empty() ? "value" : variable.name;
  if (variable.isGlobal || variable.needsAddress) {
    Value*& address = addresses_[&variable];
    if (!address)
      address =
          variable.isGlobal ? unit.global(variable) : temporary(variable.type, name + ".addr");
    CreateStore(value, address);
    return;
  }
  if (!stored_.contains(&variable))
    stored_[&variable] = variables->declare(value->getType(), name,
                                            mayBeRedefined || variable.kind == Variable::Kind::Var);
  variables->write(stored_[&variable], value);
}

/// In SSA form a variable is nothing but its values, so they carry its name.
void FunctionLowering::nameAfter(const Variable& variable, const Expr& source, Value* value) {
  const auto* access = source.as<typed::Access>();
  bool isAnotherVariable = (access && access->steps.empty()) || source.as<typed::Convert>();
  if (unit.options.variables == Options::Variables::Ssa && llvm::isa<llvm::Instruction>(value) &&
      !variable.name.empty() && !variable.isGlobal && !isAnotherVariable)
    setName(value, variable.name);
}

void FunctionLowering::dropLater(const Type* type, Value* address) {
  if (type->ownsMemory())
    cleanups_.push_back({type, address});
}

void FunctionLowering::unwindTo(size_t depth) {
  if (isUnreachable())
    return;
  for (const Cleanup& cleanup : llvm::reverse(llvm::drop_begin(cleanups_, depth))) {
    if (cleanup.home)
      copyBytes(cleanup.type, lookUp(*cleanup.home, cleanup.root).address, cleanup.address);
    else
      emitDrop(*this, cleanup.type, cleanup.address);
  }
}

void FunctionLowering::closeScope(size_t depth) {
  unwindTo(depth);
  cleanups_.resize(depth);
}

/// Library code reports its faults at the user's call.
Value* FunctionLowering::site(Span span) {
  return span.file->isLibrary() ? siteArgument_ : unit.site(span);
}

void FunctionLowering::locate(Span span) {
  // The default of a field may come from another file; it keeps the line of its use.
  if (!scope_ || span.file != source_.span.file)
    return;
  auto [line, column] = span.position();
  SetCurrentDebugLocation(llvm::DILocation::get(Context, line, column, scope_));
}

/// In Rust's way, gdb would look for a global only inside a namespace. So a function describes
/// those that it can reach as locals.
void FunctionLowering::describeGlobals() {
  if (!isDebugged())
    return;
  for (const Variable* global : source_.effects.touched)
    if (llvm::none_of(source_.parameters,
                      [&](const Variable* parameter) { return parameter->name == global->name; }))
      describe(*global);
}

void FunctionLowering::describe(const Variable& variable) {
  if (!isDebugged() || variable.name.empty() || isInChoice_)
    return;
  Value* place = variable.isGlobal ? unit.global(variable) : addresses_.lookup(&variable);
  if (!place)
    place = variables->addressOf(stored_[&variable]);
  bool isValue = !place;
  // In SSA form, one that changes has no single place.
  if (isValue && (variable.kind == Variable::Kind::Var || variable.kind == Variable::Kind::Counter))
    return;
  scope_ = unit.debugInfo.declare(variable, isValue ? variables->read(stored_[&variable]) : place,
                                  isValue, scope_, *this);
}

} // namespace sheer::lower
