// The two lines at the top of a module that say which machine it is for.

#include "inspect/explain/explain.h"
#include "inspect/explain/wording.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/TargetParser/Triple.h>

namespace sheer::inspect {
namespace {

constexpr auto processors = std::to_array<Wording>({
    {"x86_64", "the 64-bit processors of Intel and AMD"},
    {"i386", "the 32-bit processors of Intel and AMD"},
    {"aarch64", "64-bit Arm"},
    {"arm thumb", "32-bit Arm"},
    {"riscv64", "64-bit RISC-V"},
    {"riscv32", "32-bit RISC-V"},
    {"wasm32", "WebAssembly, with 32-bit addresses"},
    {"wasm64", "WebAssembly, with 64-bit addresses"},
});

constexpr auto environments = std::to_array<Wording>({
    {"gnu", "GNU's C library and conventions"},
    {"musl", "the musl C library"},
    {"msvc", "Microsoft's C library and conventions"},
    {"android", "Android's C library"},
});

/// The fields that take no numbers.
constexpr auto fixedFields = std::to_array<Wording>({
    {"e", "little-endian: the lowest byte of a number comes first in memory"},
    {"E", "big-endian: the highest byte of a number comes first in memory"},
    {"m:e", "symbols are named as in ELF files: private ones start with `.L`"},
    {"m:o", "symbols are named as in Mach-O files: private ones start with `L`, others with `_`"},
    {"m:w", "symbols are named as in Windows' COFF files"},
    {"m:x", "symbols are named as in COFF files on 32-bit x86: C's names start with `_`"},
    {"m:m", "symbols are named as on MIPS: private ones start with `$`"},
    {"m:l", "symbols are named as in GOFF files: private ones start with `@`"},
    {"m:a", "symbols are named as in XCOFF files: private ones start with `L..`"},
});

/// The layout counts in bits, but people think of alignment in bytes.
std::string bytes(llvm::StringRef bits) {
  uint64_t count = 0;
  return llvm::to_integer(bits, count, 10) ? counted(std::max<uint64_t>(count / 8, 1), "byte")
                                           : bits.str() + " bits";
}

/// From the required alignment and, if there is one, the preferred.
std::string aligned(llvm::ArrayRef<std::string> numbers) {
  std::string text = "aligned to " + bytes(numbers.front());
  if (numbers.size() > 1 && numbers[1] != numbers[0])
    text += ", or to " + bytes(numbers[1]) + " where there is a choice";
  return text;
}

std::string pointers(llvm::StringRef space, llvm::ArrayRef<std::string> numbers) {
  llvm::StringRef number = space.drop_while(llvm::isAlpha);
  std::string where = number.empty() || number == "0" ? "" : " in address space " + number.str();
  std::string text = llvm::formatv("pointers{0} have {1} bits and are {2}", where, numbers.front(),
                                   aligned(numbers.drop_front()));
  return numbers.size() > 3 ? text + "; offsets have " + numbers[3] + " bits" : text;
}

/// A field is a letter, what comes straight after it, and then numbers with colons before them.
std::optional<std::string> meaningOf(llvm::StringRef field) {
  if (const Wording* wording = lookUp(fixedFields, field))
    return wording->text.str();
  Lines parts;
  for (llvm::StringRef part : llvm::split(field.drop_front(), ':'))
    parts.push_back(part.str());
  llvm::StringRef head = parts.front();
  llvm::ArrayRef<std::string> numbers = llvm::ArrayRef(parts).drop_front();
  auto values = [&](const std::string& kind) {
    return numbers.empty() ? std::nullopt : std::optional(kind + " are " + aligned(numbers));
  };
  switch (field.front()) {
  case 'i': return values(head.str() + "-bit integers");
  case 'f': return values(head.str() + "-bit floats");
  case 'v': return values(head.str() + "-bit vectors");
  case 'a': return values("structs and arrays, at the least,");
  case 'p': return numbers.size() < 2 ? std::nullopt : std::optional(pointers(head, numbers));
  case 'n':
    if (head == "i")
      return "pointers in address space " + listed(numbers, "or") + " are not plain integers";
    return "the processor works directly on integers of " + listed(parts) + " bits";
  case 'S':
    return head == "0" ? "the stack has no stated alignment"
                       : "the stack is aligned to " + bytes(head);
  case 'F':
    return "pointers to functions are aligned to " + bytes(head.substr(1)) +
           (head.starts_with("n") ? ", or as the function is if that is more" : "");
  case 'A': return "stack slots are in address space " + head.str();
  case 'G': return "global variables are in address space " + head.str();
  case 'P': return "code is in address space " + head.str();
  default: return std::nullopt;
  }
}

} // namespace

Lines explainTriple(const llvm::Triple& triple) {
  if (triple.str().empty())
    return {"No target is named, so a tool will choose one: usually the machine that it runs on."};
  Lines lines{"Names the kind of machine that this code is for."};
  auto add = [&](llvm::StringRef part, llvm::StringRef role, const Wording* detail = nullptr) {
    if (!part.empty())
      lines.push_back(definition(part, detail ? (role + ": " + detail->text).str() : role.str()));
  };
  // A triple may leave parts out, as `x86_64-linux-gnu` does.
  llvm::Triple full(triple.normalize());
  auto addGiven = [&](llvm::StringRef part, llvm::StringRef role, llvm::StringRef ifUnknown) {
    if (llvm::StringRef(triple.str()).contains(part))
      add(part, part == "unknown" || part == "none" ? ifUnknown : role);
  };
  add(full.getArchName(), "the processor",
      lookUp(processors, llvm::Triple::getArchTypeName(full.getArch())));
  addGiven(full.getVendorName(), "the vendor, which seldom matters", "no particular vendor");
  addGiven(full.getOSName(), "the operating system", "no particular operating system");
  add(full.getEnvironmentName(), "the environment",
      lookUp(environments, full.getEnvironmentName()));
  return lines;
}

Lines explainDataLayout(llvm::StringRef layout) {
  Lines lines;
  for (llvm::StringRef field : llvm::split(layout, '-'))
    if (!field.empty())
      lines.push_back(
          definition(field, meaningOf(field).value_or("not a field that is known here")));
  return lines;
}

} // namespace sheer::inspect
