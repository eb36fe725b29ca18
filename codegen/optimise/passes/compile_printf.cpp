// `printf` reads its format anew at each call. Sheer's formats are constants, so this reads them
// once, and calls the runtime's writer of text or of integers for each piece. Both fill the buffer
// of `stdout`, so output stays in order with C's.

#include "codegen/optimise/passes/passes.h"
#include "stdlib/runtime/runtime.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>

#include <bit>

namespace sheer::passes {
namespace {

using llvm::StringRef;
using llvm::Value;

/// Text, and then an integer unless `value` is null.
struct Piece {
  StringRef text;
  Value* value = nullptr;
  bool isSigned = false;
  runtime::FormatSpec spec{.precision = -1};
};

/// Reads what follows a `%`. False unless it is a conversion of the kind that lowering writes.
bool readConversion(StringRef& format, Piece& piece) {
  runtime::FormatSpec& spec = piece.spec;
  spec.align = format.consume_front("-") ? '<' : 0;
  spec.showsPlus = format.consume_front("+") ? 1 : 0;
  spec.padsWithZeros = spec.align == 0 && format.consume_front("0") ? 1 : 0;
  if (!format.empty() && llvm::isDigit(format.front()) && format.consumeInteger(10, spec.width))
    return false;
  if (!format.consume_front("l") || format.empty() || !StringRef("duxXo").contains(format.front()))
    return false;
  piece.isSigned = format.front() == 'd';
  spec.style = piece.isSigned || format.front() == 'u' ? 0 : format.front();
  format = format.drop_front();
  return piece.isSigned || spec.showsPlus == 0;
}

/// Gives no pieces for a call that has to stay as it is.
std::vector<Piece> piecesOf(llvm::CallInst& call) {
  StringRef format;
  if (call.getCalledOperand()->getName() != "printf" || !call.use_empty() || call.arg_empty() ||
      !llvm::getConstantStringInfo(call.getArgOperand(0), format))
    return {};
  std::vector<Piece> pieces;
  for (unsigned argument = 1; !format.empty();) {
    size_t percent = format.find('%');
    bool isDoubled = format.substr(percent).starts_with("%%");
    Piece& piece = pieces.emplace_back(format.take_front(isDoubled ? percent + 1 : percent));
    format = format.substr(piece.text.size() + 1);
    if (isDoubled || percent == StringRef::npos)
      continue;
    piece.value = argument < call.arg_size() ? call.getArgOperand(argument++) : nullptr;
    if (!piece.value || !piece.value->getType()->isIntegerTy(64) || !readConversion(format, piece))
      return {};
  }
  return pieces;
}

void write(llvm::IRBuilder<>& builder, const Piece& piece) {
  llvm::Module& module = *builder.GetInsertBlock()->getModule();
  llvm::Constant* null = llvm::Constant::getNullValue(builder.getPtrTy());
  auto callRuntime = [&](StringRef name, auto*... arguments) {
    builder
        .CreateCall(module.getOrInsertFunction(name, builder.getVoidTy(), arguments->getType()...),
                    {arguments...})
        ->setDoesNotThrow();
  };
  if (!piece.text.empty())
    callRuntime("sheer_write", null, builder.CreateGlobalString(piece.text, "text"),
                builder.getInt64(piece.text.size()));
  if (!piece.value)
    return;
  llvm::Constant* spec = null;
  if (piece.spec.width != 0 || piece.spec.showsPlus != 0 || piece.spec.style != 0) {
    auto fields = std::bit_cast<std::array<int32_t, sizeof piece.spec / 4>>(piece.spec);
    llvm::Constant* data = llvm::ConstantDataArray::get(module.getContext(), fields);
    spec = new llvm::GlobalVariable(module, data->getType(), /*isConstant=*/true,
                                    llvm::GlobalValue::PrivateLinkage, data, "spec");
  }
  callRuntime("sheer_write_integer", null, piece.value, builder.getInt32(piece.isSigned ? 1 : 0),
              spec);
}

} // namespace

PreservedAnalyses CompilePrintf::run(llvm::Function& function,
                                     FunctionAnalysisManager& /*analyses*/) {
  bool hasChanged = false;
  for (llvm::Instruction& instruction : llvm::make_early_inc_range(llvm::instructions(function))) {
    auto* call = llvm::dyn_cast<llvm::CallInst>(&instruction);
    std::vector<Piece> pieces = call ? piecesOf(*call) : std::vector<Piece>();
    if (pieces.empty())
      continue;
    llvm::IRBuilder<> builder(call);
    for (const Piece& piece : pieces)
      write(builder, piece);
    call->eraseFromParent();
    hasChanged = true;
  }
  return preservedUnless(hasChanged);
}

} // namespace sheer::passes
