#include "driver/repl/repl.h"

#include "driver/repl/inputs.h"
#include "driver/repl/interrupt.h"
#include "frontend/source/render.h"
#include "stdlib/embedded.h"

#include <llvm/ADT/ScopeExit.h>
#include <llvm/Support/FormatVariadic.h>

namespace sheer::repl {

using driver::BadInput;
using driver::fail;

namespace {

/// The first line of code in `input`, by which a person would know it.
std::string summaryOf(llvm::StringRef input) {
  auto [first, rest] = input.trim().split('\n');
  if (first.starts_with("//") && !rest.empty())
    return summaryOf(rest);
  return "`" + first.rtrim().str() + (rest.empty() ? "`" : " ...`");
}

std::string summaryOf(const SourceFile& source, Session::Input kind) {
  if (kind == Session::Input::Main)
    return "the call of `main`";
  if (kind == Session::Input::File)
    return "`:load " + source.name().str() + "`";
  return summaryOf(source.text());
}

} // namespace

Repl::Repl(driver::CodeOptions options) : options_(std::move(options)), session_(embedded::module) {
  watchForInterrupts();
}

int Repl::run(const std::string& file) {
  if (lines_.isTerminal())
    llvm::errs() << "Sheer " SHEER_VERSION ". `:help` lists the commands, and Ctrl-D leaves.\n";
  if (!file.empty())
    conclude(load(file));
  while (!exitStatus_ && !isQuitting_) {
    isInterrupted = 0;
    if (isMainWaiting_ && isAtEndOfProgram(lines_))
      conclude(callMain());
    else if (std::optional<std::string> input = readInput(lines_))
      conclude(handle(std::move(*input)));
    else if (isInterrupted == 0)
      break;
    if (isInterrupted != 0 && lines_.isTerminal()) {
      lines_.discardWaiting();
      isMainWaiting_ = false;
    }
  }
  if (exitStatus_ || lines_.isTerminal())
    return exitStatus_.value_or(driver::Success);
  return hasFailed_ ? BadInput : mainStatus_;
}

void Repl::conclude(llvm::Error outcome) {
  // The terminal has echoed `^C`.
  if (outcome && isInterrupted != 0 && lines_.isTerminal())
    llvm::errs() << '\n';
  hasFailed_ |= driver::report(std::move(outcome)) != driver::Success;
}

SourceFile Repl::nextInput(llvm::StringRef text) const {
  return {"<input " + std::to_string(inputCount_) + ">", text.rtrim()};
}

llvm::Error Repl::handle(std::string input) {
  if (llvm::StringRef(input).trim().empty())
    return llvm::Error::success();
  ++inputCount_;
  if (isCommand(input))
    return perform(llvm::StringRef(input).trim());

  Journal::Mark before = session_.journal().mark();
  auto isDeclaredLater = [&](const Diagnostic& error) {
    bool isUnknown =
        error.message == Message::UnknownName || error.message == Message::NoSuchMember;
    return isUnknown && extendToDeclarationOf(error.span.text(), input, lines_);
  };
  do {
    if (std::optional<Session::Step> step = session_.add(nextInput(input), Session::Input::Typed))
      return execute(*step, {before, summaryOf(input)}, /*isTimed=*/false);
  } while (llvm::any_of(session_.diagnostics.sorted(), isDeclaredLater));
  return reportDiagnostics();
}

llvm::Error Repl::callMain() {
  isMainWaiting_ = false;
  return submit(nextInput(""), Session::Input::Main);
}

llvm::Error Repl::submit(SourceFile source, Session::Input kind, bool isTimed) {
  Done input{session_.journal().mark(), summaryOf(source, kind)};
  std::optional<Session::Step> step = session_.add(std::move(source), kind);
  return step ? execute(*step, input, isTimed) : reportDiagnostics();
}

llvm::Error Repl::reportDiagnostics() const {
  renderText(session_.diagnostics, llvm::errs());
  return fail(BadInput);
}

llvm::Error Repl::execute(const Session::Step& step, Done input, bool isTimed) {
  llvm::scope_exit takeBack([&] { session_.journal().undoTo(input.before); });
  if (echoesIr_)
    if (llvm::Error error = showCode(step.program.ownFunctions(), View::Ir))
      return error;
  llvm::Expected<Loader::Entry> entry = loader_.load(step, options_, isTimed);
  if (!entry)
    return llvm::joinErrors(reportDiagnostics(), entry.takeError());

  Executor::Outcome outcome =
      *entry ? executor_.run(*entry) : Executor::Outcome{Executor::Outcome::Kind::Done};
  if (outcome.kind == Executor::Outcome::Kind::Failed)
    return fail(BadInput, outcome.message);
  if (outcome.kind == Executor::Outcome::Kind::Exited)
    exitStatus_ = outcome.exitStatus;
  takeBack.release();
  input.hasRun = *entry != nullptr;
  if (input.hasRun || step.hasDeclarations)
    done_.push_back(input);
  isMainWaiting_ |= step.postponesMain;
  if (step.program.main && !exitStatus_)
    noteResultOfMain(*step.program.main, outcome.exitStatus);
  for (const std::string& note : step.notes)
    llvm::errs() << "note: " << note << '\n';
  if (isTimed)
    llvm::errs() << llvm::formatv("took {0:f3} ms\n", outcome.seconds * 1000);
  return llvm::Error::success();
}

/// From a pipe it becomes the exit status, as under `sheer run`; a terminal's session goes on.
void Repl::noteResultOfMain(const typed::Function& main, int result) {
  mainStatus_ = result;
  if (lines_.isTerminal() && !main.result->isUnit())
    llvm::errs() << "note: `main` returned " << result << '\n';
}

} // namespace sheer::repl
