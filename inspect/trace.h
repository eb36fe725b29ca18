// Tracing. The program really runs, as machine code: a call after each instruction reports its
// value. So any IR can be traced, whatever C functions it calls.
#pragma once

#include "inspect/subject.h"

namespace sheer::inspect {

struct TraceOptions {
  /// The process ends, with status 0, after this many.
  uint32_t steps;
  /// For the explorer: a line of JSON for each step, which names it by its function and row.
  bool isRecorded = false;
  bool usesColour = false;
};

/// Makes the chosen functions print their steps to standard output, when they run in this process.
void addTracing(const Subject& subject, TraceOptions options);

// ---- trace_printer.cpp: what the traced code calls

enum class StepKind : uint8_t {
  Plain,
  Enter,
  Leave,
  /// A call is about to be made. It is shown now only if something happens before it returns.
  Call,
  Returned,
};

/// `shape` is the text of the value: `%i`, `%u`, `%b`, `%f`, `%d`, `%p` and `%s` stand for the
/// arguments that follow, as a signed and an unsigned integer, a bool, a float, a double, a pointer
/// and a C string.
void traceStep(uint32_t limit, uint32_t isRecorded, uint32_t kind, const char* text,
               const char* shape, ...);

/// Lets pointers into these bytes be shown by `name`.
void traceMemory(const char* start, uint64_t size, const char* name);

} // namespace sheer::inspect
