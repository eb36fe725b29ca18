#include "editor/analysis.h"

namespace sheer::editor {

Analysis::Analysis(SourceFile file, const OpenFiles& openFiles, LibraryLookup library)
    : path_(file.name()), openFiles_(openFiles), checker_(diagnostics_, std::move(library)) {
  checker_.reader = this;
  program_ =
      ownership::Analyser(checker_).analyse(checker_.check(std::move(file), Checker::Purpose::Run));
  shown_ = (program_ ? checker_.warnings : diagnostics_).sorted();
  checker_.skimUnusedGenerics();
}

const Mention* Analysis::mentionAt(uint32_t offset) const {
  const Mention* found = llvm::find_if(mentions(), [&](const Mention& mention) {
    return mention.name.begin <= offset && offset <= mention.name.end &&
           mention.name.file->name() == path_;
  });
  return found == mentions().end() ? nullptr : found;
}

void Analysis::onMention(const Mention& mention) {
  if (!mention.name.file->isLibrary())
    mentions_.push_back(mention);
}

void Analysis::onChoices(llvm::ArrayRef<llvm::StringRef> names) {
  for (llvm::StringRef name : names)
    choices_.emplace(name);
}

std::optional<llvm::StringRef> Analysis::unsavedText(llvm::StringRef path) {
  auto open = openFiles_.find(path);
  return open == openFiles_.end() ? std::nullopt : std::optional(open->second.text());
}

} // namespace sheer::editor
