#include "codegen/import/runnable.h"

#include "codegen/import/retarget.h"

#include <llvm/ADT/SmallVectorExtras.h>
#include <llvm/IR/IRBuilder.h>

#include <map>

namespace sheer::import {
namespace {

using llvm::Function;
using llvm::GlobalValue;
using llvm::StringRef;
using llvm::Value;
using Builder = llvm::IRBuilder<>;

/// Calls libc, even if the program has given the same name to something of its own.
Value* callLibc(Builder& builder, StringRef name, llvm::Type* result,
                llvm::ArrayRef<Value*> arguments) {
  llvm::Module& module = *builder.GetInsertBlock()->getModule();
  if (GlobalValue* own = module.getNamedValue(name); own && !own->isDeclarationForLinker())
    own->setName(name + ".own");
  auto types = llvm::map_to_vector(arguments, [](Value* value) { return value->getType(); });
  auto* type = llvm::FunctionType::get(result, types, /*isVarArg=*/false);
  return builder.CreateCall(module.getOrInsertFunction(name, type), arguments);
}

/// Takes `llvm.global_ctors` or `llvm.global_dtors` out, and gives its functions by priority.
llvm::SmallVector<llvm::Constant*> takeFunctions(llvm::Module& module, StringRef listName) {
  llvm::GlobalVariable* list = module.getNamedGlobal(listName);
  if (!list || !list->hasInitializer())
    return {};
  std::multimap<uint64_t, llvm::Constant*> entries;
  for (Value* operand : list->getInitializer()->operands()) {
    auto* entry = llvm::dyn_cast<llvm::ConstantStruct>(operand);
    if (!entry || entry->getOperand(1)->isNullValue())
      continue;
    auto* priority = llvm::dyn_cast<llvm::ConstantInt>(entry->getOperand(0));
    entries.emplace(priority ? priority->getZExtValue() : 0, entry->getOperand(1));
  }
  list->eraseFromParent();
  return llvm::to_vector(llvm::make_second_range(entries));
}

/// Passes as much of `argc`, `argv` and `envp` as `original` takes, and gives the exit status.
Value* callOriginalMain(Builder& builder, Function& original, Value* count, Value* words) {
  llvm::SmallVector<Value*> arguments;
  for (llvm::Type* type : original.getFunctionType()->params()) {
    size_t index = arguments.size();
    if (index == 0 && type->isIntegerTy())
      arguments.push_back(builder.CreateZExtOrTrunc(count, type));
    else if (index == 1 && type == words->getType())
      arguments.push_back(words);
    else if (index == 2 && type == words->getType())
      arguments.push_back(
          builder.CreateLoad(type, original.getParent()->getOrInsertGlobal("__environ", type)));
    else
      arguments.push_back(llvm::Constant::getNullValue(type));
  }
  llvm::CallInst* result = builder.CreateCall(&original, arguments);
  result->setCallingConv(original.getCallingConv());
  if (!result->getType()->isIntegerTy())
    return builder.getInt32(0);
  return builder.CreateZExtOrTrunc(result, builder.getInt32Ty());
}

void wrapMain(Function& original) {
  llvm::Module& module = *original.getParent();
  original.setName("main.original");
  original.setLinkage(GlobalValue::InternalLinkage);
  original.setComdat(nullptr);

  Builder builder(module.getContext());
  llvm::Type* status = builder.getInt32Ty();
  auto* type = llvm::FunctionType::get(status, {status, builder.getPtrTy()}, /*isVarArg=*/false);
  Function* main = Function::Create(type, GlobalValue::ExternalLinkage, "main", module);
  builder.SetInsertPoint(llvm::BasicBlock::Create(module.getContext(), "entry", main));

  // Left to `exit`, the destructors run last and in reverse, even if the program calls it early.
  Value* null = llvm::Constant::getNullValue(builder.getPtrTy());
  for (Value* destructor : takeFunctions(module, "llvm.global_dtors"))
    callLibc(builder, "__cxa_atexit", status, {destructor, null, null});
  for (Value* constructor : takeFunctions(module, "llvm.global_ctors"))
    builder.CreateCall(llvm::FunctionType::get(builder.getVoidTy(), false), constructor);
  Value* result = callOriginalMain(builder, original, main->getArg(0), main->getArg(1));
  callLibc(builder, "exit", builder.getVoidTy(), {result});
  builder.CreateUnreachable();
}

/// A function that is missing from `libc.so.6`, and only passes its pointers on to one that is in
/// it, followed by nulls.
struct Forwarder {
  StringRef name;
  unsigned parameters;
  StringRef target;
  unsigned targetParameters;
};

void define(llvm::Module& module, const Forwarder& forwarder) {
  Function* declared = module.getFunction(forwarder.name);
  if (!declared || !declared->isDeclaration())
    return;
  Builder builder(module.getContext());
  llvm::SmallVector<llvm::Type*> pointers(forwarder.parameters, builder.getPtrTy());
  auto* type = llvm::FunctionType::get(builder.getInt32Ty(), pointers, /*isVarArg=*/false);
  Function* function = Function::Create(type, GlobalValue::InternalLinkage, "", module);
  function->takeName(declared);
  declared->replaceAllUsesWith(function);
  declared->eraseFromParent();

  builder.SetInsertPoint(llvm::BasicBlock::Create(module.getContext(), "entry", function));
  llvm::SmallVector<Value*> arguments(llvm::make_pointer_range(function->args()));
  arguments.resize(forwarder.targetParameters, llvm::Constant::getNullValue(builder.getPtrTy()));
  builder.CreateRet(callLibc(builder, forwarder.target, builder.getInt32Ty(), arguments));
}

/// C++ tells libc by this address which library a destructor belongs to.
void defineDsoHandle(llvm::Module& module) {
  llvm::GlobalVariable* handle = module.getNamedGlobal("__dso_handle");
  if (!handle || !handle->isDeclaration())
    return;
  handle->replaceInitializer(llvm::ConstantInt::get(llvm::Type::getInt8Ty(module.getContext()), 0));
  handle->setLinkage(GlobalValue::InternalLinkage);
}

bool mayStartThreads(const Function& function) {
  StringRef name = function.getName();
  return function.isDeclaration() && !function.isIntrinsic() && name != "__cxa_thread_atexit" &&
         (name.contains("thread") || name == "thrd_create" || name == "clone");
}

/// The JIT has no thread-local storage, and a program with one thread does not need it.
void shareThreadLocals(llvm::Module& module) {
  if (llvm::any_of(module, mayStartThreads))
    return;
  for (GlobalValue& value : module.global_values()) {
    if (!value.isThreadLocal() || value.isDeclaration())
      continue;
    value.setThreadLocal(false);
    for (llvm::User* user : llvm::to_vector(value.users())) {
      auto* call = llvm::dyn_cast<llvm::CallInst>(user);
      if (call && call->getIntrinsicID() == llvm::Intrinsic::threadlocal_address) {
        call->replaceAllUsesWith(&value);
        call->eraseFromParent();
      }
    }
  }
}

/// In the JIT, libc may lie further from the code than a 32-bit offset reaches.
void assumeDeclarationsAreFar(llvm::Module& module) {
  for (GlobalValue& value : module.global_values()) {
    if (value.isDeclarationForLinker()) {
      value.setVisibility(GlobalValue::DefaultVisibility);
      value.setDSOLocal(false);
    }
  }
}

} // namespace

llvm::Error makeRunnable(llvm::Module& module) {
  if (!isOurTarget(module.getTargetTriple()))
    return llvm::createStringError("this IR is for `" + module.getTargetTriple().str() +
                                   "`, and only IR for x86-64 Linux can be run or built");
  Function* main = module.getFunction("main");
  if (!main || main->isDeclaration())
    return llvm::createStringError(
        "this IR has no `main` to start from; add `define i32 @main() { ... }`");

  wrapMain(*main);
  define(module, {"atexit", 1, "__cxa_atexit", 3});
  define(module, {"at_quick_exit", 1, "__cxa_at_quick_exit", 2});
  define(module, {"pthread_atfork", 3, "__register_atfork", 4});
  defineDsoHandle(module);
  shareThreadLocals(module);
  assumeDeclarationsAreFar(module);
  return llvm::Error::success();
}

} // namespace sheer::import
