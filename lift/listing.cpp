#include "lift/listing.h"

#include "lift/machine/addresses.h"
#include "lift/machine/libc.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Format.h>
#include <llvm/Support/FormatVariadic.h>

namespace sheer::lift {
namespace {

/// A name or a string from the file must not break a line, or reach the terminal as a command.
std::string escaped(llvm::StringRef text) {
  std::string result;
  llvm::raw_string_ostream(result).write_escaped(text, /*UseHexEscapes=*/true);
  return result;
}

std::string nameOfAddress(const Binary& binary, uint64_t address) {
  if (const Symbol* linked = binary.linkedThrough(address))
    return escaped(linked->name) + "@got";
  const Symbol* symbol = binary.symbolAround(address);
  const Section* section = binary.sectionAt(address);
  if (!symbol && !section)
    return "0x" + llvm::utohexstr(address, /*LowerCase=*/true);
  uint64_t offset = address - (symbol ? symbol->address : section->address);
  return escaped(symbol ? symbol->name : section->name) +
         (offset == 0 ? "" : " + " + std::to_string(offset));
}

/// Without PIE nothing says for sure, but a reader is helped by a guess.
bool looksLikeData(const Binary& binary, const Operand& operand) {
  const Section* section = binary.sectionAt(operand.value);
  return binary.kind == Binary::Kind::Fixed && section && section->isData();
}

std::string withAddressNamed(const Binary& binary, const Instruction& instruction,
                             const Operand& operand) {
  constexpr size_t longestString = 60;
  std::string name = nameOfAddress(binary, operand.value);
  std::string text = instruction.text;
  if (size_t start = text.find("[rip"); operand.isRelative && start != std::string::npos)
    text.replace(start + 1, text.find(']', start) - start - 1, name);
  else if (start = text.rfind(std::to_string(operand.value)); start != std::string::npos)
    text.replace(start, std::to_string(operand.value).size(), name);
  std::optional<llvm::StringRef> string =
      operand.bits == 0 && !operand.index ? binary.stringAt(operand.value) : std::nullopt;
  return !string ? text
                 : text + "  ; \"" + escaped(string->take_front(longestString)) +
                       (string->size() > longestString ? "\"..." : "\"");
}

} // namespace

void printSections(const Binary& binary, llvm::raw_ostream& out) {
  constexpr auto kinds = std::to_array({"code", "constants", "variables", "table"});
  out << " address      size  holds      name\n";
  for (const Section& section : binary.sections)
    if (section.isData() || !section.bytes.empty())
      out << llvm::formatv("{0:x-8}  {1,8}  {2,-9}  {3}\n", section.address, section.size,
                           kinds[static_cast<size_t>(section.kind)], escaped(section.name));
}

void printSymbols(const Binary& binary, llvm::raw_ostream& out) {
  out << " address      size  kind      name\n";
  std::set<llvm::StringRef> imports;
  for (const Symbol& symbol : llvm::make_second_range(binary.symbols)) {
    if (symbol.kind == Symbol::Kind::Import)
      imports.insert(symbol.name);
    else
      out << llvm::formatv("{0:x-8}  {1,8}  {2}  {3}\n", symbol.address, symbol.size,
                           symbol.kind == Symbol::Kind::Function ? "function" : "variable",
                           escaped(symbol.name));
  }
  for (llvm::StringRef name : imports)
    out.indent(20) << "import    " << escaped(name) << '\n';
}

std::string textOf(const Function& function, unsigned index) {
  const Instruction& instruction = function.code[index];
  const Step& step = function.steps[index];
  if (std::optional<uint64_t> target = instruction.target())
    return instruction.mnemonic + " " +
           (step.jumps.empty() ? nameOfAddress(function.binary, *target)
                               : function.labelOf(step.jumps.front()));
  std::string text = instruction.text;
  for (const Operand& operand : instruction.operands)
    if (isAddress(function.binary, instruction, operand) || looksLikeData(function.binary, operand))
      text = withAddressNamed(function.binary, instruction, operand);
  for (auto [position, target] : llvm::enumerate(step.jumps))
    text += (position == 0 ? "  ; to " : ", ") + function.labelOf(target);
  return text;
}

void printFunction(const Function& function, llvm::raw_ostream& out) {
  out << "; " << escaped(function.symbol.name) << '\n';
  for (auto [index, instruction] : llvm::enumerate(function.code)) {
    if (function.steps[index].block != 0)
      out << function.labelOf(index) << ":\n";
    out << "  " << llvm::format_hex_no_prefix(instruction.address, 4) << "  "
        << textOf(function, index) << '\n';
  }
}

void printCode(const Binary& binary, llvm::function_ref<bool(llvm::StringRef)> isChosen,
               llvm::raw_ostream& out) {
  llvm::ListSeparator gap("\n");
  for (const Symbol* symbol : functionsOf(binary)) {
    if (!isChosen(symbol->name))
      continue;
    Function function(binary, *symbol);
    function.follow([](const Symbol& callee) { return !neverReturns(callee.name); });
    out << gap;
    printFunction(function, out);
  }
}

} // namespace sheer::lift
