#include "driver/repl/loader.h"

#include "codegen/native/sharing.h"
#include "driver/parts.h"
#include "driver/repl/module_shape.h"

#include <llvm/Support/SaveAndRestore.h>

#include <cstring>

namespace sheer::repl {

using driver::Backend;
using native::exportAs;
using native::importAs;
using typed::Function;

namespace {

/// Overwrites the start of the function at `from`, which has room for this, with `jmp to`.
void patchWithJump(char* from, const char* to, Journal& journal) {
  using Jump = std::array<char, 5>;
  Jump jump{'\xE9'};
  auto distance = static_cast<int32_t>(to - (from + jump.size()));
  memcpy(&jump[1], &distance, sizeof distance);
  journal.set(*reinterpret_cast<Jump*>(from), jump);
}

} // namespace

Loader::Loader(SharedMemory& memory, Session& session)
    : memory_(memory), journal_(session.journal()), diagnostics_(session.diagnostics),
      jit_([&memory](size_t size, size_t alignment) {
        return memory.code.allocate(size, alignment);
      }) {}

llvm::Expected<Loader::Entry> Loader::load(const Session::Step& step,
                                           const driver::CodeOptions& options, bool isTimed) {
  const ownership::CheckedProgram& program = step.program;
  if (program.hasRevisions)
    forgetCode();
  if (!program.main && step.redirected.empty() &&
      llvm::all_of(program.initialisers, std::mem_fn(&Function::isEmptyTopLevel)))
    return nullptr;
  for (const auto& [lambda, target] : step.redirected) {
    journal_.remember(code_, lambda);
    code_.erase(lambda);
  }

  driver::CodeOptions quick = options;
  quick.level = 0;
  std::optional<Backend> backend(std::in_place, quick, Backend::Names::Discarded);
  if (llvm::Error error = lower(*backend, step, /*isOptimised=*/false))
    return error;
  bool isOptimised = options.level > 0 && (isTimed || mayRunLong(backend->module()));
  if (isOptimised)
    if (llvm::Error error =
            lower(backend.emplace(options, Backend::Names::Discarded), step, isOptimised))
      return error;
  return link(*backend, step, isOptimised);
}

llvm::Expected<Loader::Entry> Loader::loadTraced(const Session::Step& step,
                                                 driver::CodeOptions options,
                                                 inspect::TraceOptions tracing) {
  llvm::SaveAndRestore fresh(generation_, ++generations_);
  options.level = 0;
  Backend backend(options, Backend::Names::Kept);
  if (llvm::Error error = lower(backend, step, /*isOptimised=*/false))
    return error;
  std::vector<const Function*> own;
  for (const Function* function : backend.lowered().symbols.keys())
    if (!function->isInLibrary())
      own.push_back(function);
  inspect::addTracing(backend.subject(own), tracing);
  return link(backend, step, /*isOptimised=*/false);
}

llvm::Expected<Loader::Entry> Loader::link(Backend& backend, const Session::Step& step,
                                           bool isOptimised) {
  backend.checkExterns(diagnostics_);
  if (diagnostics_.hasErrors())
    return driver::fail(driver::BadInput);

  std::string entry = uniqueSymbol("input");
  exportAs(*backend.module().getFunction(lower::entrySymbol), entry);
  std::vector<const Function*> compiled = shareFunctions(backend, isOptimised);
  if (llvm::Error error =
          llvm::joinErrors(shareVariables(backend), addSites(backend.lowered().sites)))
    return error;
  if (llvm::Error error = backend.optimise())
    return error;
  if (llvm::Error error = jit_.add(backend.emit(llvm::CodeGenFileType::ObjectFile)))
    return error;
  llvm::Expected<void*> address = jit_.find(entry);
  if (!address)
    return address.takeError();
  updateLambdas(step, compiled);
  return reinterpret_cast<Entry>(*address);
}

const Loader::Code* Loader::usableCode(const Function* function, bool isOptimised) const {
  auto found = code_.find(function);
  bool isUsable = found != code_.end() && found->second.generation == generation_ &&
                  (found->second.isOptimised || !isOptimised);
  return isUsable ? &found->second : nullptr;
}

llvm::Error Loader::lower(Backend& backend, const Session::Step& step, bool isOptimised) {
  driver::InliningBudget budget(isOptimised ? 20'000 : 0);
  auto needsBody = [&](const Function& function) {
    return !usableCode(&function, isOptimised) || budget.admits(function);
  };
  return backend.lower("input", [&](llvm::Module& module, lower::Options options) {
    options.needsBody = needsBody;
    options.firstSite = memory_.sites.used / sizeof(runtime::Site);
    return lower::lowerInput(step.program, step.discarded,
                             llvm::to_vector(llvm::make_second_range(step.redirected)), module,
                             options);
  });
}

/// Links the module's functions to earlier code, and offers the new ones, which it gives, to later
/// code.
std::vector<const Function*> Loader::shareFunctions(Backend& backend, bool isOptimised) {
  std::vector<const Function*> compiled;
  for (const auto& [function, symbol] : backend.lowered().symbols) {
    llvm::Function& lowered = *backend.module().getFunction(symbol);
    if (const Code* code = usableCode(function, isOptimised)) {
      importAs(lowered, code->symbol);
    } else if (!function->is(Function::Kind::TopLevel)) {
      journal_.remember(code_, function);
      code_[function] = {uniqueSymbol(symbol), isOptimised, generation_};
      exportAs(lowered, code_[function].symbol);
      leaveRoomForJump(lowered);
      compiled.push_back(function);
    }
  }
  return compiled;
}

llvm::Error Loader::shareVariables(Backend& backend) {
  for (auto [variable, global] : backend.lowered().globals) {
    if (!variables_.contains(variable)) {
      journal_.set(memory_.variables.used, memory_.variables.used);
      llvm::Expected<char*> storage = memory_.variables.allocate(
          global->getDataLayout().getTypeAllocSize(global->getValueType()), 32);
      if (!storage)
        return storage.takeError();
      journal_.remember(variables_, variable);
      variables_[variable] = uniqueSymbol(variable->name);
      jit_.define(variables_[variable], *storage);
    }
    importAs(*global, variables_[variable]);
    if (!variable->isNamedByFunction)
      workOnLocalCopy(*global);
  }
  return llvm::Error::success();
}

llvm::Error Loader::addSites(llvm::ArrayRef<Span> sites) {
  for (Span site : sites) {
    if (!fileNames_.contains(site.file)) {
      llvm::Expected<char*> name = memory_.fileNames.allocate(site.file->name().size() + 1, 1);
      if (!name)
        return name.takeError();
      *llvm::copy(site.file->name(), *name) = '\0';
      fileNames_[site.file] = static_cast<int32_t>(*name - memory_.fileNames.start());
    }
    llvm::Expected<char*> slot =
        memory_.sites.allocate(sizeof(runtime::Site), alignof(runtime::Site));
    if (!slot)
      return slot.takeError();
    auto [line, column] = site.position();
    new (*slot) runtime::Site{fileNames_[site.file], static_cast<int32_t>(line),
                              static_cast<int32_t>(column)};
  }
  return llvm::Error::success();
}

void Loader::updateLambdas(const Session::Step& step, llvm::ArrayRef<const Function*> compiled) {
  auto addressOf = [&](const Function* function) {
    return static_cast<char*>(llvm::cantFail(jit_.find(code_[function].symbol)));
  };
  for (const auto& [lambda, target] : step.redirected)
    for (char* old : lambdaAddresses_[lambda])
      patchWithJump(old, addressOf(target), journal_);
  for (const Function* function : compiled)
    if (function->is(Function::Kind::Lambda))
      journal_.push(lambdaAddresses_[function], addressOf(function));
}

} // namespace sheer::repl
