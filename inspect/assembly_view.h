// Machine code, as LLVM's back end has it on the way and as assembly. Both use the subject up.
#pragma once

#include "inspect/subject.h"

#include <llvm/Target/TargetMachine.h>

namespace sheer::inspect {

/// The chosen functions, and the data that they refer to, without directives.
Rows listAssembly(const Subject& subject, llvm::TargetMachine& machine);

enum class MirStage : uint8_t { Selected, Allocated };

Rows listMir(const Subject& subject, llvm::TargetMachine& machine, llvm::ArrayRef<MirStage> stages);

} // namespace sheer::inspect
