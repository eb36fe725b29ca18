// An x86-64 ELF file as the loader would leave it in memory: all that is in it has an address, and
// every relocation is resolved. So later stages treat executables and object files alike.
#pragma once

#include <llvm/ADT/StringMap.h>
#include <llvm/Support/Error.h>

#include <map>
#include <set>
#include <vector>

namespace sheer::lift {

struct Section {
  /// `Table` is for the loader: relocations, symbols and the like.
  enum class Kind : uint8_t { Code, Constants, Variables, Table };

  llvm::StringRef name;
  Kind kind;
  uint64_t address;
  uint64_t size;
  /// Empty if it is all zeros.
  llvm::StringRef bytes;

  bool isData() const { return kind == Kind::Constants || kind == Kind::Variables; }
  bool contains(uint64_t other) const { return other - address < size; }
};

struct Symbol {
  /// An `Import` is in a library. It has the address of its stub or its copy, or a made-up one.
  enum class Kind : uint8_t { Function, Variable, Import };

  llvm::StringRef name;
  Kind kind;
  uint64_t address;
  uint64_t size;
  bool isGlobal = false;
  /// For a weak import.
  bool mayBeMissing = false;

  bool contains(uint64_t other) const { return other - address < std::max<uint64_t>(size, 1); }
};

class Binary {
public:
  enum class Kind : uint8_t { Object, Fixed, PositionIndependent };

  /// Fails if the file is damaged, stripped, or of another kind.
  static llvm::Expected<std::unique_ptr<Binary>> load(llvm::StringRef file);

  // These give null if there is none.
  const Section* sectionAt(uint64_t address) const;
  const Symbol* symbolAround(uint64_t address) const;
  const Symbol* functionAt(uint64_t address) const;
  const Symbol* find(llvm::StringRef name) const;
  /// What the pointer at `slot` leads to, if that is an entry of the global offset table.
  const Symbol* linkedThrough(uint64_t slot) const;

  /// From `address` to the end of its section.
  llvm::StringRef bytesAt(uint64_t address) const;
  /// The constant C string that starts there, if it looks like text.
  std::optional<llvm::StringRef> stringAt(uint64_t address) const;

  Kind kind = Kind::Object;
  std::vector<Section> sections;
  std::map<uint64_t, Symbol> symbols;
  /// The parts that gcc has moved out of a function, by the name of that.
  llvm::StringMap<std::vector<const Symbol*>> coldParts;
  /// Where the data holds an address, and which.
  std::map<uint64_t, uint64_t> pointers;
  /// What those lead to, but for functions. In code, each is a case or a label as a value.
  std::set<uint64_t> labels;
  /// In an object: the places in code that hold an absolute address.
  std::set<uint64_t> absoluteFields;

private:
  friend class Loader;
  /// A copy of the file, with relocations applied.
  std::string image_;
};

/// Why a file, or an instruction in it, is not lifted. The stages throw it; lift.h catches it.
struct Refusal {
  std::string reason;
};

} // namespace sheer::lift
