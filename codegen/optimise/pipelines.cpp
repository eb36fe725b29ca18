// LLVM's own pipeline simplifies each function in full, inlines it, and simplifies it again as a
// part of its caller. These only tidy functions while they inline them, and do the costly work
// once, on what is left. The names with a file in `passes/` are Sheer's.

#include "codegen/optimise/pipelines.h"

#include <llvm/ADT/StringExtras.h>

namespace sheer {
namespace {

std::string list(std::initializer_list<std::string> passes) {
  return llvm::join(passes, ",");
}

std::string onFunctions(std::initializer_list<std::string> passes) {
  return "function<eager-inv>(" + list(passes) + ")";
}

constexpr const char* combine = "instcombine<no-verify-fixpoint>";

std::string prepare() {
  return list({"specialise-lambdas", "skip-one-off-code",
               onFunctions({"compile-printf", "sroa", "widen-bools"}), "describe-runtime",
               "inferattrs", "always-inline", "globalopt"});
}

/// Callees come before their callers.
std::string inlineCalls() {
  std::string tidy = onFunctions({"sroa", "early-cse<memssa>", "simplifycfg", combine,
                                  "loop-tail-recursion", "limit-inlining"});
  return list({"ipsccp", "cgscc(inline,function-attrs,argpromotion," + tidy + ")", "deadargelim",
               "globalopt", "globaldce", "require<globals-aa>"});
}

std::string simplify() {
  return list(
      {"invalidate<aa>", "unroll-recursion", "merge-pure-calls", "sroa", "jump-threading",
       "correlated-propagation", "simplifycfg", "constraint-elimination",
       "loop-mssa(licm<no-allowspeculation>,loop-rotate,licm,simple-loop-unswitch<trivial>)",
       "loop(loop-unroll-full)", "sroa", "gvn", combine, "inline-base-case", "simplifycfg"});
}

std::string removeChecks() {
  return list({"loop-mssa(licm)", "hoist-checks", "simplifycfg", combine, "defer-overflow",
               "speculate-sums", "sroa", "simplifycfg", "loop-mssa(licm)",
               "loop(loop-idiom,indvars,loop-deletion)"});
}

std::string polish() {
  return list({"loop-unroll<O3;no-partial;no-runtime;no-peeling>", "sroa", "gvn", combine,
               "loop-mssa(licm)", "jump-threading", "correlated-propagation", "adce", "memcpyopt",
               "dse", "simplifycfg<hoist-common-insts;sink-common-insts>", combine});
}

std::string vectorise() {
  return list({"loop(loop-rotate)", "test-distances", "loop-vectorize", "loop-load-elim",
               "slp-vectorizer", "vector-combine", combine, "loop-mssa(licm)",
               "keep-plain-stores"});
}

std::string finish() {
  return list(
      {"div-rem-pairs", "simplifycfg<switch-range-to-icmp;switch-to-lookup;no-keep-loops>"});
}

} // namespace

std::string sheerPipeline(unsigned level) {
  std::string work =
      level == 1   ? onFunctions({simplify(), finish()})
      : level == 2 ? onFunctions({simplify(), removeChecks(), vectorise(), finish()})
                   : onFunctions({simplify(), removeChecks(), polish(), vectorise(), finish()});
  return list({prepare(), inlineCalls(), work, "inline-runtime", "globaldce"});
}

} // namespace sheer
