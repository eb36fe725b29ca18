#include "codegen/native/c_files.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Object/Archive.h>
#include <llvm/Object/ELFObjectFile.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/Process.h>

namespace sheer::native {
namespace {

namespace fs = llvm::sys::fs;
namespace object = llvm::object;

llvm::Expected<CFile> open(const std::string& path) {
  llvm::Expected<object::OwningBinary<object::Binary>> binary = object::createBinary(path);
  if (!binary)
    return llvm::createStringError("cannot link `" + path +
                                   "`: " + llvm::toString(binary.takeError()));
  const auto* elf = llvm::dyn_cast<object::ELFObjectFileBase>(binary->getBinary());
  if (!binary->getBinary()->isArchive() && (!elf || elf->getArch() != llvm::Triple::x86_64))
    return llvm::createStringError("cannot link `" + path + "`: it is not for x86-64 Linux");
  llvm::SmallString<128> absolute(path);
  std::ignore = fs::make_absolute(absolute);
  return CFile{absolute.str().str(), elf && !elf->isRelocatableObject()};
}

std::vector<std::string> foldersToSearch(std::vector<std::string> folders) {
  std::string listed = llvm::sys::Process::GetEnv("LIBRARY_PATH").value_or("");
  for (llvm::StringRef folder : llvm::split(listed, ':'))
    if (!folder.empty())
      folders.emplace_back(folder);
  llvm::append_values(folders, "/usr/local/lib", "/usr/lib/x86_64-linux-gnu",
                      "/lib/x86_64-linux-gnu", "/usr/lib64", "/usr/lib");
  return folders;
}

/// `libz.so` is part of a development package; without that there is still `libz.so.1`.
std::vector<std::string> candidatesIn(const std::string& folder, const std::string& library) {
  std::string stem = folder + "/lib" + library;
  std::vector<std::string> paths{stem + ".so"};
  std::error_code error;
  for (fs::directory_iterator file(folder, error), end; !error && file != end;
       file.increment(error))
    if (llvm::sys::path::filename(file->path()).starts_with("lib" + library + ".so."))
      paths.push_back(file->path());
  std::sort(paths.begin() + 1, paths.end(), [](llvm::StringRef left, llvm::StringRef right) {
    return left.compare_numeric(right) > 0;
  });
  paths.push_back(stem + ".a");
  return paths;
}

llvm::Expected<CFile> findLibrary(const std::string& name, llvm::ArrayRef<std::string> folders) {
  for (const std::string& folder : folders)
    for (const std::string& path : candidatesIn(folder, name))
      if (std::optional<CFile> file = llvm::expectedToOptional(open(path)))
        return *file;
  return llvm::createStringError("there is no `lib" + name + ".so` or `lib" + name +
                                 ".a`; name its folder with `-L`");
}

void addSymbols(const object::Binary& binary, llvm::StringSet<>& names) {
  using object::SymbolRef;
  if (const auto* archive = llvm::dyn_cast<object::Archive>(&binary)) {
    for (const object::Archive::Symbol& symbol : archive->symbols())
      names.insert(symbol.getName());
    return;
  }
  const auto& elf = llvm::cast<object::ELFObjectFileBase>(binary);
  for (const SymbolRef& symbol :
       elf.isRelocatableObject() ? elf.symbols() : elf.getDynamicSymbolIterators()) {
    uint32_t flags = llvm::expectedToOptional(symbol.getFlags()).value_or(0);
    if ((flags & (SymbolRef::SF_Global | SymbolRef::SF_Undefined)) == SymbolRef::SF_Global)
      names.insert(llvm::expectedToOptional(symbol.getName()).value_or(""));
  }
}

} // namespace

bool isCFileName(llvm::StringRef name) {
  name = llvm::sys::path::filename(name);
  return name.ends_with(".o") || name.ends_with(".a") || name.ends_with(".so") ||
         name.contains(".so.");
}

llvm::Expected<CFiles> findCFiles(llvm::ArrayRef<std::string> paths,
                                  llvm::ArrayRef<std::string> libraries,
                                  llvm::ArrayRef<std::string> folders) {
  CFiles files;
  for (const std::string& path : paths)
    if (llvm::Error error = open(path).moveInto(files.emplace_back()))
      return error;
  for (const std::string& name : libraries) {
    // libm is always there, and the others are parts of libc.
    if (llvm::is_contained({"c", "m", "dl", "pthread", "rt", "util"}, name))
      continue;
    if (llvm::Error error =
            findLibrary(name, foldersToSearch(folders)).moveInto(files.emplace_back()))
      return error;
  }
  return files;
}

llvm::StringSet<> symbolsDefinedIn(const CFiles& files) {
  llvm::StringSet<> names;
  for (const CFile& file : files)
    if (auto binary = llvm::expectedToOptional(object::createBinary(file.path)))
      addSymbols(*binary->getBinary(), names);
  return names;
}

} // namespace sheer::native
