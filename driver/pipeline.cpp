#include "driver/pipeline.h"

#include "codegen/import/demangle.h"
#include "codegen/import/runnable.h"
#include "codegen/jit/jit.h"
#include "driver/parts.h"
#include "driver/progress.h"
#include "frontend/source/read_file.h"
#include "frontend/source/render.h"
#include "frontend/source/stages.h"
#include "lift/machine/libc.h"
#include "stdlib/embedded.h"

#include <llvm/ADT/SmallVectorExtras.h>
#include <llvm/Support/BuryPointer.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Transforms/Utils/ModuleUtils.h>

namespace sheer::driver {
namespace {

/// `push` is `Stack[int].push` too, and `largest` is every `largest[T]`.
bool isCalled(const typed::Function* function, llvm::StringRef name) {
  return function->name == name ||
         (function->is(typed::Function::Kind::Named) && function->span.text() == name);
}

using import::isCalled;

std::string nameOf(const typed::Function* function) {
  return function->name;
}

std::string nameOf(const std::string& symbol) {
  return import::readableName(symbol);
}

bool passesOnly(const Request& request, const auto& function) {
  return request.only.empty() ||
         llvm::any_of(request.only, [&](llvm::StringRef name) { return isCalled(function, name); });
}

/// Keeps those of `functions` that `--only` names, or all if it names none.
template <typename Function>
llvm::Error applyOnly(const Request& request, std::vector<Function>& functions) {
  constexpr size_t mostListed = 20;
  for (const std::string& name : request.only) {
    if (llvm::any_of(functions, [&](const Function& function) { return isCalled(function, name); }))
      continue;
    auto names = llvm::map_to_vector(llvm::ArrayRef(functions).take_front(mostListed),
                                     [](const Function& function) { return nameOf(function); });
    return fail(BadCommandLine,
                llvm::Twine("there is no ") +
                    (request.command == Command::Test ? "test" : "function") + " `" + name + "`" +
                    (names.empty() ? "" : "; there is " + listOf({names.begin(), names.end()})) +
                    (functions.size() > mostListed ? " and more" : ""));
  }
  std::erase_if(functions,
                [&](const Function& function) { return !passesOnly(request, function); });
  return llvm::Error::success();
}

llvm::Error checkOnly(const Request& request, const lift::Binary& binary) {
  std::vector<std::string> names;
  for (const lift::Symbol* function : lift::functionsOf(binary))
    if (request.command == Command::Disassemble || !lift::isStartUpCode(function->name))
      names.emplace_back(function->name);
  return applyOnly(request, names);
}

} // namespace

bool isChosen(const Request& request, llvm::StringRef symbol) {
  return passesOnly(request, symbol);
}

Pipeline::Pipeline(const Request& request)
    : request(request), checker_(diagnostics, embedded::module) {}

llvm::Error Pipeline::open() {
  llvm::Expected<SourceFile> file =
      request.code ? SourceFile("<code>", *request.code) : readSourceFile(request.file);
  if (!file)
    return file.takeError();
  file_ = std::make_unique<SourceFile>(std::move(*file));
  bool needsBinary = request.command == Command::Disassemble || request.command == Command::Lift;
  bool takesBinary = request.command == Command::Graph || request.command == Command::Explore;
  bool isBinary = needsBinary || (takesBinary && file_->text().starts_with("\177ELF"));
  isIr_ = isBinary || import::isIr(request.file, file_->text());
  if (llvm::Error error =
          isBinary ? lift::Binary::load(file_->text()).moveInto(binary_) : llvm::Error::success())
    return fail(BadInput, "cannot read the machine code in `" + file_->name() +
                              "`: " + llvm::toString(std::move(error)));
  return binary_ ? checkOnly(request, *binary_) : llvm::Error::success();
}

llvm::Expected<std::vector<typed::Function*>> Pipeline::check() {
  bool isTest = request.command == Command::Test;
  if (isIr_)
    return fail(BadCommandLine, "this needs Sheer source, and `" + file_->name() + "` is LLVM IR");
  StageTimer timer(Stage::Check);
  if (!program_) {
    program_ = ownership::Analyser(checker_).analyse(
        checker_.check(*file_, isTest ? Checker::Purpose::Test : Checker::Purpose::Run));
    if (program_ && showsWarnings(request.command) && !request.hidesWarnings)
      diagnostics.append(checker_.warnings);
    if (llvm::Error error = checkpoint(); error || !program_)
      return error;
  }
  std::vector<typed::Function*> functions = isTest ? program_->tests : program_->ownFunctions();
  if (llvm::Error error = applyOnly(request, functions))
    return error;
  if (isTest)
    program_->tests = functions;
  return functions;
}

llvm::Expected<Compilation> Pipeline::lower(Use use, const CodeOptions& options) {
  bool isOnlyRun =
      (use == Use::Running || use == Use::Testing) && request.emit == Emit::Executable && !isIr_;
  Compilation compilation{std::make_unique<Backend>(options, isOnlyRun ? Backend::Names::Discarded
                                                                       : Backend::Names::Kept)};
  if (llvm::Error error =
          isIr_ && use != Use::Testing ? importIr(use, compilation) : lowerSource(use, compilation))
    return error;
  if (use == Use::Tracing) {
    // Otherwise the optimiser would leave nothing of them to trace.
    std::vector<llvm::Function*> functions = compilation.subject.functions();
    for (llvm::Function* function : functions)
      if (function->getName() == "main" || function->getName().ends_with("top.level"))
        function->addFnAttr(llvm::Attribute::NoInline);
    llvm::appendToCompilerUsed(compilation.backend->module(),
                               llvm::to_vector_of<llvm::GlobalValue*>(functions));
  }
  return compilation;
}

llvm::Error Pipeline::lowerSource(Use use, Compilation& compilation) {
  llvm::Expected<std::vector<typed::Function*>> functions = check();
  if (!functions || !program_)
    return functions.takeError();
  bool isViewed = use == Use::Viewing || use == Use::ViewingLines;
  auto* lowering = isViewed              ? lower::lowerFunctions
                   : use == Use::Testing ? lower::lowerTests
                   : use == Use::Library ? lower::lowerLibrary
                                         : lower::lowerProgram;
  if (llvm::Error error = compilation.backend->lower(
          file_->name(), std::bind_front(lowering, std::cref(*program_))))
    return error;
  compilation.subject = compilation.backend->subject(*functions);
  return llvm::Error::success();
}

llvm::Error Pipeline::liftBinary(Compilation& compilation) {
  Backend& backend = *compilation.backend;
  llvm::Expected<lift::Lifted> lifted =
      lift::lift(*binary_, file_->name(), backend.context(),
                 {.isChosen = std::bind_front(isChosen, std::cref(request)), .hasLines = true});
  if (!lifted)
    return lifted.takeError();
  if (!listing_) {
    listing_.emplace(file_->name().str() + ".s", lifted->listing);
    machineCode_ = std::move(lifted->graphs);
  }
  if (llvm::Error error = backend.adopt(std::move(lifted->module), *listing_))
    return error;
  compilation.subject = backend.subject(std::move(lifted->functions), *listing_);
  compilation.subject.machineCode = &machineCode_;
  llvm::appendToCompilerUsed(
      backend.module(), llvm::to_vector_of<llvm::GlobalValue*>(compilation.subject.functions()));
  return llvm::Error::success();
}

llvm::Error Pipeline::importIr(Use use, Compilation& compilation) {
  if (binary_)
    return liftBinary(compilation);
  Backend& backend = *compilation.backend;
  llvm::Error failure = backend.import(*file_, diagnostics, use == Use::ViewingLines);
  if (llvm::Error error = llvm::joinErrors(checkpoint(), std::move(failure)))
    return error;
  std::vector<std::string> symbols;
  for (const llvm::Function& function : backend.module())
    if (!function.isDeclaration() && function.hasName() &&
        (!request.only.empty() || !import::isFromStandardLibrary(function.getName())))
      symbols.emplace_back(function.getName());
  if (llvm::Error error = applyOnly(request, symbols))
    return error;
  compilation.subject = backend.subject(std::move(symbols), *file_);
  if (use == Use::Viewing || use == Use::ViewingLines)
    llvm::appendToCompilerUsed(
        backend.module(), llvm::to_vector_of<llvm::GlobalValue*>(compilation.subject.functions()));
  return llvm::Error::success();
}

llvm::Expected<Compilation> Pipeline::compile(Use use, const CodeOptions& options) {
  llvm::Expected<Compilation> compilation = lower(use, options);
  if (compilation)
    if (llvm::Error error = compilation->backend->optimise())
      return error;
  return compilation;
}

Pipeline::Objects Pipeline::emitForLinking(Backend& backend) {
  if (isIr_) {
    Jit::loadArithmeticLibrary();
    if (llvm::Error error = import::makeRunnable(backend.module()))
      return error;
  }
  backend.checkExterns(diagnostics);
  if (llvm::Error error = checkpoint())
    return error;
  return backend.emitObjects();
}

Pipeline::Objects Pipeline::compileForLinking(Use use) {
  if (llvm::Error error = isIr_ ? llvm::Error::success() : check().takeError())
    return error;
  if (use == Use::Running && program_ && isLarge(*program_)) {
    Objects objects = compileInParts(*program_, request.options, diagnostics);
    if (llvm::Error error = objects ? checkpoint() : llvm::Error::success())
      return error;
    return objects;
  }
  llvm::Expected<Compilation> compilation = compile(use, request.options);
  if (!compilation)
    return compilation.takeError();
  // Taking the module apart would only cost time.
  llvm::BuryPointer(compilation->backend.get());
  return emitForLinking(*compilation->backend.release());
}

llvm::Error Pipeline::checkpoint() {
  bool hasErrors = diagnostics.hasErrors();
  if (!request.isJson) {
    if (diagnostics.count() > 0)
      Progress::hide();
    // IR may be read several times, with the same notes each time.
    if (hasErrors || !std::exchange(hasShownNotes_, true))
      renderText(diagnostics, llvm::errs());
    diagnostics.clear();
  }
  return hasErrors ? fail(BadInput) : llvm::Error::success();
}

llvm::Error Pipeline::write(llvm::StringRef path, llvm::StringRef bytes, bool isExecutable) const {
  std::vector<llvm::StringRef> sources = checker_.userFiles();
  sources.emplace_back(request.file);
  for (const native::CFile& file : request.options.cFiles)
    sources.emplace_back(file.path);
  for (llvm::StringRef source : sources)
    if (llvm::sys::fs::is_regular_file(path) && llvm::sys::fs::equivalent(path, source))
      return fail(BadCommandLine,
                  "the output `" + path + "` is a source of this program; name another");
  return writeOutput(path, bytes, isExecutable);
}

} // namespace sheer::driver
