// Groups lines into inputs.
#pragma once

#include "driver/repl/lines.h"

namespace sheer::repl {

bool isCommand(llvm::StringRef line);

/// A command, or as many lines as it takes to finish what the first one begins. Nothing at the end
/// of input, or after Ctrl-C.
std::optional<std::string> readInput(Lines& lines);

/// A pasted or piped program may use a name before it declares it. If the lines that are already
/// waiting declare `name`, this takes them up to there onto the end of `input`.
bool extendToDeclarationOf(llvm::StringRef name, std::string& input, Lines& lines);

/// Whether a pasted or piped program ends here: a command comes next, or nothing does.
bool isAtEndOfProgram(Lines& lines);

} // namespace sheer::repl
