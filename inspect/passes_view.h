// What each pass of the optimiser does to the chosen functions.
#pragma once

#include "inspect/diff.h"
#include "inspect/subject.h"

#include <llvm/IR/PassInstrumentation.h>

#include <map>

namespace sheer::inspect {

struct PassChange {
  std::string pass;
  std::string symbol;
  Lines diff;
};

/// Runs the optimiser on the subject, telling these callbacks of each pass.
using Optimiser = llvm::function_ref<llvm::Error(llvm::PassInstrumentationCallbacks*)>;

/// The subject loses its source lines.
llvm::Expected<std::vector<PassChange>> watchPasses(const Subject& subject, Optimiser optimise);

/// With `isSummary`, the size of each diff stands in its place.
void printPasses(llvm::ArrayRef<PassChange> changes, bool isSummary, llvm::raw_ostream& out);

// ---- remarks.cpp

/// One of LLVM's reasons for inlining, vectorising or unrolling, or for not doing so.
struct Remark {
  bool isDone;
  std::string text;

  bool operator==(const Remark&) const = default;
};

/// By file name and line. Those with no place come under their function's name and line 0.
using Remarks = std::map<std::pair<std::string, unsigned>, std::vector<Remark>>;

llvm::Expected<Remarks> collectRemarks(const Subject& subject, Optimiser optimise);
void printRemarks(const Subject& subject, const Remarks& remarks, llvm::raw_ostream& out);

} // namespace sheer::inspect
