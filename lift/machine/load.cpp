// Reads an ELF file into a `Binary`. Nothing in the file is trusted.

#include "lift/machine/addresses.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Object/ELF.h>
#include <llvm/Support/Endian.h>

namespace sheer::lift {
namespace {

using namespace llvm::ELF;
using File = llvm::object::ELF64LEFile;
using Header = File::Elf_Shdr;

// The addresses that we give to the parts of an object file, and to imports. They are far apart, so
// that a pointer well outside an array is not taken for one to a function.
constexpr uint64_t codeStart = 0x0100'0000;
constexpr uint64_t dataStart = 0x1000'0000;
constexpr uint64_t gotStart = 0x7000'0000;
constexpr uint64_t importsStart = 0x7800'0000;
constexpr uint64_t importSpacing = 0x100;

template <typename Value>
Value intact(llvm::Expected<Value> read) {
  if (!read)
    throw Refusal{"it is damaged or cut short: " + llvm::toString(read.takeError())};
  return std::move(*read);
}

void require(bool condition, const char* reason) {
  if (!condition)
    throw Refusal{reason};
}

Section::Kind kindOf(const Header& header, llvm::StringRef name) {
  if ((header.sh_flags & SHF_EXECINSTR) != 0)
    return Section::Kind::Code;
  if ((header.sh_type != SHT_PROGBITS && header.sh_type != SHT_NOBITS) || name == ".interp" ||
      name.starts_with(".eh_frame") || name.starts_with(".got") || name == ".relro_padding")
    return Section::Kind::Table;
  return (header.sh_flags & SHF_WRITE) != 0 ? Section::Kind::Variables : Section::Kind::Constants;
}

File open(llvm::StringRef bytes) {
  require(bytes.starts_with(ElfMagic), "it is not an ELF file");
  require(bytes.size() >= sizeof(File::Elf_Ehdr), "it is cut short");
  File file = intact(File::create(bytes));
  const File::Elf_Ehdr& header = file.getHeader();
  require(header.getFileClass() == ELFCLASS64 && header.getDataEncoding() == ELFDATA2LSB &&
              header.e_machine == EM_X86_64,
          "it is for another processor than x86-64");
  require(llvm::is_contained<unsigned>({ET_REL, ET_EXEC, ET_DYN}, unsigned{header.e_type}),
          "it is neither an executable nor an object file");
  return file;
}

} // namespace

class Loader {
public:
  explicit Loader(Binary& binary)
      : binary_(binary), file_(open(binary.image_)), headers_(intact(file_.sections())) {}

  void load() {
    unsigned type = file_.getHeader().e_type;
    binary_.kind = type == ET_REL    ? Binary::Kind::Object
                   : type == ET_EXEC ? Binary::Kind::Fixed
                                     : Binary::Kind::PositionIndependent;
    for (const Header& header : headers_)
      addresses_.push_back(addSection(header));
    if (isObject())
      binary_.sections.push_back({".got", Section::Kind::Table, gotStart, importsStart - gotStart});
    std::ranges::sort(binary_.sections, {}, &Section::address);
    const Header* table =
        llvm::find_if(headers_, [](const Header& header) { return header.sh_type == SHT_SYMTAB; });
    require(table != headers_.end(), "it has been stripped of its symbols");
    addSymbols(*table);
    for (const Header& header : headers_) {
      require(header.sh_type != SHT_RELR && header.sh_type != SHT_CREL,
              "its relocations are packed");
      if (header.sh_type == SHT_RELA)
        relocate(header);
    }
    nameStubs();
    if (binary_.kind == Binary::Kind::Fixed)
      findPointersToCode(binary_);
    for (uint64_t target : llvm::make_second_range(binary_.pointers))
      if (!binary_.functionAt(target))
        binary_.labels.insert(target);
  }

private:
  bool isObject() const { return binary_.kind == Binary::Kind::Object; }

  /// Gives its address, or 0 if it is not in memory.
  uint64_t addSection(const Header& header) {
    llvm::StringRef name = intact(file_.getSectionName(header));
    Section section{name, kindOf(header, name), header.sh_addr, header.sh_size};
    if ((header.sh_flags & (SHF_ALLOC | SHF_TLS)) != SHF_ALLOC || name.starts_with(".eh_frame"))
      return 0;
    if (header.sh_type != SHT_NOBITS)
      section.bytes = llvm::toStringRef(intact(file_.getSectionContents(header)));
    if (isObject()) {
      uint64_t& next = section.kind == Section::Kind::Code ? nextCode_ : nextData_;
      section.address = llvm::alignTo(next, std::clamp<uint64_t>(header.sh_addralign, 1, 4096));
      next = section.address + section.size;
    }
    require(section.size < gotStart && section.address < gotStart - section.size &&
                nextCode_ < dataStart,
            "its sections are too large, or lie too high");
    if (section.size > 0)
      binary_.sections.push_back(section);
    return section.address;
  }

  /// 0 for one that is thread-local, or otherwise has no place here.
  uint64_t addressOf(const File::Elf_Sym& symbol) const {
    if (symbol.getType() == STT_TLS || symbol.st_shndx >= addresses_.size() ||
        addresses_[symbol.st_shndx] == 0)
      return 0;
    return symbol.st_value + (isObject() ? addresses_[symbol.st_shndx] : 0);
  }

  void addSymbols(const Header& table) {
    llvm::StringRef names = intact(file_.getStringTableForSymtab(table));
    for (const File::Elf_Sym& symbol : intact(file_.symbols(&table))) {
      bool isFunction = symbol.getType() == STT_FUNC;
      uint64_t address = addressOf(symbol);
      const Section* section = binary_.sectionAt(address);
      if (!section || symbol.st_size == 0 || (!isFunction && symbol.getType() != STT_OBJECT) ||
          isFunction != (section->kind == Section::Kind::Code))
        continue;
      Symbol made{intact(symbol.getName(names)),
                  isFunction ? Symbol::Kind::Function : Symbol::Kind::Variable, address,
                  symbol.st_size, symbol.getBinding() != STB_LOCAL};
      // Of two names for one thing, the more public one stays.
      if (auto [known, isNew] = binary_.symbols.try_emplace(address, made);
          !isNew && (made.name == "main" || (made.isGlobal && !known->second.isGlobal)))
        known->second = made;
      else if (isNew && made.name.consume_back(".cold"))
        binary_.coldParts[made.name].push_back(&known->second);
    }
  }

  uint64_t import(llvm::StringRef name, const File::Elf_Sym& symbol) {
    auto [known, isNew] =
        imports_.try_emplace(name, importsStart + imports_.size() * importSpacing);
    if (isNew)
      binary_.symbols[known->second] = {name,
                                        Symbol::Kind::Import,
                                        known->second,
                                        symbol.getType() == STT_FUNC ? 0 : importSpacing,
                                        /*isGlobal=*/true,
                                        symbol.getBinding() == STB_WEAK};
    return known->second;
  }

  void relocate(const Header& relocations) {
    // An executable may have kept those that the linker has applied already.
    if (isObject()
            ? relocations.sh_info >= addresses_.size() || addresses_[relocations.sh_info] == 0
            : (relocations.sh_flags & SHF_ALLOC) == 0)
      return;
    const Header& table = *intact(file_.getSection(relocations.sh_link));
    for (const File::Elf_Rela& entry : intact(file_.relas(relocations))) {
      const File::Elf_Sym* symbol = intact(file_.getRelocationSymbol(entry, &table));
      llvm::StringRef name =
          symbol ? intact(symbol->getName(intact(file_.getStringTableForSymtab(table)))) : "";
      uint64_t target = !symbol                 ? 0
                        : symbol->isUndefined() ? import(name, *symbol)
                                                : addressOf(*symbol);
      uint64_t place = entry.r_offset + (isObject() ? addresses_[relocations.sh_info] : 0);
      require(!symbol || !symbol->isCommon(), "it was compiled with `-fcommon`");
      if (entry.getType(false) == R_X86_64_COPY && symbol)
        binary_.symbols[place] = {name, Symbol::Kind::Import, place, symbol->st_size};
      else
        apply(entry.getType(false), place, target, entry.r_addend);
    }
  }

  void apply(uint32_t type, uint64_t place, uint64_t target, uint64_t addend) {
    const Section* section = binary_.sectionAt(place);
    switch (type) {
    case R_X86_64_64:
      if (section && section->kind == Section::Kind::Code)
        return patchAbsolute(place, target + addend);
      [[fallthrough]];
    case R_X86_64_RELATIVE:
    case R_X86_64_GLOB_DAT:
    case R_X86_64_JUMP_SLOT: binary_.pointers[place] = target + addend; return;
    case R_X86_64_32:
    case R_X86_64_32S: return patchAbsolute(place, target + addend);
    case R_X86_64_GOTPCREL:
    case R_X86_64_GOTPCRELX:
    case R_X86_64_REX_GOTPCRELX: return patch(place, slotFor(target) + addend - place);
    case R_X86_64_PC32:
    case R_X86_64_PLT32: return patch(place, target + addend - place);
    case R_X86_64_NONE:
    // These are for thread-local variables. The instructions that use them are refused.
    case R_X86_64_TPOFF32:
    case R_X86_64_TPOFF64:
    case R_X86_64_GOTTPOFF: return;
    default:
      throw Refusal{"it has a relocation of the kind " + file_.getRelocationTypeName(type).str()};
    }
  }

  uint64_t slotFor(uint64_t target) {
    uint64_t slot = slots_.try_emplace(target, gotStart + 8 * slots_.size()).first->second;
    binary_.pointers[slot] = target;
    return slot;
  }

  void patchAbsolute(uint64_t place, uint64_t value) {
    binary_.absoluteFields.insert(place);
    patch(place, value);
  }

  void patch(uint64_t place, uint64_t value) {
    llvm::StringRef bytes = binary_.bytesAt(place);
    require(bytes.size() >= 4, "it is damaged: a relocation lies outside its section");
    llvm::support::endian::write32le(const_cast<char*>(bytes.data()), value);
  }

  /// A stub in the procedure linkage table is `jmp [rip + slot]`, perhaps after an `endbr64`.
  void nameStubs() {
    for (const Section& section : binary_.sections) {
      for (uint64_t offset = 0; section.name.starts_with(".plt") && offset < section.bytes.size();
           offset += 8) {
        llvm::StringRef stub = section.bytes.substr(offset);
        stub.consume_front("\xF3\x0F\x1E\xFA");
        stub.consume_front("\xF2");
        if (!stub.consume_front("\xFF\x25") || stub.size() < 4)
          continue;
        uint64_t next = section.address + (stub.data() + 4 - section.bytes.data());
        auto distance = static_cast<int32_t>(llvm::support::endian::read32le(stub.data()));
        if (const Symbol* target = binary_.linkedThrough(next + distance))
          binary_.symbols[section.address + offset] = {
              target->name,      Symbol::Kind::Import, section.address + offset, 0,
              /*isGlobal=*/true, target->mayBeMissing};
      }
    }
  }

  Binary& binary_;
  File file_;
  llvm::ArrayRef<Header> headers_;
  /// Of each section, by its number.
  std::vector<uint64_t> addresses_;
  std::map<llvm::StringRef, uint64_t> imports_;
  std::map<uint64_t, uint64_t> slots_;
  uint64_t nextCode_ = codeStart;
  uint64_t nextData_ = dataStart;
};

llvm::Expected<std::unique_ptr<Binary>> Binary::load(llvm::StringRef file) try {
  auto binary = std::make_unique<Binary>();
  binary->image_ = file;
  Loader(*binary).load();
  return binary;
} catch (const Refusal& refusal) {
  return llvm::createStringError(refusal.reason);
}

} // namespace sheer::lift
