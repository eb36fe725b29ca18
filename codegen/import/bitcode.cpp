#include "codegen/import/bitcode.h"

#include "codegen/import/parse_ir.h"
#include "codegen/import/retarget.h"

#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/Support/Errno.h>

#include <fstream>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

namespace sheer::import {
namespace {

llvm::Expected<std::unique_ptr<llvm::Module>> parse(const SourceFile& file,
                                                    llvm::LLVMContext& context) {
  return llvm::parseBitcodeFile({file.text(), file.name()}, context,
                                llvm::ParserCallbacks(dataLayoutFor));
}

/// Leaves this process far more time and memory than sound bitcode of `size` bytes needs.
void limitResources(size_t size) {
  rlim_t pagesInUse = 0;
  std::ifstream("/proc/self/statm") >> pagesInUse;
  rlim_t bytes = pagesInUse * getpagesize() + (rlim_t{256} << 20) + 100 * size;
  rlimit memory{bytes, bytes};
  setrlimit(RLIMIT_AS, &memory);
  rlimit processorSeconds{60, 60};
  setrlimit(RLIMIT_CPU, &processorSeconds);
  rlimit noCoreFile{};
  setrlimit(RLIMIT_CORE, &noCoreFile);
}

/// Whether a child gets either a module that it can verify, or a proper error.
bool isSafeToRead(const SourceFile& file) {
  pid_t child = fork();
  if (child == 0) {
    for (int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO})
      close(stream);
    limitResources(file.text().size());
    llvm::LLVMContext context;
    if (auto module = parse(file, context))
      verify(**module);
    _exit(0);
  }
  int status = 0;
  if (child > 0)
    llvm::sys::RetryAfterSignal(-1, waitpid, child, &status, 0);
  return status == 0;
}

} // namespace

std::unique_ptr<llvm::Module> readBitcode(const SourceFile& file, llvm::LLVMContext& context,
                                          Diagnostics& diagnostics) {
  std::unique_ptr<llvm::Module> module;
  std::string why;
  if (!isSafeToRead(file))
    why = "it does not hold a valid module";
  else if (llvm::Error error = parse(file, context).moveInto(module))
    why = llvm::toString(std::move(error));
  else
    why = verify(*module);
  if (why.empty())
    return module;
  diagnostics.report({&file}, Message::IrBadBitcode, llvm::StringRef(why).split('\n').first);
  return nullptr;
}

} // namespace sheer::import
