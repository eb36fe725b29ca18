// `disasm` and `lift`.

#include "driver/commands.h"
#include "lift/listing.h"

namespace sheer::driver {

llvm::Error disassemble(Pipeline& pipeline) {
  const Request& request = pipeline.request;
  const lift::Binary& binary = *pipeline.binary();
  return pipeline.write(request.output, captured([&](llvm::raw_ostream& out) {
                          if (request.showsSections)
                            lift::printSections(binary, out);
                          if (request.showsSymbols)
                            lift::printSymbols(binary, out);
                          if (!request.showsSections && !request.showsSymbols)
                            lift::printCode(binary, std::bind_front(isChosen, std::cref(request)),
                                            out);
                        }));
}

llvm::Error showLifted(Pipeline& pipeline) {
  const Request& request = pipeline.request;
  llvm::LLVMContext context;
  llvm::Expected<lift::Lifted> lifted = lift::lift(
      *pipeline.binary(), pipeline.file().name(), context,
      {std::bind_front(isChosen, std::cref(request)), request.isRaw, /*hasLines=*/request.isRaw});
  if (!lifted)
    return lifted.takeError();
  return pipeline.write(request.output,
                        captured([&](llvm::raw_ostream& out) { lift::print(*lifted, out); }));
}

} // namespace sheer::driver
