#include "driver/backend.h"

#include "codegen/import/demangle.h"
#include "codegen/jit/jit.h"
#include "codegen/native/sharing.h"
#include "codegen/optimise/optimise.h"
#include "frontend/source/read_file.h"
#include "frontend/source/stages.h"

#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/Verifier.h>
#include <llvm/Support/FormatVariadic.h>
#include <llvm/Support/Path.h>

namespace sheer::driver {

Backend::Backend(CodeOptions options, Names names) : options_(std::move(options)) {
  context_.setDiscardValueNames(names == Names::Discarded);
}

llvm::Error Backend::chooseMachine(const llvm::Triple& triple) {
  triple_ = triple;
  if (llvm::Error error = native::checkCpu(options_.cpu))
    return fail(BadCommandLine, llvm::toString(std::move(error)));
  return llvm::Error::success();
}

llvm::TargetMachine* Backend::machine() const {
  return native::machineFor(triple_, {options_.cpu, options_.level, options_.usesIntelSyntax});
}

std::string Backend::emit(llvm::CodeGenFileType type) const {
  StageTimer timer(Stage::Emit);
  return native::emit(module(), *machine(), type);
}

std::vector<std::string> Backend::emitObjects() const {
  StageTimer timer(Stage::Emit);
  std::vector<std::string> objects;
  // Which register allocator runs is up to the machine, and only that of -O0 is quick on long code.
  if (std::unique_ptr<llvm::Module> plain = imported_ ? nullptr : native::takeUnoptimised(module()))
    objects.push_back(native::emit(*plain, *native::machineFor(triple_, {options_.cpu, 0, false}),
                                   llvm::CodeGenFileType::ObjectFile));
  objects.push_back(emit(llvm::CodeGenFileType::ObjectFile));
  return objects;
}

llvm::Error Backend::lower(llvm::StringRef name, Lowering lowering) {
  if (llvm::Error error = chooseMachine(native::tripleOf(options_.target)))
    return error;
  StageTimer timer(Stage::Lower);
  module_ = std::make_unique<llvm::Module>(name, context_);
  native::retarget(*module_, *machine());
  using Variables = lower::Options::Variables;
  lowered_ = lowering(*module_, {options_.usesAllocas ? Variables::Alloca : Variables::Ssa,
                                 !options_.isUnchecked, options_.isDebugged, options_.mainSymbol});
  return llvm::Error::success();
}

llvm::Error Backend::import(const SourceFile& file, Diagnostics& diagnostics, bool wantsLines) {
  StageTimer timer(Stage::Parse);
  imported_ = import::readIr(file, context_, diagnostics, wantsLines);
  if (!imported_)
    return fail(BadInput);
  bool keepsTarget = options_.target.empty();
  if (llvm::Error error = chooseMachine(keepsTarget ? module().getTargetTriple()
                                                    : native::tripleOf(options_.target)))
    return error;
  if (machine() && (!keepsTarget || module().getDataLayoutStr().empty()))
    native::retarget(module(), *machine());
  return llvm::Error::success();
}

llvm::Error Backend::adopt(std::unique_ptr<llvm::Module> module, const SourceFile& file) {
  imported_ = {std::move(module), &file};
  return chooseMachine(imported_->module->getTargetTriple());
}

llvm::Error Backend::optimise(llvm::PassInstrumentationCallbacks* callbacks) const {
  StageTimer timer(Stage::Optimise);
  if (!imported_ && llvm::verifyModule(*module_, &llvm::errs()))
    return fail(InternalError,
                "the compiler made invalid IR; this is a fault in Sheer, not in your program");
  if (llvm::Error error = sheer::optimise(module(), machine(),
                                          {options_.level, options_.passes, !imported_, callbacks}))
    return fail(BadCommandLine, llvm::toString(std::move(error)));
  return llvm::Error::success();
}

void Backend::checkExterns(Diagnostics& diagnostics) const {
  std::optional<llvm::StringSet<>> linked;
  auto isMissing = [&](llvm::StringRef name) {
    const llvm::GlobalValue* declared = module().getNamedValue(name);
    if ((declared && !declared->isDeclaration()) || Jit::hasHostSymbol(name))
      return false;
    if (!linked)
      linked = native::symbolsDefinedIn(options_.cFiles);
    return !linked->contains(name);
  };
  const char* elsewhere = options_.cFiles.empty() ? "" : ", or in the files that are linked";
  for (const typed::Function* function : lowered_.externs)
    if (isMissing(function->name))
      diagnostics.report(function->span, Message::UnknownSymbol, function->name, elsewhere);
  if (!imported_)
    return;
  for (const llvm::GlobalObject& global : module().global_objects())
    if (global.isDeclaration() && !global.use_empty() && !global.hasExternalWeakLinkage() &&
        !global.getName().starts_with("llvm.") && isMissing(global.getName()))
      diagnostics.report(imported_->spanOf(global), Message::UnknownSymbol,
                         import::readableName(global.getName()), elsewhere);
}

inspect::Subject Backend::subject(llvm::ArrayRef<const typed::Function*> functions) {
  inspect::Subject subject{&module()};
  for (const typed::Function* function : functions)
    subject.symbols.push_back(lowered_.symbols.lookup(function));
  for (const typed::Function* function : lowered_.symbols.keys())
    if (!function->isInLibrary())
      subject.sources[function->span.file->name()] = function->span.file;
  subject.commentOn = [this](const llvm::CallInst& call) -> std::string {
    std::optional<Span> site = lowered_.siteOf(call);
    return site ? llvm::formatv("traps at {0}:{1}", site->position().line, site->position().column)
                      .str()
                : "";
  };
  return subject;
}

inspect::Subject Backend::subject(std::vector<std::string> symbols, const SourceFile& file) {
  inspect::Subject subject{&module(), std::move(symbols)};
  std::vector<llvm::Function*> functions = subject.functions();
  const llvm::DISubprogram* first =
      functions.empty() ? nullptr : functions.front()->getSubprogram();
  if (!first)
    return subject;
  llvm::SmallString<128> path = first->getFilename();
  llvm::sys::path::make_absolute(first->getDirectory(), path);
  if (first->getFilename() == file.name())
    subject.sources[file.name()] = &file;
  else if (std::optional<SourceFile> source = llvm::expectedToOptional(readSourceFile(path)))
    subject.sources[first->getFilename()] =
        &original_.emplace(first->getFilename().str(), source->text());
  return subject;
}

} // namespace sheer::driver
