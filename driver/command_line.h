// What the user asked for.
#pragma once

#include "codegen/native/c_files.h"

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace sheer::driver {

enum Status : uint8_t { Success = 0, BadInput = 1, BadCommandLine = 2, InternalError = 70 };

enum class Command : uint8_t {
  Run,
  Repl,
  Build,
  Check,
  Test,
  Tokens,
  Ast,
  Ir,
  Passes,
  Trace,
  Graph,
  Mir,
  Assembly,
  Explore,
  Format,
  LanguageServer,
  Disassemble,
  Lift
};

/// A view is often of a fragment, where unused variables are the rule.
constexpr bool showsWarnings(Command command) {
  return command == Command::Run || command == Command::Build || command == Command::Check ||
         command == Command::Test;
}

enum class Emit : uint8_t { Executable, Shared, Object, Assembly, Ir, Bitcode };

constexpr uint32_t defaultSteps = 1000;

/// The name of C's `main` where the user is to see only that of the Sheer program.
constexpr llvm::StringRef renamedMain = "c.main";

struct CodeOptions {
  unsigned level = 2;
  bool usesAllocas = false;
  bool isUnchecked = false;
  bool isDebugged = false;
  /// What C's `main` is called.
  llvm::StringRef mainSymbol = "main";
  native::CFiles cFiles;
  /// What every x86-64 processor can run, unless the code is to run here and now.
  std::string cpu = "x86-64";
  std::string passes;
  /// Empty for the input's own, which for Sheer is x86-64.
  std::string target;
  bool usesIntelSyntax = false;
};

struct Request {
  Command command = Command::Run;
  std::string file;
  /// Given with `-e`, in place of a file.
  std::optional<std::string> code;
  std::vector<std::string> programArguments;
  /// Empty for the default.
  std::string output;
  std::string header;
  /// From these three come the `cFiles` in `options`.
  std::vector<std::string> cPaths;
  std::vector<std::string> libraries;
  std::vector<std::string> libraryFolders;

  CodeOptions options;
  Emit emit = Emit::Executable;
  /// Zero for one on each core.
  unsigned threads = 0;
  bool showsTimes = false;
  bool hidesWarnings = false;

  std::vector<std::string> only;
  bool isRaw = false;
  bool explains = false;
  bool showsSource = false;
  bool isSummary = false;
  bool showsRemarks = false;
  bool isTraced = false;
  uint32_t steps = defaultSteps;
  std::string graph = "cfg";
  std::string block;
  /// The stage of `mir`; empty for both.
  std::string after;
  bool isTyped = false;
  bool isJson = false;
  bool showsSections = false;
  bool showsSymbols = false;
  /// For `fmt`.
  std::vector<std::string> paths;
  bool onlyChecks = false;
  /// Empty for "on a terminal".
  std::optional<bool> usesColour;
};

/// Gives a status if there is nothing more to do: it has printed the help, or what is wrong.
std::variant<Request, Status> parseCommandLine(std::vector<std::string> arguments);

} // namespace sheer::driver
