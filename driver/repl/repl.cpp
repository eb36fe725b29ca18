#include "driver/repl/repl.h"

#include "driver/repl/inputs.h"
#include "driver/repl/interrupt.h"
#include "frontend/source/render.h"
#include "stdlib/embedded.h"

#include <llvm/ADT/ScopeExit.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FormatVariadic.h>

namespace sheer::repl {

using driver::BadInput;
using driver::fail;

Repl::Repl(driver::CodeOptions options) : options_(std::move(options)), session_(embedded::module) {
  watchForInterrupts();
}

int Repl::run(const std::string& file) {
  if (lines_.isTerminal())
    llvm::errs() << "Sheer " SHEER_VERSION ". `:help` lists the commands, and Ctrl-D leaves.\n";
  bool hasFailed = !file.empty() && driver::report(load(file)) != driver::Success;
  while (!exitStatus_ && !isQuitting_) {
    isInterrupted = 0;
    if (std::optional<std::string> input = readInput(lines_))
      hasFailed |= driver::report(handle(std::move(*input))) != driver::Success;
    else if (isInterrupted == 0)
      break;
    if (isInterrupted != 0 && lines_.isTerminal())
      lines_.discardWaiting();
  }
  return exitStatus_.value_or(hasFailed && !lines_.isTerminal() ? BadInput : driver::Success);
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
      return execute(*step, before, /*isTimed=*/false);
  } while (llvm::any_of(session_.diagnostics.sorted(), isDeclaredLater));
  return reportDiagnostics();
}

llvm::Error Repl::submit(SourceFile source, Session::Input kind, bool isTimed) {
  Journal::Mark before = session_.journal().mark();
  std::optional<Session::Step> step = session_.add(std::move(source), kind);
  return step ? execute(*step, before, isTimed) : reportDiagnostics();
}

llvm::Error Repl::reportDiagnostics() const {
  renderText(session_.diagnostics, llvm::errs());
  return fail(BadInput);
}

llvm::Error Repl::execute(const Session::Step& step, Journal::Mark before, bool isTimed) {
  llvm::scope_exit takeBack([&] { session_.journal().undoTo(before); });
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
  if (*entry || step.hasDeclarations)
    done_.push_back({before, *entry != nullptr});
  for (const std::string& note : step.notes)
    llvm::errs() << "note: " << note << '\n';
  if (isTimed)
    llvm::errs() << llvm::formatv("took {0:f3} ms\n", outcome.seconds * 1000);
  return llvm::Error::success();
}

std::vector<std::string> Repl::complete(llvm::StringRef line, size_t& wordStart) {
  auto lastOf = [](llvm::StringRef text, llvm::StringRef symbols) {
    size_t start = text.size();
    while (start > 0 && (llvm::isAlnum(text[start - 1]) || !llvm::isASCII(text[start - 1]) ||
                         symbols.contains(text[start - 1])))
      --start;
    return text.drop_front(start);
  };
  llvm::StringRef word = lastOf(line, "_");
  llvm::StringRef before = line.drop_back(word.size());
  wordStart = before.size();

  std::vector<llvm::StringRef> names;
  if (before.trim() == ":") {
    for (const Command& command : commands())
      names.push_back(command.name);
  } else if (before.ends_with(".") && !before.ends_with("..")) {
    if (llvm::StringRef base = lastOf(before.drop_back(), "_.!"); !base.empty())
      names = session_.namesAfter(base);
  } else {
    names = session_.namesAfter("");
    llvm::append_values(names, "break", "const", "continue", "extern", "false", "import", "match",
                        "return", "struct", "true", "while");
  }
  std::set<std::string> matching;
  for (llvm::StringRef name : names)
    if (name.starts_with(word))
      matching.emplace(name);
  return {matching.begin(), matching.end()};
}

} // namespace sheer::repl
