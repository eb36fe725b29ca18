#include "frontend/source/diagnostics.h"

#include <llvm/Support/FormatVariadic.h>

#include <algorithm>
#include <array>
#include <set>
#include <tuple>

namespace sheer {
namespace {

struct Wording {
  const char* text;
  const char* help;
};

constexpr std::array wordings{
#define MESSAGE(name, text, help) Wording{text, help},
#include "frontend/source/messages.def"
};

} // namespace

Diagnostic& Diagnostics::add(Span span, Message message, std::vector<std::string> arguments) {
  arguments.resize(3);
  auto fill = [&](const char* pattern) {
    return llvm::formatv(/*Validate=*/false, pattern, arguments[0], arguments[1], arguments[2])
        .str();
  };
  const Wording& wording = wordings[static_cast<size_t>(message)];
  all_.push_back({message, span, fill(wording.text), fill(wording.help), {}});
  return all_.back();
}

std::vector<Diagnostic> Diagnostics::sorted() const {
  auto identity = [](const Diagnostic& diagnostic) {
    return std::tuple(diagnostic.span.file->name(), diagnostic.span.begin, diagnostic.message);
  };
  std::vector<Diagnostic> result = all_;
  std::ranges::sort(result, {}, identity);
  // Each instance of a generic function repeats the mistakes in its body.
  result.erase(std::ranges::unique(result, {}, identity).begin(), result.end());
  std::set<std::pair<const void*, std::string>> said;
  std::erase_if(result, [&](const Diagnostic& next) {
    return next.culprit && !said.emplace(next.culprit, next.text).second;
  });
  return result;
}

std::string counted(size_t count, llvm::StringRef noun) {
  return llvm::formatv("{0} {1}{2}", count, noun, count == 1 ? "" : "s");
}

} // namespace sheer
