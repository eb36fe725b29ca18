// What an editor needs from the checker: where each name is declared, and what could stand in the
// place of one that is not.
#pragma once

#include "frontend/check/declarations.h"

namespace sheer {

/// A name in the source, and what it means there.
struct Mention {
  Span name;
  /// The name in its declaration. For a module, the start of its file.
  Span declaration;
  /// Of a variable or a field.
  const Type* type = nullptr;
  const FunctionDecl* function = nullptr;
};

class Reader {
public:
  /// A name that an editor puts into the source, to learn what may be typed there.
  static constexpr llvm::StringRef cursor = "__cursor__";

  virtual ~Reader() = default;

  /// A name in a generic function is mentioned once for each instance.
  virtual void onMention(const Mention& mention) = 0;
  /// Any of `names` could stand where `cursor` does.
  virtual void onChoices(llvm::ArrayRef<llvm::StringRef> names) = 0;
  /// The text that the file at `path` has in the editor, if it is open there.
  virtual std::optional<llvm::StringRef> unsavedText(llvm::StringRef path) = 0;
};

} // namespace sheer
