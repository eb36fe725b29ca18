#include "inspect/assembly_view.h"

#include <llvm/ADT/StringExtras.h>

namespace sheer::inspect {

void printTidyAssembly(llvm::StringRef assembly, llvm::raw_ostream& out) {
  llvm::ListSeparator gap("\n");
  bool isInFunction = false;
  for (llvm::StringRef line : llvm::split(assembly, '\n')) {
    if (line.ends_with(",@function")) {
      isInFunction = true;
      out << gap;
    } else if (line.starts_with(".Lfunc_end")) {
      isInFunction = false;
    } else if (isInFunction && (!line.ltrim().starts_with(".") || line.starts_with(".LBB"))) {
      out << line << '\n';
    }
  }
}

} // namespace sheer::inspect
