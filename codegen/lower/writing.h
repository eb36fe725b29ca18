// The text of a value of any type.
#pragma once

#include "codegen/lower/emitter.h"

namespace sheer::lower {

/// Writes to a sink: the address of a string to append to, or null for standard output.
class Writer {
public:
  Writer(Emitter& emitter, Value* sink, const Type* str)
      : emitter_(emitter), sink_(sink), str_(str) {}

  void text(llvm::StringRef text);
  void value(const Type* type, Value* operand, bool isQuoted, const ast::FormatSpec& spec = {});

private:
  void pointer(Value* address);
  void number(const Type* type, Value* operand, const ast::FormatSpec& spec);
  /// Builds the text of a value in a string of its own, and passes that to a runtime function.
  void throughString(const Type* type, Value* operand, llvm::StringRef function, Value* argument);
  void composite(const Type* type, Value* operand, bool isQuoted);
  void quotedAt(const Type* type, Value* address);
  void parts(const Type* type, Value* address, unsigned variant);
  void vector(const Type* type, Value* lanes);
  void array(const Type* type, Value* address);
  void map(const Type* type, Value* address);

  Emitter& emitter_;
  Value* sink_;
  const Type* str_;
};

} // namespace sheer::lower
