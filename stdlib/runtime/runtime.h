// The runtime: what compiled programs call. It needs only libc, and has no constructors, so that an
// executable can be linked without a C compiler. The same code is linked into `sheer` for the JIT.
#pragma once

#include <cstdint>
#include <cstdio>

namespace sheer::runtime {

/// Heap storage that strings share. Its bytes follow it.
struct Buffer {
  int64_t references;
  /// Of the whole allocation.
  int64_t size;
};

/// A `str`: some bytes inside `buffer`, or in constant data if that is null.
struct Text {
  const char* data;
  int64_t length;
  Buffer* buffer;
};

/// What follows the `:` in a format string. Zero means "not given", and so does a precision of -1.
struct FormatSpec {
  int32_t fill;
  int32_t align;
  int32_t showsPlus;
  int32_t padsWithZeros;
  int32_t width;
  int32_t precision;
  int32_t style;
};

/// A position in the source. A check names its own by an index into the program's table of these.
struct Site {
  /// An offset into the program's file names.
  int32_t file;
  int32_t line;
  int32_t column;
};
constexpr int32_t noSite = -1;

/// A call that is under way. It lies in the frame of its caller.
struct Call {
  const Call* outer;
  const char* caller;
  int32_t site;
};

constexpr int trapStatus = 101;

/// Pages cost nothing until they are touched.
constexpr size_t stackBytes = size_t{256} << 20;
constexpr const char* stackOverflow = "stack overflow";

void prepareProcess(int argc, char** argv);
/// Traps if any output could not be written.
void flushOutput();
void watchForStackOverflow();
void setUpHeap();
/// Traps if the heap is being checked and a block is still allocated.
void checkForLeaks();
// These write to standard error.
void printSite(int32_t site);
void printCalls(int32_t trapSite);

extern "C" {

// ---- process.cpp

/// Runs a program: `entry` gives its exit status.
[[noreturn]] void sheer_start(int64_t (*entry)(), const Site* sites, const char* fileNames,
                              int argc, char** argv);
[[noreturn]] void sheer_exit(int64_t status);
/// Null past the last one.
const char* sheer_argument(int64_t index);

// ---- input.cpp

FILE* sheer_standard_input();
/// Appends the next line of standard input, without its ending. False at the end.
bool sheer_read_line(Text* line);
void sheer_read_rest(Text* text, FILE* stream);
/// What `errno` says, in words.
const char* sheer_last_error();

// ---- stack.cpp

void sheer_call_on_large_stack(void (*function)(void*), void* argument);

// ---- traps.cpp

void sheer_set_sites(const Site* sites, const char* fileNames);
[[noreturn, gnu::format(printf, 2, 3)]] void sheer_trap(int32_t site, const char* format, ...);
/// A trap whose message is `prefix` and then the user's `message`.
[[noreturn]] void sheer_panic(int32_t site, const char* prefix, const Text* message);
[[noreturn]] void sheer_trap_on_float(int32_t site, double value, int32_t bits, const char* type);
/// Ends the program after a `try` at top level.
[[noreturn]] void sheer_fail(int32_t site, const Text* message);

// ---- calls.cpp

void sheer_enter_call(Call* call, const char* caller, int32_t position);
void sheer_leave_call(const Call* call);

// ---- library.cpp

void sheer_enter_library();
void sheer_leave_library();

// ---- tests.cpp

void sheer_run_test(const char* title, void (*test)());
/// Prints the totals, and gives the exit status.
int64_t sheer_finish_tests();

// ---- heap.cpp, and fast_paths.cpp as for the next two. Blocks are aligned to 8 bytes, and one of
// size 0 is null.

void* sheer_allocate(int64_t size);
void* sheer_resize(void* block, int64_t size, int64_t newSize);
void sheer_free(void* block, int64_t size);
/// How many blocks, and bytes, have come from libc so far. With SHEER_CHECK_HEAP set, all do.
int64_t sheer_allocation_count();
int64_t sheer_allocated_bytes();
bool sheer_is_heap_checked();

// ---- deep_drop.cpp

/// Calls `destroy` on the `size` bytes at `value`: now, or on a copy once the stack has unwound.
void sheer_drop_nested(void (*destroy)(void*), void* value, int64_t size);

// ---- text.cpp. A null `sink` is standard output; any other is a string to append to.

void sheer_reserve_text(Text* text, int64_t extra);
void sheer_write(Text* sink, const char* data, int64_t length);
void sheer_write_char(Text* sink, uint32_t character);
/// Null is as good as empty.
void sheer_write_c_string(Text* sink, const char* text);
void sheer_write_error(const Text* text);
/// The first character of `data` in the low half, and how many bytes it takes in the high half.
uint64_t sheer_decode(const char* data, int64_t length);
uint64_t sheer_hash_bytes(const char* data, int64_t length);

// ---- format.cpp. A null `spec` asks for nothing special.

void sheer_write_integer(Text* sink, uint64_t bits, int32_t isSigned, const FormatSpec* spec);
void sheer_write_float(Text* sink, double value, int32_t bits, const FormatSpec* spec);
void sheer_write_padded(Text* sink, const Text* text, const FormatSpec* spec);
void sheer_write_quoted(Text* sink, const Text* text, int32_t quote);

// ---- floats.cpp

/// Whether all of `data` is a float.
bool sheer_parse_float(const char* data, int64_t length, double* value);

} // extern "C"

/// In decimal. Returns the end.
char* writeDigits(char* out, uint64_t number);
/// Writes the shortest digits that read back as `magnitude`, which is finite and not negative, in
/// Python's style. `out` has room for 32 bytes. Returns the end.
char* writeShortest(char* out, double magnitude, bool isSingle);
/// The same with `precision` digits after the point. `out` has room for 320 more than that.
char* writeRounded(char* out, double magnitude, int precision, bool isScientific);

} // namespace sheer::runtime
