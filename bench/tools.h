// The language server, the disassembler and the lifter.
#pragma once

namespace sheer::bench {

void languageServer();
void binaries();

} // namespace sheer::bench
