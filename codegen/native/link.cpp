#include "codegen/native/link.h"

#include "stdlib/embedded.h"

#include <lld/Common/Driver.h>
#include <llvm/ADT/STLExtras.h>
#include <llvm/Object/ObjectFile.h>
#include <llvm/Support/raw_ostream.h>

#include <dlfcn.h>
#include <gnu/lib-names.h>
#include <link.h>
#include <sys/mman.h>
#include <unistd.h>

LLD_HAS_DRIVER(elf)

/// Stands in for the parts of LLVM that lld names and we leave out; see cmake/Dependencies.cmake.
extern "C" void sheer_do_nothing() {}

namespace sheer::native {
namespace {

/// lld reads and writes only files. This one is in memory, so an interrupted build leaves no trace.
class MemoryFile {
public:
  explicit MemoryFile(llvm::StringRef bytes = "") {
    stream_ << bytes;
    stream_.flush();
    stream_.clear_error(); // lld will report a file that is cut short
  }

  const char* path() const { return path_.c_str(); }

  /// Takes in what `action` writes to standard output, and gives it.
  std::string capture(llvm::function_ref<void()> action) const {
    int original = dup(STDOUT_FILENO);
    dup2(descriptor_, STDOUT_FILENO);
    action();
    llvm::outs().flush();
    dup2(original, STDOUT_FILENO);
    close(original);
    auto contents = llvm::MemoryBuffer::getFile(path_);
    return contents ? (*contents)->getBuffer().str() : "";
  }

private:
  int descriptor_ = memfd_create("object", MFD_CLOEXEC);
  llvm::raw_fd_ostream stream_{descriptor_, /*shouldClose=*/true};
  std::string path_ = "/proc/self/fd/" + std::to_string(descriptor_);
};

/// The file of a library that this process has loaded. `libc.so`, which a C compiler would link
/// against, is part of a development package.
const char* pathOfLoaded(const char* library) {
  const link_map* loaded = nullptr;
  dlinfo(dlopen(library, RTLD_LAZY), RTLD_DI_LINKMAP, static_cast<void*>(&loaded));
  return loaded->l_name;
}

/// Reading the symbols of a library is much of lld's work, so libm is left out if it can be.
bool needsLibm(llvm::StringRef object) {
  void* libc = dlopen(LIBC_SO, RTLD_LAZY);
  auto file = llvm::cantFail(llvm::object::ObjectFile::createObjectFile({object, "program"}));
  return llvm::any_of(file->symbols(), [&](const llvm::object::SymbolRef& symbol) {
    llvm::StringRef name = llvm::cantFail(symbol.getName());
    return (llvm::cantFail(symbol.getFlags()) & llvm::object::SymbolRef::SF_Undefined) != 0 &&
           !name.starts_with("sheer_") && !dlsym(libc, name.str().c_str());
  });
}

} // namespace

llvm::Expected<std::string> link(llvm::StringRef object) {
  MemoryFile start(embedded::file("start.o"));
  MemoryFile program(object);
  MemoryFile runtime(embedded::file("runtime.o"));
  // With threads of its own, lld would leave them running.
  std::vector<const char*> arguments{"ld.lld",         "--threads=1", "-pie", "--gc-sections",
                                     "--eh-frame-hdr", "-o",          "-"};
  llvm::append_values(arguments, "--dynamic-linker=/lib64/" LD_SO, start.path(), program.path(),
                      runtime.path());
  if (needsLibm(object))
    arguments.push_back(pathOfLoaded(LIBM_SO));
  arguments.push_back(pathOfLoaded(LIBC_SO));

  std::string messages;
  llvm::raw_string_ostream errors(messages);
  int status = 0;
  std::string executable = MemoryFile().capture([&] {
    status = lld::lldMain(arguments, errors, errors, {{lld::Gnu, &lld::elf::link}}).retCode;
  });
  if (status != 0 || executable.empty())
    return llvm::createStringError("linking failed:\n" + llvm::StringRef(messages).trim());
  return executable;
}

} // namespace sheer::native
