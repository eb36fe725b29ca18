// Operators and conversions on constants, with exactly the results that they have at run time.
#pragma once

#include "frontend/check/tree.h"

namespace sheer {

/// Empty where the operation would trap.
using Folded = std::optional<typed::Constant>;

Folded foldUnary(UnaryOp op, const typed::Constant& operand);
Folded foldBinary(BinaryOp op, const typed::Constant& left, const typed::Constant& right);
Folded foldConversion(const typed::Constant& value, const Type& target, bool isChecked);

const llvm::fltSemantics& semanticsOf(const Type& type);

} // namespace sheer
