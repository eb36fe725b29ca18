// What is special to Sheer's own IR: the helpers that codegen/lower/ defines, the runtime in
// stdlib/runtime/runtime.h, and the types of layout.h. They are recognised by name and shape.

#include "inspect/explain/narrator.h"

#include <llvm/ADT/StringExtras.h>

namespace sheer::inspect {
namespace {

constexpr llvm::StringLiteral site =
    "The last argument of a `@checked.` helper numbers the source position to report.";

/// `@checked.<name>`, with any types after the name left out.
constexpr auto checks = std::to_array<Wording>({
    {"add", "$0 plus $1; traps if that overflows"},
    {"sub", "$0 minus $1; traps if that overflows"},
    {"mul", "$0 times $1; traps if that overflows"},
    {"div", "$0 divided by $1; traps on division by zero, or on overflow"},
    {"rem", "the remainder of $0 divided by $1; traps on division by zero"},
    {"shl", "$0 shifted left by $1; traps if that count is out of range"},
    {"shr", "$0 shifted right by $1; traps if that count is out of range"},
    {"index", "the index $0; traps unless it is at least 0 and less than the length $1"},
    {"lanes", "the index $0; traps unless the $1 elements from there lie within the length $2"},
    {"sum", "the sum of the lanes of $0, from the first to the last; traps if that overflows"},
    {"count", "the element count $0; traps unless it is from 0 to $1"},
    {"status", "the exit status $0; traps unless it is from 0 to 255"},
    {"slice", "Traps unless the slice from $0 to $1 lies within the length $2"},
    {"unwrap", "Traps unless $0 is true: `!` needs a value, not `none`"},
    {"result", "Traps with the error at $1 unless $0 is true: `!` needs a success"},
    {"apart", "Traps unless $0 is true: a place lent with `&` must not overlap another"},
    {"assert", "Traps unless the assertion $0 is true"},
    {"step", "Traps unless $0 is true: the step of a `for` loop cannot be 0"},
});

/// `@reduce.<name>.T`, for vectors of floats.
constexpr auto reductions = std::to_array<Wording>({
    {"min", "the least lane of $0, comparing from the first to the last"},
    {"max", "the greatest lane of $0, comparing from the first to the last"},
});

/// `@"<name>.T"`. Each pattern mentions every parameter once, and has `T` for the type.
constexpr auto helpers = std::to_array<Wording>({
    {"copy", "Copies the `T` at $1 to $0",
     "`@copy.` helpers copy arrays in full; strings, closures and boxes just gain a reference."},
    {"view", "Makes at $0 a view of the `T` at $1",
     "`@view.` helpers make a copy only for reading, which borrows the original's arrays."},
    {"move.or.copy", "Moves the `T` at $1 to $0 if $2 is true, and otherwise copies it",
     "A move leaves zero bytes behind; the caller's flag says if it is done with the value."},
    {"drop", "Drops the `T` at $0",
     "`@drop.` helpers free what a value owns, or give up its reference to what it shares."},
    {"destroy", "Frees what the `T` at $0 holds",
     "`@destroy.` helpers run once the last owner of some memory has been dropped."},
    {"unshare", "Gives the `T` at $0 a box of its own, if it shares one",
     "`@unshare.` helpers run before a change, so that other copies do not see it."},
    {"equal", "whether the `T` values at $0 and $1 are equal",
     "`@equal.` helpers compare by content, part by part."},
    {"order", "-1, 0 or 1 as the `T` at $0 comes before, with or after that at $1",
     "`@order.` helpers go by the first part that differs; they give 2 if that is a NaN."},
    {"hash", "the hash $1 with the `T` at $0 mixed in",
     "`@hash.` helpers give equal values equal hashes, for the keys of maps."},
    {"write.bare write", "Writes the `T` given by $1 as text to the sink $0",
     "`@write.` helpers append to a string, or print if they are given null."},
});

constexpr llvm::StringLiteral sink =
    "The runtime writes to a sink: a string to append to, or null for standard output.";
constexpr llvm::StringLiteral traps =
    "A trap ends the program with status 101; its first argument numbers a source position.";

constexpr auto runtime = std::to_array<Wording>({
    {"sheer_decode decode.char",
     "the UTF-8 character at $0 (low half) and its size in bytes (high half)"},
    {"sheer_start", "Sets up Sheer's runtime, runs $0, and exits with the status that it gives"},
    {"sheer_exit", "Ends the program with exit status $0"},
    {"sheer_argument", "command-line argument $0, or null past the last one"},
    {"sheer_standard_input", "the C stream of standard input"},
    {"sheer_read_line", "Appends a line of input to the string at $0, giving false at the end"},
    {"sheer_read_rest", "Reads the rest of the stream $1 into the string at $0"},
    {"sheer_last_error", "what C's `errno` says, in words"},
    {"sheer_call_on_large_stack", "Calls $0 with $1, on a large stack"},
    {"sheer_set_sites", "Gives the runtime $0, the table of source positions for traps"},
    {"sheer_trap", "Traps with the message $\"1", traps},
    {"sheer_panic", "Traps with the message $\"1, followed by the string at $2", traps},
    {"sheer_trap_on_float", "Traps because the float $1 does not fit in the type $\"3", traps},
    {"sheer_fail", "Ends the program with the error at $1, which a top-level `try` met"},
    {"sheer_run_test", "Runs $1 as the test called $\"0"},
    {"sheer_finish_tests", "Prints the totals of the tests, and gives the exit status"},
    {"sheer_allocate", "the address of $0 new bytes on the heap"},
    {"sheer_resize", "the heap block $0, resized from $1 to $2 bytes and perhaps moved"},
    {"sheer_free", "Gives back the heap block of $1 bytes at $0"},
    {"sheer_allocate_new",
     "the address of $0 new bytes, when no freed block of that size is at hand"},
    {"sheer_free_to_libc", "Gives the large block at $0 back to C's heap"},
    {"sheer_drop_deep", "Calls $0 on the value at $1, without using more stack"},
    {"sheer_write_with_more_room", "Writes $2 bytes of $\"1 to the sink $0, which is full", sink},
    {"sheer_write_encoded", "Writes the character whose code is $1 to the sink $0, as UTF-8", sink},
    {"sheer_allocation_count", "the number of blocks taken from C's heap so far"},
    {"sheer_allocated_bytes", "the number of bytes taken from C's heap so far"},
    {"sheer_drop_nested", "Calls $0 on the value at $1: now, or later if the stack is deep"},
    {"sheer_reserve_text", "Makes room for $1 more bytes in the string at $0"},
    {"sheer_write", "Writes $2 bytes of $\"1 to the sink $0", sink},
    {"sheer_write_char", "Writes the character whose code is $1 to the sink $0", sink},
    {"sheer_write_error", "Writes the string at $0 to standard error"},
    {"sheer_write_integer", "Writes the integer $1 as text to the sink $0", sink},
    {"sheer_write_float", "Writes the float $1 as text to the sink $0", sink},
    {"sheer_write_padded", "Writes the string at $1 to the sink $0, padded as $2 says", sink},
    {"sheer_write_quoted", "Writes the string at $1 to the sink $0, in quotes", sink},
    {"sheer_hash_bytes", "a hash of the $1 bytes at $0"},
    {"sheer_parse_float", "whether the $1 bytes at $0 spell a float, which is stored at $2"},
});

std::optional<KnownFunction> knownCheck(const llvm::Function& function, llvm::StringRef name) {
  if (function.arg_size() < 2 || !function.getFunctionType()->params().back()->isIntegerTy(32))
    return std::nullopt;
  bool isLaneByLane = function.getReturnType()->isVectorTy();
  if (const Wording* wording = lookUp(checks, name.split('.').first))
    return KnownFunction{wording->text.str(), site, isLaneByLane};
  auto [from, to] = name.split(".to.");
  if (to.empty() || !llvm::all_of(from.str() + to.str(), llvm::isAlnum))
    return std::nullopt;
  return KnownFunction{
      llvm::formatv("$0 converted from {0} to {1}; traps if it does not fit", from, to), site,
      isLaneByLane};
}

std::optional<KnownFunction> knownReduction(const llvm::Function& function, llvm::StringRef name) {
  const Wording* wording = lookUp(reductions, name.split('.').first);
  if (!wording || function.arg_size() != 1 || !function.getArg(0)->getType()->isVectorTy())
    return std::nullopt;
  return KnownFunction{wording->text.str()};
}

std::optional<KnownFunction> helperFor(const llvm::Function& function, const Wording& wording,
                                       llvm::StringRef type) {
  // The optimiser may change the parameters of a function that it has made `fastcc`.
  if (function.getCallingConv() != llvm::CallingConv::C)
    return KnownFunction{"", wording.note};
  if (function.arg_size() != wording.text.count('$'))
    return std::nullopt;
  auto [before, after] = wording.text.split("`T`");
  return KnownFunction{llvm::formatv("{0}`{1}`{2}", before, shortened(type), after), wording.note};
}

std::optional<KnownFunction> knownHelper(const llvm::Function& function) {
  // No type of Sheer's has a `$`, which would be taken for part of the pattern.
  if (function.getName().contains('$') ||
      llvm::none_of(function.args(), [](auto& given) { return given.getType()->isPointerTy(); }))
    return std::nullopt;
  for (const Wording& wording : helpers)
    for (llvm::StringRef name : llvm::split(wording.names, ' '))
      if (llvm::StringRef type = function.getName(); type.consume_front(name) &&
                                                     type.consume_front(".") && !type.empty() &&
                                                     !llvm::isDigit(type.front()))
        return helperFor(function, wording, type);
  return std::nullopt;
}

/// A letter for each field: `p` for a pointer, `i` for an `i64`.
std::string shapeOf(const llvm::StructType& type) {
  std::string shape;
  for (const llvm::Type* field : type.elements())
    shape += field->isPointerTy() ? 'p' : field->isIntegerTy(64) ? 'i' : '?';
  return shape;
}

} // namespace

std::optional<KnownFunction> knownSheerFunction(const llvm::Function& function) {
  llvm::StringRef name = function.getName();
  if (name.consume_front("checked."))
    return knownCheck(function, name);
  if (name.consume_front("reduce."))
    return knownReduction(function, name);
  if (const Wording* wording = lookUp(runtime, name))
    return KnownFunction{function.getCallingConv() == llvm::CallingConv::C ? wording->text.str()
                                                                           : "",
                         wording->note};
  return knownHelper(function);
}

const Wording* knownSheerAttribute(llvm::StringRef name) {
  static constexpr Wording position{
      "sheer-site", "this parameter numbers the source position of the call, for a trap to report"};
  return lookUp(position, name);
}

std::optional<SheerType> knownSheerType(const llvm::StructType& type) {
  llvm::StringRef name = type.hasName() ? type.getName() : "";
  if (name == "str" && shapeOf(type) == "pip")
    return SheerType{"Sheer's string: its bytes, how many, and their shared buffer (null for a "
                     "literal).",
                     {"data", "length", "buffer"}};
  if (name == "array" && shapeOf(type) == "pii")
    return SheerType{"Sheer's array: its elements, how many, and its capacity (0 if it does not "
                     "own them).",
                     {"data", "length", "capacity"}};
  if (name == "closure" && shapeOf(type) == "pp")
    return SheerType{"Sheer's function value: its code, and the environment that holds its "
                     "captures.",
                     {"code", "environment"}};
  return std::nullopt;
}

} // namespace sheer::inspect
