// One run of the front end over a file and its imports, and all that it learnt about names.
#pragma once

#include "frontend/ownership/ownership.h"

#include <set>

namespace sheer::editor {

/// The files that are open in the editor, by path.
using OpenFiles = std::map<std::string, SourceFile, std::less<>>;

class Analysis : private Reader {
public:
  Analysis(SourceFile file, const OpenFiles& openFiles, LibraryLookup library);

  /// Errors; or if there are none, warnings.
  const std::vector<Diagnostic>& diagnostics() const { return shown_; }
  /// Nothing if there are errors.
  const std::optional<ownership::CheckedProgram>& program() const { return program_; }
  llvm::ArrayRef<Mention> mentions() const { return mentions_; }
  /// The name in the file itself that touches `offset`, or null.
  const Mention* mentionAt(uint32_t offset) const;
  /// What may stand where the source has `Reader::cursor`.
  const std::set<std::string>& choices() const { return choices_; }

private:
  void onMention(const Mention& mention) override;
  void onChoices(llvm::ArrayRef<llvm::StringRef> names) override;
  std::optional<llvm::StringRef> unsavedText(llvm::StringRef path) override;

  const std::string path_;
  const OpenFiles& openFiles_;
  Diagnostics diagnostics_;
  Checker checker_;
  std::optional<ownership::CheckedProgram> program_;
  std::vector<Diagnostic> shown_;
  std::vector<Mention> mentions_;
  std::set<std::string> choices_;
};

} // namespace sheer::editor
