// LLVM words its complaints for people who write compilers, and its verifier names no line. These
// report the mistakes that are common in hand-written IR where they are, and with a hint.
#pragma once

#include "codegen/import/parse_ir.h"

namespace sheer::import {

/// For text that LLVM's parser has refused at `offset`, with the words `error`.
void explainParseError(const SourceFile& file, uint32_t offset, llvm::StringRef error,
                       Diagnostics& diagnostics);

/// For a module, with its locations, of which the verifier has said `complaint`.
void explainBrokenModule(const SourceFile& file, const ParsedIr& parsed, llvm::StringRef complaint,
                         Diagnostics& diagnostics);

} // namespace sheer::import
