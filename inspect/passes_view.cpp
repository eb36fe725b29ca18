#include "inspect/passes_view.h"

#include "codegen/import/demangle.h"
#include "inspect/explain/explain.h"
#include "inspect/ir_view.h"
#include "inspect/terminal.h"
#include "inspect/tidy.h"

#include <llvm/Analysis/LazyCallGraph.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/DebugInfo.h>
#include <llvm/Support/FormatVariadic.h>

namespace sheer::inspect {
namespace {

using Colour = llvm::raw_ostream::Colors;

/// Compares the functions, after each pass that reports a change, with what they were.
class Watcher {
public:
  explicit Watcher(const Subject& subject) : subject_(subject) {
    llvm::StripDebugInfo(*subject.module);
    for (const std::string& symbol : subject.symbols)
      texts_.try_emplace(symbol);
    compare("", subject.symbols);
    changes.clear();

    // What a pass works on may be gone afterwards, so its functions are noted beforehand.
    callbacks.registerBeforeNonSkippedPassCallback(
        [this](llvm::StringRef /*pass*/, const llvm::Any& unit) {
          running_.push_back(symbolsIn(unit));
        });
    callbacks.registerAfterPassCallback([this](llvm::StringRef pass, const llvm::Any& /*unit*/,
                                               const llvm::PreservedAnalyses& preserved) {
      finish(pass, !preserved.areAllPreserved());
    });
    callbacks.registerAfterPassInvalidatedCallback(
        [this](llvm::StringRef pass, const llvm::PreservedAnalyses& /*preserved*/) {
          finish(pass, true);
        });
  }

  llvm::PassInstrumentationCallbacks callbacks;
  std::vector<PassChange> changes;

private:
  Lines symbolsIn(const llvm::Any& unit) const {
    if (const auto* const* function = llvm::any_cast<const llvm::Function*>(&unit))
      return {(*function)->getName().str()};
    if (const auto* const* loop = llvm::any_cast<const llvm::Loop*>(&unit))
      return {(*loop)->getHeader()->getParent()->getName().str()};
    const auto* const* cycle = llvm::any_cast<const llvm::LazyCallGraph::SCC*>(&unit);
    if (!cycle)
      return subject_.symbols;
    Lines symbols;
    for (const llvm::LazyCallGraph::Node& node : **cycle)
      symbols.emplace_back(node.getName());
    return symbols;
  }

  void finish(llvm::StringRef className, bool hasChanged) {
    // Managers and adaptors only run other passes, which have had their turn.
    bool isContainer = llvm::isSpecialPass(
        className, {"PassManager", "PassAdaptor", "RepeatedPass", "WrapperPass"});
    llvm::StringRef name = callbacks.getPassNameForClassName(className);
    if (hasChanged && !isContainer)
      compare(name.empty() ? className : name, running_.back());
    running_.pop_back();
  }

  void compare(llvm::StringRef pass, const Lines& symbols) {
    for (const std::string& symbol : symbols) {
      if (!texts_.contains(symbol))
        continue;
      Lines now;
      if (llvm::Function* function = subject_.module->getFunction(symbol);
          function && !function->isDeclaration()) {
        nameValues(*function); // here, rather than in each listing, so that the names stay the same
        for (Row& row : listFunction(subject_, *function))
          now.push_back(std::move(row.text));
      }
      Lines& before = texts_[symbol];
      if (now != before)
        changes.push_back({pass.str(), symbol, diff(before, now)});
      before = std::move(now);
    }
  }

  const Subject& subject_;
  llvm::StringMap<Lines> texts_;
  std::vector<Lines> running_;
};

size_t countMarked(const Lines& lines, char mark) {
  return llvm::count_if(lines, [&](const std::string& line) { return line.starts_with(mark); });
}

} // namespace

llvm::Expected<std::vector<PassChange>> watchPasses(const Subject& subject, Optimiser optimise) {
  Watcher watcher(subject);
  if (llvm::Error error = optimise(&watcher.callbacks))
    return error;
  return std::move(watcher.changes);
}

void printPasses(llvm::ArrayRef<PassChange> changes, bool isSummary, llvm::raw_ostream& out) {
  if (changes.empty())
    out << "No pass changed anything.\n";
  for (const auto& [pass, symbol, lines] : changes) {
    std::string function = import::readableName(symbol);
    if (isSummary) {
      printIn(Colour::SAVEDCOLOR, llvm::formatv("{0,-22} ", pass), out, /*isBold=*/true);
      out << llvm::formatv("{0,-16} {1,4} {2,4}  {3}\n", function,
                           "+" + std::to_string(countMarked(lines, '+')),
                           "-" + std::to_string(countMarked(lines, '-')), purposeOfPass(pass));
      continue;
    }
    printIn(Colour::SAVEDCOLOR, llvm::Twine("== ") + pass + " on " + function + "\n", out,
            /*isBold=*/true);
    printIn(Colour::BLUE, purposeOfPass(pass) + "\n", out);
    for (const std::string& line : lines)
      printIn(line.starts_with('+')   ? Colour::GREEN
              : line.starts_with('-') ? Colour::RED
                                      : Colour::RESET,
              llvm::StringRef(line).rtrim() + "\n", out);
    out << '\n';
  }
}

} // namespace sheer::inspect
