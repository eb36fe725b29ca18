// IR as rows, each tied to its instruction and its line of source.
#pragma once

#include "inspect/subject.h"

namespace sheer::inspect {

struct IrOptions {
  enum class Detail : uint8_t {
    /// Only the chosen functions and what they use, with no numbered values, attributes or
    /// metadata.
    Tidy,
    /// The same, but with the target.
    WithTarget,
    /// With attributes and numbered values too, for explaining IR as its author knows it.
    AsWritten,
    /// The whole module.
    Raw,
  };
  Detail detail = Detail::Tidy;
  bool explains = false;
};

/// The rows are valid IR. The module is left as it is.
Rows listIr(const Subject& subject, IrOptions options = {});

/// Just the definition of one function.
Rows listFunction(const Subject& subject, const llvm::Function& function, bool explains = false);

/// The definitions, each explained as if it were the first to be read.
Rows listEachFunction(const Subject& subject);

} // namespace sheer::inspect
