// `print` and format strings. What goes to standard output is one call of `printf`, broken only
// where a value needs more than printf can do: floats, strings (which may hold a NUL) and
// composites.

#include "codegen/lower/function_lowering.h"
#include "codegen/lower/writing.h"

namespace sheer::lower {

using typed::Format;

namespace {

/// The printf conversion that prints `piece` exactly as Sheer specifies, if there is one.
std::optional<std::string> conversionFor(const Format::Piece& piece) {
  const Type* type = piece.value->type;
  const ast::FormatSpec& spec = piece.spec;
  if (type->is(TypeKind::Bool) && spec == ast::FormatSpec())
    return "%s";
  bool isPlainPadding =
      spec.fill == 0 && spec.align != '^' && (spec.align == 0 || !spec.padsWithZeros);
  // printf shows a sign only in signed decimal.
  bool isSignRight = type->isSigned ? spec.style == 0 : !spec.showsPlus && spec.style != 'b';
  if (!type->isInteger() || !isPlainPadding || !isSignRight)
    return std::nullopt;
  return std::string("%") + (spec.align == '<' ? "-" : "") + (spec.showsPlus ? "+" : "") +
         (spec.padsWithZeros ? "0" : "") + (spec.width != 0 ? std::to_string(spec.width) : "") +
         "l" + (spec.style != 0 ? spec.style : printfCode(type).back());
}

/// Gathers text and values for one call of printf.
class PrintfCall {
public:
  explicit PrintfCall(Emitter& emitter) : emitter_(emitter) {}

  void addText(llvm::StringRef text) {
    for (char character : text)
      format_.append(character == '%' ? 2 : 1, character);
  }

  void addValue(llvm::StringRef conversion, const Type* type, Value* value) {
    ConstantData& data = emitter_.unit.data;
    format_ += conversion;
    values_.push_back(type->isInteger()
                          ? widen(emitter_, type, value)
                          : emitter_.CreateSelect(value, data.cString("true", "true"),
                                                  data.cString("false", "false"), "word"));
  }

  void flush() {
    if (format_.empty())
      return;
    auto* type =
        llvm::FunctionType::get(emitter_.layout.i32, emitter_.layout.ptr, /*isVarArg=*/true);
    values_.insert(values_.begin(),
                   emitter_.unit.data.cString(std::exchange(format_, ""), "format"));
    emitter_.CreateCall(type, emitter_.unit.symbols.external("printf", type),
                        std::exchange(values_, {}), "printed");
  }

private:
  Emitter& emitter_;
  std::string format_;
  std::vector<Value*> values_;
};

} // namespace

void FunctionLowering::print(const Format& format, Values operands) {
  Writer output(*this, llvm::ConstantPointerNull::get(layout.ptr), format.str);
  PrintfCall call(*this);
  for (auto [piece, value] : llvm::zip_equal(format.pieces, operands)) {
    if (llvm::is_contained(piece.text, '\0')) {
      call.flush();
      output.text(piece.text);
    } else {
      call.addText(piece.text);
    }
    if (!value)
      continue;
    if (std::optional<std::string> conversion = conversionFor(piece)) {
      call.addValue(*conversion, piece.value->type, value);
    } else {
      call.flush();
      output.value(piece.value->type, value, piece.isQuoted, piece.spec);
    }
  }
  call.flush();
}

/// Nothing is written until all values are known.
std::vector<Value*> FunctionLowering::evaluatePieces(const Format& format) {
  std::vector<Value*> operands;
  for (const Format::Piece& piece : format.pieces)
    operands.push_back(piece.value ? operand(*piece.value) : nullptr);
  return operands;
}

void FunctionLowering::append(const Format& format, Values operands, Value* string) {
  Writer writer(*this, string, format.str);
  for (auto [piece, value] : llvm::zip_equal(format.pieces, operands)) {
    writer.text(piece.text);
    if (value)
      writer.value(piece.value->type, value, piece.isQuoted, piece.spec);
  }
}

Value* FunctionLowering::lower(const Format& format, Target target) {
  std::vector<Value*> operands = evaluatePieces(format);
  if (format.sink == Format::Sink::Output) {
    print(format, operands);
    return nullptr;
  }

  bool isError = format.sink == Format::Sink::Error;
  Value* string = isError ? temporary(format.str, "message") : target.destination;
  clear(format.str, string);
  append(format, operands, string);
  if (isError) {
    callRuntime("sheer_write_error", nullptr, string);
    dropLater(format.str, string);
  }
  return nullptr;
}

} // namespace sheer::lower
