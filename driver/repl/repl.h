// The REPL: reads an input, checks it in the `Session`, compiles it with the `Loader`, and runs it
// in the `Executor`. If any of the three fails, the journal and a snapshot take the input back.
#pragma once

#include "driver/repl/executor.h"
#include "driver/repl/lines.h"
#include "driver/repl/loader.h"

namespace sheer::repl {

class Repl {
public:
  explicit Repl(driver::CodeOptions options);

  /// Loads `file` first, unless that is empty. Gives the exit status.
  int run(const std::string& file);

private:
  using Argument = llvm::StringRef;

  struct Command {
    llvm::StringRef name;
    llvm::StringRef argument;
    llvm::StringRef summary;
    llvm::Error (Repl::*perform)(Argument);
  };

  /// An input that `:undo` can take back.
  struct Done {
    Journal::Mark before;
    std::string summary;
    bool hasRun = false;
  };

  // ---- repl.cpp
  void conclude(llvm::Error outcome);
  llvm::Error handle(std::string input);
  llvm::Error callMain();
  llvm::Error submit(SourceFile source, Session::Input kind, bool isTimed = false);
  llvm::Error execute(const Session::Step& step, Done input, bool isTimed);
  void noteResultOfMain(const typed::Function& main, int result);
  llvm::Error reportDiagnostics() const;
  SourceFile nextInput(llvm::StringRef text) const;

  // ---- completion.cpp
  std::vector<std::string> complete(llvm::StringRef line, size_t& wordStart);

  // ---- commands.cpp
  static llvm::ArrayRef<Command> commands();
  llvm::Error perform(llvm::StringRef line);
  llvm::Error help(Argument none);
  llvm::Error time(Argument code);
  llvm::Error set(Argument setting);
  llvm::Error list(Argument none);
  llvm::Error load(Argument path);
  llvm::Error save(Argument path);
  llvm::Error undo(Argument none);
  llvm::Error reset(Argument none);
  llvm::Error quit(Argument none);

  // ---- views.cpp
  enum class View : uint8_t { Ir, Explained, OptimisedIr, Passes, Assembly };
  llvm::Error showType(Argument code);
  llvm::Error showAst(Argument subject);
  llvm::Error showIr(Argument subject) { return show(subject, View::Ir); }
  llvm::Error showOptimised(Argument subject) { return show(subject, View::OptimisedIr); }
  llvm::Error explain(Argument subject) { return show(subject, View::Explained); }
  llvm::Error showPasses(Argument subject) { return show(subject, View::Passes); }
  llvm::Error trace(Argument code);
  llvm::Error showAssembly(Argument subject) { return show(subject, View::Assembly); }
  llvm::Error show(Argument subject, View view);
  llvm::Error showCode(const std::vector<typed::Function*>& functions, View view);
  /// Checks `code`, lets `look` see it, and takes it back.
  llvm::Error examine(Argument code, llvm::function_ref<llvm::Error(const Session::Step&)> look);

  driver::CodeOptions options_;
  bool echoesIr_ = false;
  unsigned inputCount_ = 0;
  bool isQuitting_ = false;
  bool hasFailed_ = false;
  /// As in a file, `main` is called after all else in the program that declares it.
  bool isMainWaiting_ = false;
  int mainStatus_ = 0;
  /// Set by a program's `exit`.
  std::optional<int> exitStatus_;
  std::vector<Done> done_;

  // The executor forks, so it comes before all that is large.
  SharedMemory memory_;
  Executor executor_{memory_, [this](size_t most) { return lines_.readForProgram(most); }};
  Lines lines_{
      [this](llvm::StringRef line, size_t& wordStart) { return complete(line, wordStart); }};
  Session session_;
  Loader loader_{memory_, session_};
};

} // namespace sheer::repl
