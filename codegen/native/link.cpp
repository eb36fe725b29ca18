#include "codegen/native/link.h"

#include "codegen/native/memory_file.h"
#include "stdlib/embedded.h"

#include <lld/Common/Driver.h>
#include <llvm/ADT/STLExtras.h>
#include <llvm/Object/ArchiveWriter.h>
#include <llvm/Object/ObjectFile.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/raw_ostream.h>

#include <dlfcn.h>
#include <gnu/lib-names.h>
#include <link.h>

LLD_HAS_DRIVER(elf)

/// Stands in for the parts of LLVM that lld names and we leave out; see cmake/Dependencies.cmake.
extern "C" void sheer_do_nothing() {}

namespace sheer::native {
namespace {

/// The file of a library that this process has loaded. `libc.so`, which a C compiler would link
/// against, is part of a development package.
const char* pathOfLoaded(const char* library) {
  const link_map* loaded = nullptr;
  dlinfo(dlopen(library, RTLD_LAZY), RTLD_DI_LINKMAP, static_cast<void*>(&loaded));
  return loaded->l_name;
}

/// Reading the symbols of a library is much of lld's work, so one is left out if it can be.
bool needs(llvm::StringRef object, const char* library) {
  void* libc = dlopen(LIBC_SO, RTLD_LAZY);
  auto file = llvm::cantFail(llvm::object::ObjectFile::createObjectFile({object, "program"}));
  return llvm::any_of(file->symbols(), [&](const llvm::object::SymbolRef& symbol) {
    std::string name = llvm::cantFail(symbol.getName()).str();
    if ((llvm::cantFail(symbol.getFlags()) & llvm::object::SymbolRef::SF_Undefined) == 0 ||
        name.starts_with("sheer") || llvm::StringRef(name).contains('.') ||
        dlsym(libc, name.c_str()))
      return false;
    void* loaded = dlopen(library, RTLD_LAZY);
    return loaded && dlsym(loaded, name.c_str());
  });
}

/// One file for all, since a process may have only so many open.
std::string archiveOf(llvm::ArrayRef<std::string> objects) {
  std::vector<llvm::NewArchiveMember> members;
  for (const std::string& object : objects)
    members.emplace_back(llvm::MemoryBufferRef(object, "part.o"));
  return llvm::cantFail(llvm::writeArchiveToBuffer(members, llvm::SymtabWritingMode::NoSymtab,
                                                   llvm::object::Archive::K_GNU,
                                                   /*Deterministic=*/true, /*Thin=*/false))
      ->getBuffer()
      .str();
}

using Arguments = std::vector<std::string>;

void addCFiles(Arguments& arguments, const CFiles& cFiles) {
  for (const CFile& file : cFiles) {
    arguments.push_back(file.path);
    // The result then finds the library where we did.
    if (file.isShared)
      llvm::append_values(arguments, "-rpath", llvm::sys::path::parent_path(file.path).str());
  }
}

/// Links the files in `arguments`, of which `objects` are ours, with `cFiles` and libc.
llvm::Expected<std::string> link(Arguments arguments, llvm::ArrayRef<std::string> objects,
                                 const CFiles& cFiles) {
  addCFiles(arguments, cFiles);
  MemoryFile atExit(embedded::file("atexit.o"));
  llvm::append_values(arguments, "--no-whole-archive", "--start-lib", atExit.path(), "--end-lib",
                      "--as-needed");
  // libgcc has what the processor lacks, such as the division of 128-bit integers.
  for (const char* library : {LIBM_SO, LIBGCC_S_SO})
    if (cFiles.empty()
            ? llvm::any_of(objects, [&](llvm::StringRef object) { return needs(object, library); })
            : dlopen(library, RTLD_LAZY) != nullptr)
      arguments.emplace_back(pathOfLoaded(library));
  arguments.emplace_back(pathOfLoaded(LIBC_SO));

  // With threads of its own, lld would leave them running.
  std::vector<const char*> words{"ld.lld",         "--threads=1", "--gc-sections",
                                 "--eh-frame-hdr", "-o",          "-"};
  for (const std::string& argument : arguments)
    words.push_back(argument.c_str());
  std::string messages;
  llvm::raw_string_ostream errors(messages);
  int status = 0;
  std::string linked = MemoryFile().capture(
      [&] { status = lld::lldMain(words, errors, errors, {{lld::Gnu, &lld::elf::link}}).retCode; });
  if (status != 0 || linked.empty())
    return llvm::createStringError("linking failed:\n" + llvm::StringRef(messages).trim());
  return linked;
}

} // namespace

llvm::Expected<std::string> linkExecutable(llvm::ArrayRef<std::string> objects,
                                           const CFiles& cFiles, llvm::StringRef main) {
  MemoryFile start(embedded::file("start.o"));
  MemoryFile program(objects.size() == 1 ? objects.front() : archiveOf(objects));
  MemoryFile runtime(embedded::file("runtime.o"));
  return link({"-pie", std::string("--dynamic-linker=/lib64/") + LD_SO,
               "--defsym=program.main=" + main.str(), start.path(), "--whole-archive",
               program.path(), "--no-whole-archive", runtime.path()},
              objects, cFiles);
}

llvm::Expected<std::string> linkSharedLibrary(llvm::StringRef object, const CFiles& cFiles) {
  MemoryFile library(object);
  MemoryFile streams(embedded::file("streams.o"));
  return link({"-shared", "-Bsymbolic", library.path(), streams.path()}, object.str(), cFiles);
}

llvm::Error loadIntoProcess(const CFiles& cFiles) {
  if (cFiles.empty())
    return llvm::Error::success();
  MemoryFile streams(embedded::file("streams.o"));
  // Nothing says yet which members of an archive will be wanted.
  llvm::Expected<std::string> linked =
      link({"-shared", "-Bsymbolic", streams.path(), "--whole-archive"}, {}, cFiles);
  if (!linked)
    return linked.takeError();
  if (!dlopen(MemoryFile(*linked).path(), RTLD_LAZY | RTLD_GLOBAL))
    return llvm::createStringError(llvm::Twine("cannot load the C libraries: ") + dlerror());
  return llvm::Error::success();
}

} // namespace sheer::native
