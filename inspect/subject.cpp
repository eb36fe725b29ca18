#include "inspect/subject.h"

#include <llvm/IR/DebugInfoMetadata.h>

namespace sheer::inspect {

std::vector<llvm::Function*> Subject::functions() const {
  std::vector<llvm::Function*> present;
  for (const std::string& symbol : symbols)
    if (llvm::Function* function = module->getFunction(symbol);
        function && !function->isDeclaration())
      present.push_back(function);
  return present;
}

SourceLine Subject::lineOf(const llvm::DILocation* location) const {
  for (; location; location = location->getInlinedAt())
    if (const SourceFile* file = sources.lookup(location->getFilename()))
      return location->getLine() == 0 ? SourceLine() : SourceLine{file, location->getLine()};
  return {};
}

SourceLine Subject::lineOf(const llvm::Function& function) const {
  const llvm::DISubprogram* description = function.getSubprogram();
  const SourceFile* file = description ? sources.lookup(description->getFilename()) : nullptr;
  return file ? SourceLine{file, description->getLine()} : SourceLine();
}

} // namespace sheer::inspect
