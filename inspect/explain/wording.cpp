#include "inspect/explain/wording.h"

#include <llvm/ADT/StringExtras.h>

namespace sheer::inspect {

const Wording* lookUp(llvm::ArrayRef<Wording> table, llvm::StringRef name) {
  for (const Wording& row : table)
    if (row.names.contains(name) && llvm::is_contained(llvm::split(row.names, ' '), name))
      return &row;
  return nullptr;
}

const Wording* lookUpIn(llvm::ArrayRef<Wording> table, llvm::StringRef place,
                        llvm::StringRef name) {
  const Wording* special = lookUp(table, (place + "/" + name).str());
  return special ? special : lookUp(table, name);
}

std::string counted(uint64_t count, llvm::StringRef noun) {
  return llvm::formatv("{0} {1}{2}", count, noun, count == 1 ? "" : "s");
}

std::string listed(llvm::ArrayRef<std::string> items, llvm::StringRef conjunction, size_t most) {
  if (items.size() < 2)
    return llvm::join(items, "");
  size_t leading = std::min(items.size(), most) - 1;
  std::string last =
      items.size() > most ? std::to_string(items.size() - leading) + " more" : items.back();
  return llvm::formatv("{0} {1} {2}", llvm::join(items.take_front(leading), ", "), conjunction,
                       last);
}

std::string shortened(llvm::StringRef text, size_t most) {
  return text.size() <= most ? text.str() : text.take_front(most - 3).str() + "...";
}

std::string inQuotes(llvm::StringRef text) {
  std::string escaped;
  llvm::raw_string_ostream(escaped).write_escaped(text, /*UseHexEscapes=*/true);
  return '"' + shortened(escaped) + '"';
}

std::string printable(llvm::StringRef text) {
  std::string result;
  for (char byte : text) {
    if (llvm::isPrint(byte))
      result += byte;
    else
      result += '\\' + llvm::toHex(llvm::StringRef(&byte, 1));
  }
  return result;
}

std::string definition(llvm::StringRef term, llvm::StringRef meaning) {
  return printable(llvm::formatv("`{0}`: {1}.", shortened(term), meaning).str());
}

} // namespace sheer::inspect
