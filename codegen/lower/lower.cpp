#include "codegen/lower/lower.h"

#include "codegen/lower/c_entries.h"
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
    if (unit.options.needsBody(*next))
      FunctionLowering(unit, *next).lower();
}

/// The C `main`, which hands `entry` and the table of positions to the runtime.
void defineCMain(Unit& unit, llvm::Function* entry) {
  const Layout& layout = unit.layout;
  Emitter main(unit, unit.symbols.external(
                         unit.options.mainSymbol,
                         llvm::FunctionType::get(layout.i32, {layout.i32, layout.ptr}, false)));
  auto [sites, fileNames] = unit.data.siteTable(unit.lowered.sites);
  main.callNoReturn("sheer_start",
                    {entry, sites, fileNames, main.argument(0, "argc"), main.argument(1, "argv")});
  main.finish();
}

llvm::Value* callOnce(Emitter& entry, const Function& function) {
  llvm::Function* callee = entry.unit.function(function);
  callee->addFnAttr(onceAttribute);
  // The entry has no source, so what is inlined into it would lose its lines.
  if (entry.unit.options.isDebugged)
    callee->addFnAttr(llvm::Attribute::NoInline);
  return entry.CreateCall(callee);
}

/// `run` is what comes between the top-level code and the dropping of `globals`; it gives the
/// status.
llvm::Function* defineEntry(Unit& unit, const CheckedProgram& program,
                            llvm::ArrayRef<const typed::Variable*> globals,
                            llvm::function_ref<llvm::Value*(Emitter&)> run) {
  Emitter entry(
      unit, unit.symbols.internal(entrySymbol, llvm::FunctionType::get(unit.layout.i64, false)));
  entry.function()->addFnAttr(helperAttribute);
  for (const Function* initialiser : program.initialisers)
    if (!initialiser->isEmptyTopLevel())
      callOnce(entry, *initialiser);
  llvm::Value* status = run(entry);
  auto dropGlobals = [&] {
    for (const typed::Variable* global : globals)
      emitDrop(entry, global->type, unit.global(*global));
  };
  // C may call back at exit, so then they stay, unless leaks are being looked for.
  if (llvm::any_of(program.functions, std::mem_fn(&Function::isCalledFromC)))
    entry.when(entry.callRuntime("sheer_is_heap_checked", unit.layout.i1, {}), "drop", dropGlobals);
  else
    dropGlobals();
  entry.CreateRet(status);
  entry.finish();
  defineNeeded(unit);
  return entry.function();
}

/// The start of a whole program.
llvm::Function* defineProgram(Unit& unit, const CheckedProgram& program,
                              llvm::function_ref<llvm::Value*(Emitter&)> run) {
  for (const Function* function : program.exports)
    defineExport(unit, *function, /*isInLibrary=*/false);
  return defineEntry(unit, program, program.globals, run);
}

llvm::Value* callMain(Emitter& entry, const Function* main) {
  llvm::Value* result = main ? callOnce(entry, *main) : nullptr;
  if (!main || main->result->isUnit())
    return entry.getInt64(0);
  return checkedStatus(entry, result, entry.unit.site(main->span));
}

llvm::Value* runTests(Emitter& entry, llvm::ArrayRef<Function*> tests) {
  for (const Function* test : tests)
    entry.callRuntime("sheer_run_test", nullptr,
                      {entry.unit.data.cString(test->name), entry.unit.function(*test)});
  return entry.callRuntime("sheer_finish_tests", entry.layout.i64, {});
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
  Unit unit(module, std::move(options));
  defineCMain(unit, defineProgram(unit, program,
                                  [&](Emitter& entry) { return callMain(entry, program.main); }));
  return unit.finish();
}

Lowered lowerLibrary(const CheckedProgram& program, llvm::Module& module, Options options) {
  Unit unit(module, std::move(options));
  for (const Function* function : program.exports)
    defineExport(unit, *function, /*isInLibrary=*/true);
  llvm::Function* entry =
      defineEntry(unit, program, {}, [](Emitter& inner) { return inner.getInt64(0); });
  Emitter load(unit, unit.symbols.internal("sheer.load",
                                           llvm::FunctionType::get(unit.layout.nothing, false)));
  auto [sites, fileNames] = unit.data.siteTable(unit.lowered.sites);
  load.callRuntime("sheer_set_sites", nullptr, {sites, fileNames});
  load.CreateCall(entry);
  load.CreateRetVoid();
  load.finish();
  // The first priority that is free for users, so that it runs before their own constructors.
  llvm::appendToGlobalCtors(module, load.function(), 101);
  return unit.finish();
}

Lowered lowerFirstPart(const CheckedProgram& program, llvm::Module& module, Options options) {
  Unit unit(module, std::move(options));
  defineProgram(unit, program, [&](Emitter& entry) { return callMain(entry, program.main); });
  return unit.finish();
}

Lowered lowerLaterPart(llvm::function_ref<const Function*()> next, llvm::Module& module,
                       Options options) {
  Unit unit(module, std::move(options));
  while (const Function* function = next()) {
    unit.function(*function);
    defineNeeded(unit);
  }
  return unit.finish();
}

Lowered lowerLastPart(std::vector<Span> sites, llvm::Module& module, Options options) {
  Unit unit(module, std::move(options));
  unit.lowered.sites = std::move(sites);
  defineCMain(unit,
              unit.symbols.external(entrySymbol, llvm::FunctionType::get(unit.layout.i64, false)));
  return unit.finish();
}

Lowered lowerTests(const CheckedProgram& program, llvm::Module& module, Options options) {
  Unit unit(module, std::move(options));
  defineCMain(unit, defineProgram(unit, program,
                                  [&](Emitter& entry) { return runTests(entry, program.tests); }));
  return unit.finish();
}

Lowered lowerInput(const CheckedProgram& program, llvm::ArrayRef<const typed::Variable*> discarded,
                   llvm::ArrayRef<const Function*> extra, llvm::Module& module, Options options) {
  Unit unit(module, std::move(options));
  for (const Function* function : extra)
    unit.function(*function);
  defineEntry(unit, program, discarded,
              [&](Emitter& entry) { return callMain(entry, program.main); });
  return unit.finish();
}

Lowered lowerFunctions(const CheckedProgram& program, llvm::Module& module, Options options) {
  Unit unit(module, std::move(options));
  std::vector<llvm::GlobalValue*> kept;
  for (const Function* function : program.ownFunctions())
    kept.push_back(unit.function(*function));
  defineNeeded(unit);
  llvm::appendToCompilerUsed(module, kept);
  return unit.finish();
}

} // namespace sheer::lower
