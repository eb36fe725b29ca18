// The commands that start with `:`.

#include "driver/repl/repl.h"
#include "driver/repl/transcript.h"
#include "frontend/source/read_file.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/FormatVariadic.h>

namespace sheer::repl {

using driver::BadInput;
using driver::fail;
using driver::writeOutput;

namespace {

/// A path as a shell would take it, roughly: it may be in quotes, or start with `~`.
std::string pathOf(llvm::StringRef argument) {
  llvm::SmallString<128> path;
  llvm::sys::fs::expand_tilde(argument.trim('"'), path);
  return path == "-" ? "./-" : path.str().str();
}

} // namespace

llvm::ArrayRef<Repl::Command> Repl::commands() {
  static const std::vector<Command> all{
      {"help", "", "This list", &Repl::help},
      {"type", "EXPR", "The type of an expression, which is not run", &Repl::showType},
      {"ast", "NAME|EXPR", "The syntax tree", &Repl::showAst},
      {"ir", "NAME|EXPR", "The LLVM IR, as it is lowered", &Repl::showIr},
      {"opt", "NAME|EXPR", "The LLVM IR, optimised", &Repl::showOptimised},
      {"explain", "NAME|EXPR", "The LLVM IR, with what each line does", &Repl::explain},
      {"passes", "NAME|EXPR", "What each pass of the optimiser changes", &Repl::showPasses},
      {"trace", "EXPR", "Run it, show each instruction with its value, and take it back",
       &Repl::trace},
      {"asm", "NAME|EXPR", "The x86-64 assembly", &Repl::showAssembly},
      {"time", "EXPR", "Run it, and say how long that took", &Repl::time},
      {"set", "[SETTING]",
       "Show or change: opt 0|1|2|3, lower ssa|alloca, echo on|off (each input's IR)", &Repl::set},
      {"list", "", "The declarations and the variables", &Repl::list},
      {"load", "FILE", "Run a file as one input", &Repl::load},
      {"save", "FILE", "Write the session as a program", &Repl::save},
      {"undo", "", "Take back the last input that succeeded", &Repl::undo},
      {"reset", "", "Forget all declarations and variables", &Repl::reset},
      {"quit", "", "Leave", &Repl::quit}};
  return all;
}

llvm::Error Repl::perform(llvm::StringRef line) {
  auto [name, argument] = llvm::getToken(line.drop_front());
  argument = argument.trim();
  // The start of a name will do, if only one command has it.
  std::vector<Command> found;
  llvm::copy_if(commands(), std::back_inserter(found),
                [&](const Command& command) { return command.name.starts_with(name); });
  if (found.empty() || name.empty())
    return fail(BadInput, "there is no command `:" + name + "`; `:help` lists them");
  if (found.size() > 1) {
    auto spelling = [](const Command& command) { return "`:" + command.name.str() + "`"; };
    return fail(BadInput, "`:" + name + "` could be " +
                              llvm::join(llvm::map_range(llvm::drop_end(found), spelling), ", ") +
                              " or " + spelling(found.back()));
  }
  const Command& command = found.front();
  if (argument.empty() != command.argument.empty() && !command.argument.starts_with("["))
    return fail(BadInput,
                "write `:" + command.name +
                    (command.argument.empty() ? "` alone" : " " + command.argument.str() + "`"));
  return (this->*command.perform)(argument);
}

// NOLINTNEXTLINE(readability-convert-member-functions-to-static): all commands have one type
llvm::Error Repl::help(Argument /*none*/) {
  std::string text = "Type an expression to see its value, or any declaration or statement.\n";
  for (const Command& command : commands())
    text += llvm::formatv("  :{0,-16} {1}\n", (command.name + " " + command.argument).str(),
                          command.summary);
  return writeOutput("-", text);
}

llvm::Error Repl::time(Argument code) {
  return submit(nextInput(code), Session::Input::Typed, /*isTimed=*/true);
}

llvm::Error Repl::set(Argument setting) {
  if (setting.empty())
    return writeOutput("-", llvm::formatv("opt {0}\nlower {1}\necho {2}\n", options_.level,
                                          options_.usesAllocas ? "alloca" : "ssa",
                                          echoesIr_ ? "on" : "off")
                                .str());
  // The spellings of the command line, `-O3` and `--lower ssa`, work too.
  setting = setting.ltrim('-');
  auto [name, value] = setting.starts_with("O") ? std::pair(Argument("opt"), setting.drop_front())
                                                : llvm::getToken(setting, " \t=");
  value = value.trim(" \t=");
  if (name == "echo" && (value == "on" || value == "off")) {
    echoesIr_ = value == "on";
    return llvm::Error::success();
  }
  if (name == "opt" && value.size() == 1 && value >= "0" && value <= "3")
    options_.level = value.front() - '0';
  else if (name == "lower" && (value == "ssa" || value == "alloca"))
    options_.usesAllocas = value == "alloca";
  else
    return fail(BadInput, "the settings are `opt 0|1|2|3`, `lower ssa|alloca` and `echo on|off`");
  loader_.forgetCode();
  return llvm::Error::success();
}

llvm::Error Repl::list(Argument /*none*/) {
  return writeOutput("-", listing(session_));
}

llvm::Error Repl::load(Argument path) {
  llvm::Expected<SourceFile> file = readSourceFile(pathOf(path));
  return file ? submit(std::move(*file), Session::Input::File) : file.takeError();
}

llvm::Error Repl::save(Argument path) {
  Transcript transcript = transcriptOf(session_, pathOf(path));
  if (llvm::Error error = writeOutput(pathOf(path), transcript.program))
    return error;
  if (transcript.leftOut != 0)
    llvm::errs() << "note: saved " << counted(transcript.leftOut, "part")
                 << " as comments, for not fitting the latest declarations\n";
  return llvm::Error::success();
}

llvm::Error Repl::undo(Argument /*none*/) {
  if (done_.empty())
    return fail(BadInput, "there is nothing to undo");
  if (done_.back().hasRun && !executor_.canUndo())
    return fail(BadInput, "only the last " + llvm::Twine(Executor::undoLimit) +
                              " inputs that ran can be undone");
  if (done_.back().hasRun)
    executor_.undo();
  session_.journal().undoTo(done_.back().before);
  if (lines_.isTerminal())
    llvm::errs() << "took back " << done_.back().summary << '\n';
  done_.pop_back();
  return llvm::Error::success();
}

llvm::Error Repl::reset(Argument /*none*/) {
  executor_.reset();
  session_.journal().undoTo(0);
  done_.clear();
  mainStatus_ = 0;
  return llvm::Error::success();
}

llvm::Error Repl::quit(Argument /*none*/) {
  isQuitting_ = true;
  return llvm::Error::success();
}

} // namespace sheer::repl
