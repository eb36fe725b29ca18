#include "codegen/import/upgrade.h"

#include "codegen/import/parse_ir.h"

#include <llvm/ADT/SmallVectorExtras.h>
#include <llvm/ADT/StringExtras.h>

namespace sheer::import {
namespace {

void noteFirstOfEachKind(const Tokens& tokens, const IrText& text, Diagnostics& diagnostics) {
  for (auto [reason, span] : text.firstEdits()) {
    // An insertion is shown at the token that it touches.
    if (span.text().empty())
      span = tokens.span(tokens.at(span.begin - 1));
    span = span.slice(0, span.text().rtrim().size());
    diagnostics.report(span, reason, text.editedLine(span.begin)).severity = Severity::Note;
  }
}

std::string declarationOf(const llvm::Function& function) {
  // Without a call to go by, LLVM keeps the wrong one of this intrinsic's two old parameters.
  if (llvm::StringRef name = function.getName(); name.starts_with("llvm.lifetime."))
    return "declare void @" + name.rsplit('.').first.str() + ".p0(ptr)";
  auto spelt = [](llvm::Type* type) { return llvm::to_string(*type); };
  auto parameters = llvm::map_to_vector(function.getFunctionType()->params(), spelt);
  return "declare " + spelt(function.getReturnType()) + " @" + function.getName().str() + "(" +
         llvm::join(parameters, ", ") + ")";
}

/// LLVM's parser upgrades intrinsics by itself, so it is asked what becomes of each declaration.
void noteFirstOldIntrinsic(const Tokens& tokens, Diagnostics& diagnostics) {
  for (size_t name : tokens.globalDefinitions()) {
    if (!tokens[name].starts_with("@llvm.") || tokens[name].starts_with("@llvm.dbg.") ||
        tokens[name + 1] != "(")
      continue;
    llvm::LLVMContext context;
    SourceFile line("",
                    withOpaquePointers(tokens, tokens.startOfLine(name), tokens.after(name + 1)));
    ParsedIr parsed = parseIr(IrText(line, {}), context, /*wantsLocations=*/false);
    if (parsed.module && !parsed.module->empty() &&
        !parsed.module->getFunction(nameIn(tokens[name]))) {
      std::string today = declarationOf(*parsed.module->begin());
      diagnostics.report(tokens.span(name), Message::IrOldIntrinsic, today).severity =
          Severity::Note;
      return;
    }
  }
}

} // namespace

IrText upgrade(const SourceFile& file, Diagnostics& diagnostics) {
  Tokens tokens(file);
  Editor editor(tokens);
  upgradeMetadata(tokens, editor);
  upgradeRareSyntax(tokens, editor);
  upgradePointers(tokens, editor);
  IrText text(file, editor.edits());
  noteFirstOfEachKind(tokens, text, diagnostics);
  noteFirstOldIntrinsic(tokens, diagnostics);
  return text;
}

} // namespace sheer::import
