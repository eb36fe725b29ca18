// The part of tracing that runs inside the traced program.

#include "inspect/trace.h"
#include "stdlib/runtime/runtime.h"

#include <llvm/Support/FormatVariadic.h>
#include <llvm/Support/JSON.h>

#include <cstdarg>
#include <map>
#include <unistd.h>

namespace sheer::inspect {
namespace {

class Printer {
public:
  Printer(uint32_t limit, bool isRecorded) : limit_(limit), isRecorded_(isRecorded) {
    // The program's output comes through us, so that it shows after the step that made it.
    fflush(stdout);
    stdout = intercept(&out_);
    stderr = intercept(isRecorded ? &out_ : &llvm::errs());
  }

  void step(StepKind kind, const char* text, const std::string& value) {
    bool hasNothingNew = kind == StepKind::Returned && !pendingCall_ && value.empty();
    if (kind == StepKind::Returned)
      pendingCall_ = nullptr;
    showPendingCall();
    if (kind == StepKind::Call) {
      pendingCall_ = text;
    } else if (!hasNothingNew) {
      depth_ += kind == StepKind::Enter ? 1 : 0;
      show(text, value, kind == StepKind::Enter);
      depth_ -= kind == StepKind::Leave ? 1 : 0;
    }
  }

private:
  FILE* intercept(llvm::raw_ostream* destination) {
    static Printer* printer;
    printer = this;
    auto write = [](void* cookie, const char* bytes, size_t size) {
      printer->showOutput({bytes, size}, *static_cast<llvm::raw_ostream*>(cookie));
      return static_cast<ssize_t>(size);
    };
    FILE* stream = fopencookie(destination, "w", {.write = write});
    setvbuf(stream, nullptr, _IONBF, 0);
    return stream;
  }

  void showPendingCall() {
    if (const char* call = std::exchange(pendingCall_, nullptr))
      show(call, "", false);
  }

  void show(llvm::StringRef text, llvm::StringRef value, bool isHeading) {
    if (std::exchange(isInOutputLine_, false))
      out_ << '\n';
    if (steps_++ == limit_) {
      out_ << (isRecorded_ ? R"({"isCutShort":true})"
                           : llvm::formatv("... stopped after {0} steps", limit_).str())
           << '\n';
      out_.flush();
      _exit(0);
    }
    constexpr unsigned deepestIndent = 20;
    if (isRecorded_)
      out_ << '{' << text << R"(,"depth":)" << depth_ - 1 << R"(,"value":)"
           << llvm::json::Value(llvm::json::fixUTF8(value)) << "}\n";
    else
      out_.indent(2 * std::min(depth_ - (isHeading ? 1 : 0), deepestIndent))
          << (value.empty() ? text.rtrim() : text) << (value.empty() ? "" : " => ") << value
          << '\n';
    out_.flush();
  }

  void showOutput(llvm::StringRef bytes, llvm::raw_ostream& destination) {
    showPendingCall();
    if (isRecorded_)
      out_ << R"({"output":)" << llvm::json::Value(llvm::json::fixUTF8(bytes)) << "}\n";
    else if (&destination != &out_)
      destination << bytes;
    else
      for (char byte : bytes)
        out_ << (std::exchange(isInOutputLine_, byte != '\n') ? "" : "> ") << byte;
    out_.flush();
  }

  llvm::raw_fd_ostream& out_ = llvm::outs();
  uint32_t limit_;
  bool isRecorded_;
  uint32_t steps_ = 0;
  unsigned depth_ = 0;
  const char* pendingCall_ = nullptr;
  bool isInOutputLine_ = false;
};

struct NamedMemory {
  const char* end;
  const char* name;
};

/// By start, the highest first.
std::map<const char*, NamedMemory, std::greater<>>& namedMemory() {
  static std::map<const char*, NamedMemory, std::greater<>> all;
  return all;
}

std::string describe(const char* pointer) {
  auto found = namedMemory().lower_bound(pointer);
  if (found == namedMemory().end() || pointer >= found->second.end)
    return pointer ? llvm::formatv("{0}", static_cast<const void*>(pointer)).str() : "null";
  ptrdiff_t offset = pointer - found->first;
  return std::string("address of ") + found->second.name +
         (offset == 0 ? "" : " + " + std::to_string(offset));
}

std::string describe(double number, int bits) {
  runtime::Text text{};
  runtime::sheer_write_float(&text, number, bits, nullptr);
  std::string result(text.data, text.length);
  runtime::sheer_free(text.buffer, text.buffer->size);
  return result;
}

} // namespace

// NOLINTNEXTLINE(modernize-avoid-variadic-functions): generated code calls it
void traceStep(uint32_t limit, uint32_t isRecorded, uint32_t kind, const char* text,
               const char* shape, ...) {
  static Printer printer(limit, isRecorded != 0);
  std::string value;
  va_list arguments;
  va_start(arguments, shape);
  for (; *shape != '\0'; ++shape) {
    switch (*shape == '%' ? *++shape : '%') {
    case 'i': value += std::to_string(va_arg(arguments, int64_t)); break;
    case 'u': value += std::to_string(va_arg(arguments, uint64_t)); break;
    case 'b': value += va_arg(arguments, int64_t) != 0 ? "true" : "false"; break;
    // Widening poison can give a double that is no float, which the runtime could not print.
    case 'f': value += describe(static_cast<float>(va_arg(arguments, double)), 32); break;
    case 'd': value += describe(va_arg(arguments, double), 64); break;
    case 'p': value += describe(va_arg(arguments, const char*)); break;
    case 's': value += va_arg(arguments, const char*); break;
    default: value += *shape;
    }
  }
  va_end(arguments);
  printer.step(static_cast<StepKind>(kind), text, value);
}

void traceMemory(const char* start, uint64_t size, const char* name) {
  // The stack is used again and again.
  auto& all = namedMemory();
  if (size != 0)
    all.erase(all.upper_bound(start + size), all.lower_bound(start));
  all[start] = {start + size, name};
}

} // namespace sheer::inspect
