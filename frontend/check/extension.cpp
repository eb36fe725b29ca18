// A module that grows, one input of the REPL at a time.

#include "frontend/check/checker.h"
#include "frontend/source/read_file.h"

namespace sheer {

Module& Checker::startSession() {
  isInSession_ = true;
  journal.startRecording();
  return modules_.emplace_back("", &files_.emplace_back("<input>", ""));
}

Program Checker::extend(Module& module, const Extension& extension) {
  isOverLimit_ = hasSyntaxErrors_ = false;
  genericInstances_ = expansions_ = 0;
  add(module, extension);
  if (!hasSyntaxErrors_)
    checkRequests();
  requests_.clear();
  requestsDone_ = 0;
  return std::exchange(program_, {});
}

bool Checker::forgetModulesIfEdited() {
  std::vector<std::string> paths;
  bool isEdited = false;
  for (const auto& [path, module] : modulesByPath_) {
    if (module->isLibrary())
      continue;
    paths.emplace_back(path);
    std::optional<SourceFile> now = llvm::expectedToOptional(readSourceFile(path));
    isEdited |= !now || now->text() != module->file->text();
  }
  if (!isEdited)
    return false;
  for (const std::string& path : paths) {
    journal.remember(modulesByPath_, path);
    modulesByPath_.erase(path);
  }
  return true;
}

} // namespace sheer
