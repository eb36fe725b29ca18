// Tables of sentences, and the small pieces of English that join them.
#pragma once

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/StringRef.h>
#include <llvm/Support/FormatVariadic.h>

#include <array>
#include <string>
#include <vector>

namespace sheer::inspect {

using Lines = std::vector<std::string>;

/// A row of a table.
struct Wording {
  /// Several names that share a row have spaces between them.
  llvm::StringRef names;
  /// For an operation, this is a pattern: see `Narrator::sentence`.
  llvm::StringRef text;
  /// Background, which is given only once.
  llvm::StringRef note;
};

/// Null if no row has that name.
const Wording* lookUp(llvm::ArrayRef<Wording> table, llvm::StringRef name);
/// Prefers a row named `place/name`, for a word whose meaning depends on where it stands.
const Wording* lookUpIn(llvm::ArrayRef<Wording> table, llvm::StringRef place, llvm::StringRef name);

/// "1 byte", "2 bytes".
std::string counted(uint64_t count, llvm::StringRef noun);
/// "a, b and c". Past `most` items, the rest are only counted.
std::string listed(llvm::ArrayRef<std::string> items, llvm::StringRef conjunction = "and",
                   size_t most = 5);
constexpr size_t longestName = 48;
/// Cuts what would crowd out the rest of a line.
std::string shortened(llvm::StringRef text, size_t most = longestName);
/// With quotes and escapes, as in C.
std::string inQuotes(llvm::StringRef text);
/// Escapes line breaks and other unprintable bytes, as LLVM does.
std::string printable(llvm::StringRef text);
/// "`term`: meaning."
std::string definition(llvm::StringRef term, llvm::StringRef meaning);

} // namespace sheer::inspect
