// The page of `sheer explore`: all views of a program, as data for the script in page/.
#pragma once

#include "inspect/passes_view.h"

#include <llvm/Support/JSON.h>

namespace sheer::inspect {

class Explorer {
public:
  /// Every subject that is added lists the same functions as `first`, in the same order.
  Explorer(const SourceFile& input, const Subject& first, llvm::StringRef level, bool isSheer);

  /// `rows` are those of the function at `position`.
  void addPane(llvm::StringRef key, llvm::StringRef title, llvm::StringRef language,
               llvm::function_ref<Rows(size_t position)> rows);
  /// Takes the rows of each function out of one listing of the subject.
  void addPane(llvm::StringRef key, llvm::StringRef title, llvm::StringRef language,
               const Subject& subject, Rows listing);
  void addGraphs(const Subject& subject);
  void addPasses(const Subject& subject, llvm::ArrayRef<PassChange> changes);
  /// `recording` is what a program printed that was traced with `isRecorded`.
  void addTrace(llvm::StringRef recording);

  std::string page();

private:
  llvm::json::Value toJson(const Rows& rows) const;

  std::string sourceName_;
  llvm::json::Object data_;
  llvm::json::Array panes_;
  std::vector<llvm::json::Object> functions_;
};

} // namespace sheer::inspect
