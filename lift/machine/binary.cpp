#include "lift/machine/binary.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/JSON.h>

namespace sheer::lift {

const Section* Binary::sectionAt(uint64_t address) const {
  auto after = llvm::upper_bound(sections, address, [](uint64_t wanted, const Section& section) {
    return wanted < section.address;
  });
  return after != sections.begin() && after[-1].contains(address) ? &after[-1] : nullptr;
}

const Symbol* Binary::symbolAround(uint64_t address) const {
  auto after = symbols.upper_bound(address);
  const Symbol* before = after == symbols.begin() ? nullptr : &std::prev(after)->second;
  return before && before->contains(address) ? before : nullptr;
}

const Symbol* Binary::functionAt(uint64_t address) const {
  const Symbol* symbol = symbolAround(address);
  return symbol && symbol->address == address && symbol->kind != Symbol::Kind::Variable ? symbol
                                                                                        : nullptr;
}

const Symbol* Binary::find(llvm::StringRef name) const {
  for (const Symbol& symbol : llvm::make_second_range(symbols))
    if (symbol.name == name)
      return &symbol;
  return nullptr;
}

const Symbol* Binary::linkedThrough(uint64_t slot) const {
  const Section* section = sectionAt(slot);
  auto pointer = pointers.find(slot);
  return section && section->name.starts_with(".got") && pointer != pointers.end()
             ? symbolAround(pointer->second)
             : nullptr;
}

llvm::StringRef Binary::bytesAt(uint64_t address) const {
  const Section* section = sectionAt(address);
  return section ? section->bytes.substr(address - section->address) : "";
}

std::optional<llvm::StringRef> Binary::stringAt(uint64_t address) const {
  const Section* section = sectionAt(address);
  if (!section || section->kind != Section::Kind::Constants)
    return std::nullopt;
  llvm::StringRef rest = bytesAt(address);
  llvm::StringRef text = rest.take_while([](unsigned char byte) {
    return byte >= ' ' || byte == '\n' || byte == '\t' || byte == '\r';
  });
  bool isText =
      !text.empty() && rest.drop_front(text.size()).starts_with('\0') && llvm::json::isUTF8(text);
  return isText ? std::optional(text) : std::nullopt;
}

} // namespace sheer::lift
