// One LLVM module under construction: what all the functions that are lowered into it share.
#pragma once

#include "codegen/lower/alias_tags.h"
#include "codegen/lower/constant_data.h"
#include "codegen/lower/debug_info.h"
#include "codegen/lower/lower.h"
#include "codegen/lower/symbols.h"

#include <llvm/ADT/MapVector.h>

namespace sheer::lower {

class Unit {
public:
  Unit(llvm::Module& module, Options options) : module(module), options(std::move(options)) {}

  /// Declares `function` on first use, and puts it on the list of those to define.
  llvm::Function* function(const typed::Function& function);
  /// Null when all are defined.
  const typed::Function* nextToDefine();
  llvm::Constant* global(const typed::Variable& variable);
  /// The number by which a check tells the runtime where it is.
  llvm::Constant* site(Span span);
  Lowered finish();

  llvm::Module& module;
  const Options options;
  Layout layout{module};
  Symbols symbols{module};
  ConstantData data{module, layout};
  AliasTags tags{module.getContext()};
  DebugInfo debugInfo{module, layout, options.isDebugged};
  Lowered lowered;
  /// The helpers that are defined so far, by name and by what each is for.
  std::map<std::pair<std::string, const void*>, llvm::Function*> helpers;

private:
  llvm::MapVector<const typed::Function*, llvm::Function*> functions_;
  size_t defined_ = 0;
};

} // namespace sheer::lower
