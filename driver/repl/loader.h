// Compiles each input, with whatever it needs that has no code yet, into shared memory.
//
// Most inputs run for microseconds, so optimising them would only make them slower. An input is
// optimised if its new code has a loop, recursion or a function value. Small functions that have
// code already are then lowered again beside it, so that they can be inlined as in a whole program.
#pragma once

#include "codegen/jit/jit.h"
#include "driver/backend.h"
#include "driver/repl/shared_memory.h"
#include "frontend/session/session.h"
#include "inspect/trace.h"

namespace sheer::repl {

class Loader {
public:
  /// Gives the result of `main`, or 0.
  using Entry = int64_t (*)();

  Loader(SharedMemory& memory, Session& session);

  /// Gives null if there is nothing to run. The session's journal takes all of this back.
  llvm::Expected<Entry> load(const Session::Step& step, const driver::CodeOptions& options,
                             bool isTimed);
  /// The same with tracing, for which all that it calls is compiled anew.
  llvm::Expected<Entry> loadTraced(const Session::Step& step, driver::CodeOptions options,
                                   inspect::TraceOptions tracing);
  /// Has each function compiled anew when it is next needed.
  void forgetCode() { generation_ = ++generations_; }

private:
  struct Code {
    std::string symbol;
    bool isOptimised;
    unsigned generation;
  };

  const Code* usableCode(const typed::Function* function, bool isOptimised) const;
  llvm::Error lower(driver::Backend& backend, const Session::Step& step, bool isOptimised);
  llvm::Expected<Entry> link(driver::Backend& backend, const Session::Step& step, bool isOptimised);
  std::vector<const typed::Function*> shareFunctions(driver::Backend& backend, bool isOptimised);
  llvm::Error shareVariables(driver::Backend& backend);
  llvm::Error addSites(llvm::ArrayRef<Span> sites);
  void updateLambdas(const Session::Step& step, llvm::ArrayRef<const typed::Function*> compiled);
  std::string uniqueSymbol(llvm::StringRef name) {
    return (name + "$" + llvm::Twine(++symbolCount_)).str();
  }

  SharedMemory& memory_;
  Journal& journal_;
  Diagnostics& diagnostics_;
  Jit jit_;
  unsigned symbolCount_ = 0;
  /// Only code of the present generation is used again.
  unsigned generation_ = 0;
  unsigned generations_ = 0;
  std::map<const typed::Function*, Code> code_;
  std::map<const typed::Variable*, std::string> variables_;
  /// Each address that the code of a lambda has had; a function value may hold any of them.
  std::map<const typed::Function*, std::vector<char*>> lambdaAddresses_;
  llvm::DenseMap<const SourceFile*, int32_t> fileNames_;
};

} // namespace sheer::repl
