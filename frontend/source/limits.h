// The sizes past which the compiler refuses a program rather than run out of stack, time or memory.
// docs/language.md lists them for users.
#pragma once

#include <cstdint>

namespace sheer::limits {

constexpr uint64_t fileBytes = 64 << 20;
/// Levels of the syntax tree: brackets, blocks, `else if`s and the terms of one chain all count.
constexpr unsigned nesting = 5000;
constexpr uint64_t typeBytes = 1 << 30;
/// Names in a type when it is written out: `[(int, str)]` has four.
constexpr unsigned typeTerms = 1000;
constexpr unsigned instances = 100'000;
constexpr uint64_t constantBytes = 16 << 20;
/// Defaults of fields, and parts of zero values, that are filled in.
constexpr unsigned defaultValues = 200'000;
/// Cases that are tried to find out whether one `match` covers every value.
constexpr unsigned matchCases = 1'000'000;
constexpr unsigned formatWidth = 1'000'000;
/// A string that `+` is to extend at compile time.
constexpr unsigned constantTextBytes = 1 << 20;
constexpr unsigned errorsShown = 20;

} // namespace sheer::limits
