#include "codegen/lower/lower.h"

#include "codegen/lower/checks.h"
#include "codegen/lower/function_lowering.h"
#include "codegen/lower/lifetimes.h"

#include <llvm/Transforms/Utils/ModuleUtils.h>

namespace sheer::lower {
namespace {

using ownership::CheckedProgram;
using typed::Function;

/// Defines every function that is referred to so far, and those that they refer to.
void defineNeeded(Unit& unit) {
  while (const Function* next = unit.nextToDefine())
    FunctionLowering(unit, *next).lower();
}

/// The C `main`, which hands `entry` and the table of positions to the runtime.
void defineCMain(Unit& unit, llvm::Function* entry) {
  const Layout& layout = unit.layout;
  Emitter main(unit,
               unit.symbols.external(
                   "main", llvm::FunctionType::get(layout.i32, {layout.i32, layout.ptr}, false)));
  auto [sites, fileNames] = unit.data.siteTable(unit.lowered.sites);
  main.callNoReturn("sheer_start",
                    {entry, sites, fileNames, main.argument(0, "argc"), main.argument(1, "argv")});
  main.finish();
}

/// `run` is what comes between the top-level code and the end; it gives the exit status.
Lowered lowerWhole(const CheckedProgram& program, llvm::Module& module, Options options,
                   llvm::function_ref<llvm::Value*(Emitter&)> run) {
  Unit unit(module, options);
  Emitter entry(
      unit, unit.symbols.internal("sheer.entry", llvm::FunctionType::get(unit.layout.i64, false)));
  for (const Function* initialiser : program.initialisers)
    if (!initialiser->isEmptyTopLevel())
      entry.CreateCall(unit.function(*initialiser));
  llvm::Value* status = run(entry);
  for (const typed::Variable* global : program.globals)
    emitDrop(entry, global->type, unit.global(*global));
  entry.CreateRet(status);
  entry.finish();

  defineNeeded(unit);
  defineCMain(unit, entry.function());
  return unit.finish();
}

} // namespace

std::optional<Span> Lowered::siteOf(const llvm::CallInst& call) const {
  const llvm::Function* callee = call.getCalledFunction();
  for (unsigned index = 0; callee && index < callee->arg_size(); ++index)
    if (const auto* number = llvm::dyn_cast<llvm::ConstantInt>(call.getArgOperand(index));
        number && !number->isNegative() &&
        callee->getAttributes().hasParamAttr(index, siteAttribute))
      return sites[number->getZExtValue()];
  return std::nullopt;
}

Lowered lowerProgram(const CheckedProgram& program, llvm::Module& module, Options options) {
  return lowerWhole(program, module, options, [&](Emitter& entry) -> llvm::Value* {
    llvm::Value* result =
        program.main ? entry.CreateCall(entry.unit.function(*program.main)) : nullptr;
    if (!result || program.main->result->isUnit())
      return entry.getInt64(0);
    return checkedStatus(entry, result, entry.unit.site(program.main->span));
  });
}

Lowered lowerTests(const CheckedProgram& program, llvm::Module& module, Options options) {
  return lowerWhole(program, module, options, [&](Emitter& entry) {
    for (const Function* test : program.tests)
      entry.callRuntime("sheer_run_test", nullptr,
                        {entry.unit.data.cString(test->name), entry.unit.function(*test)});
    return entry.callRuntime("sheer_finish_tests", entry.layout.i64, {});
  });
}

Lowered lowerFunctions(const CheckedProgram& program, llvm::Module& module, Options options) {
  Unit unit(module, options);
  std::vector<llvm::GlobalValue*> kept;
  for (const Function* function : program.ownFunctions())
    kept.push_back(unit.function(*function));
  defineNeeded(unit);
  llvm::appendToCompilerUsed(module, kept);
  return unit.finish();
}

} // namespace sheer::lower
