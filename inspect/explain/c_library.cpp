// The functions of C's library that small programs call most.

#include "inspect/explain/narrator.h"

namespace sheer::inspect {
namespace {

constexpr auto functions = std::to_array<Wording>({
    {"printf", "Prints the format $\"0"},
    {"fprintf", "Writes to the stream $0 the format $\"1"},
    {"snprintf", "Writes to $0 at most $1 bytes of the format $\"2"},
    {"puts", "Prints the string $\"0 and a line break"},
    {"putchar", "Prints the byte whose code is $0"},
    {"fputs", "Writes the string $\"0 to the stream $1"},
    {"fputc putc", "Writes the byte whose code is $0 to the stream $1"},
    {"fwrite", "Writes $2 items of size $1 from $0 to the stream $3"},
    {"getchar", "the next byte of standard input, or -1 at its end"},
    {"malloc", "the address of $0 new bytes on the heap, or null if there is no room"},
    {"calloc", "the address of $0 times $1 zeroed bytes on the heap, or null"},
    {"realloc", "the heap block $0, resized to $1 bytes and perhaps moved, or null"},
    {"free", "Gives the heap block at $0 back"},
    {"exit", "Ends the program with exit status $0"},
    {"abort", "Ends the program at once, with the signal SIGABRT"},
    {"strlen", "the number of bytes in the string $\"0, before its zero byte"},
    {"strcmp", "a number below, at or above 0 as the string $\"0 sorts before, with or after $\"1"},
    {"memcmp", "a number below, at or above 0, by comparing $2 bytes at $0 and at $1"},
    {"bcmp", "0 if the $2 bytes at $0 and at $1 are the same, and otherwise not 0"},
    {"memchr", "the address of the first byte $1 in the $2 bytes at $0, or null"},
    {"atoi", "the integer that the string $\"0 spells"},
});

} // namespace

std::optional<KnownFunction> knownCFunction(const llvm::Function& function) {
  // A program may define a function of its own with one of these names.
  const Wording* wording =
      function.isDeclaration() ? lookUp(functions, function.getName()) : nullptr;
  if (!wording)
    return std::nullopt;
  return KnownFunction{wording->text.str(), wording->note};
}

} // namespace sheer::inspect
