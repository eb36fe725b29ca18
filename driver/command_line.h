// What the user asked for.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace sheer::driver {

enum Status : uint8_t { Success = 0, BadInput = 1, BadCommandLine = 2, InternalError = 70 };

enum class Command : uint8_t { Run, Repl, Build, Check, Test, Tokens, Ast, Ir };
enum class Emit : uint8_t { Executable, Object, Assembly, Ir, Bitcode };

struct CodeOptions {
  unsigned level = 2;
  bool usesAllocas = false;
  bool isUnchecked = false;
  /// What every x86-64 processor can run, unless the code is to run here and now.
  std::string cpu = "x86-64";
  std::string passes;
};

struct Request {
  Command command = Command::Run;
  std::string file;
  /// Given with `-e`, in place of a file.
  std::optional<std::string> code;
  std::vector<std::string> programArguments;
  /// Empty for the default.
  std::string output;

  CodeOptions options;
  Emit emit = Emit::Executable;

  std::vector<std::string> only;
  bool isRaw = false;
  bool isTyped = false;
  bool isJson = false;
  /// Empty for "on a terminal".
  std::optional<bool> usesColour;
};

/// Gives a status if there is nothing more to do: it has printed the help, or what is wrong.
std::variant<Request, Status> parseCommandLine(std::vector<std::string> arguments);

} // namespace sheer::driver
