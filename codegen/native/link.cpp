#include "codegen/native/link.h"

#include "stdlib/embedded.h"

#include <lld/Common/Driver.h>
#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/ScopeExit.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/raw_ostream.h>

#include <dlfcn.h>
#include <gnu/lib-names.h>
#include <link.h>

LLD_HAS_DRIVER(elf)

namespace sheer::native {
namespace {

namespace fs = llvm::sys::fs;

/// The file of a library that this process has loaded. `libc.so`, which a C compiler would link
/// against, is part of a development package.
const char* pathOfLoaded(const char* library) {
  const link_map* loaded = nullptr;
  dlinfo(dlopen(library, RTLD_LAZY), RTLD_DI_LINKMAP, static_cast<void*>(&loaded));
  return loaded->l_name;
}

llvm::Error runLld(const std::string& output, llvm::ArrayRef<std::string> objects) {
  // With threads of its own, lld would leave them running.
  std::vector<const char*> arguments{"ld.lld",
                                     "--threads=1",
                                     "-pie",
                                     "--gc-sections",
                                     "--eh-frame-hdr",
                                     "--dynamic-linker=/lib64/" LD_SO,
                                     "-o",
                                     output.c_str()};
  for (const std::string& object : objects)
    arguments.push_back(object.c_str());
  llvm::append_values(arguments, "--as-needed", pathOfLoaded(LIBM_SO), pathOfLoaded(LIBC_SO));

  std::string messages;
  llvm::raw_string_ostream out(messages);
  if (lld::lldMain(arguments, out, out, {{lld::Gnu, &lld::elf::link}}).retCode == 0)
    return llvm::Error::success();
  return llvm::createStringError("linking failed:\n" + llvm::StringRef(messages).trim());
}

} // namespace

llvm::Expected<std::string> link(llvm::StringRef object) {
  // lld reads and writes only files.
  llvm::SmallString<128> folder;
  if (std::error_code error = fs::createUniqueDirectory("sheer", folder))
    return llvm::createStringError("cannot make a temporary folder: " + error.message());
  llvm::scope_exit remove([&] { fs::remove_directories(folder); });

  std::vector<std::string> objects;
  for (llvm::StringRef bytes : {embedded::file("start.o"), object, embedded::file("runtime.o")}) {
    objects.push_back((folder + "/" + llvm::Twine(objects.size()) + ".o").str());
    if (llvm::Error error = llvm::writeToOutput(objects.back(), [&](llvm::raw_ostream& out) {
          out << bytes;
          return llvm::Error::success();
        }))
      return error;
  }
  std::string output = (folder + "/program").str();
  if (llvm::Error error = runLld(output, objects))
    return error;
  auto executable = llvm::MemoryBuffer::getFile(output);
  if (!executable)
    return llvm::errorCodeToError(executable.getError());
  return (*executable)->getBuffer().str();
}

} // namespace sheer::native
