// Instructions that move integers, with or without a condition; the stack; and strings.

#include "lift/semantics/rules.h"

namespace sheer::lift {
namespace {

void moveStack(Cpu& cpu, int64_t bytes) {
  cpu.set(whole(Rsp), cpu.CreatePtrToInt(cpu.onStack(bytes), cpu.getInt64Ty()));
}

void requireWord(Cpu& cpu) {
  if (cpu.type() != cpu.getInt64Ty() ||
      (cpu.operand(0).base == whole(Rsp) && cpu.instruction().mnemonic == "pop"))
    Cpu::refuse("this form of it is not supported");
}

void push(Cpu& cpu) {
  requireWord(cpu);
  Value* value = cpu.read(0);
  cpu.store(value, cpu.onStack(-8));
  moveStack(cpu, -8);
}

void pop(Cpu& cpu) {
  requireWord(cpu);
  Value* value = cpu.load(cpu.getInt64Ty(), cpu.onStack(0));
  moveStack(cpu, 8);
  cpu.write(0, value);
}

/// The caller gets its own `rbp` back, so the one that was saved is of no use.
void leave(Cpu& cpu) {
  cpu.set(whole(Rsp), cpu.CreateAdd(cpu.get(whole(Rbp)), cpu.getInt64(8)));
}

void exchange(Cpu& cpu) {
  if (cpu.operand(0).isMemory() || cpu.operand(1).isMemory())
    Cpu::refuse("atomic instructions are not supported");
  Value* first = cpu.read(0);
  cpu.write(0, cpu.read(1));
  cpu.write(1, first);
}

/// `stos` or `movs`: `count` elements at `rdi`, from `rax` or from those at `rsi`.
void fillString(Cpu& cpu, Value* count) {
  llvm::Type* element = cpu.type();
  bool copies = cpu.operand(1).isMemory();
  Value* target = cpu.CreateIntToPtr(cpu.address(0), cpu.getPtrTy());
  Value* source = copies ? cpu.CreateIntToPtr(cpu.address(1), cpu.getPtrTy()) : cpu.read(1);

  // It is a loop, since the two may overlap.
  llvm::BasicBlock* before = cpu.GetInsertBlock();
  auto* end = llvm::BasicBlock::Create(cpu.getContext(), "rep.end", before->getParent(),
                                       before->getNextNode());
  auto* body = llvm::BasicBlock::Create(cpu.getContext(), "rep", before->getParent(), end);
  cpu.CreateCondBr(cpu.CreateIsNull(count), end, body);
  cpu.SetInsertPoint(body);
  llvm::PHINode* index = cpu.CreatePHI(count->getType(), 2);
  Value* value = copies ? cpu.load(element, cpu.CreateGEP(element, source, index)) : source;
  cpu.store(value, cpu.CreateGEP(element, target, index));
  Value* next = cpu.CreateAdd(index, cpu.getInt64(1));
  index->addIncoming(cpu.getInt64(0), before);
  index->addIncoming(next, body);
  cpu.CreateCondBr(cpu.CreateICmpEQ(next, count), end, body);

  cpu.SetInsertPoint(end);
  Value* bytes = cpu.CreateMul(count, cpu.getInt64(cpu.operand(0).bits / 8));
  cpu.set(whole(Rdi), cpu.CreateAdd(cpu.get(whole(Rdi)), bytes));
  if (copies)
    cpu.set(whole(Rsi), cpu.CreateAdd(cpu.get(whole(Rsi)), bytes));
}

void addStrings(Rules& rules) {
  for (std::string name :
       {"stosb", "stosw", "stosd", "stosq", "movsb", "movsw", "movsd", "movsq"}) {
    rules[name.starts_with("movs") ? "once " + name : name] = [](Cpu& cpu) {
      fillString(cpu, cpu.getInt64(1));
    };
    rules["rep " + name] = [](Cpu& cpu) {
      fillString(cpu, cpu.get(whole(Rcx)));
      cpu.set(whole(Rcx), cpu.getInt64(0));
    };
  }
}

/// The first of each pair widens the lower half of `rax`; the second spreads its sign over `rdx`.
void addSignExtensions(Rules& rules) {
  for (auto [widen, spread, bits] :
       {std::tuple{"cbw", "cwd", 16U}, {"cwde", "cdq", 32}, {"cdqe", "cqo", 64}}) {
    rules[widen] = [bits](Cpu& cpu) {
      cpu.set({Rax}, cpu.CreateSExt(cpu.get({Rax}, cpu.getIntNTy(bits / 2)), cpu.getIntNTy(bits)));
    };
    rules[spread] = [bits](Cpu& cpu) {
      cpu.set({Rdx}, cpu.CreateAShr(cpu.get({Rax}, cpu.getIntNTy(bits)), bits - 1));
    };
  }
}

} // namespace

void addMoves(Rules& rules) {
  for (const char* name : {"nop", "endbr64", "pause", "prefetcht0", "prefetchnta"})
    rules[name] = [](Cpu& /*cpu*/) {};
  rules["mov"] = rules["movabs"] = [](Cpu& cpu) {
    // An address that fitted in 32 bits may not, once its data has moved.
    bool isShort =
        cpu.operand(0).isRegister() && cpu.operand(0).bits == 32 && cpu.operand(1).isNumber();
    Value* wide = isShort ? cpu.read(1, cpu.getInt64Ty()) : nullptr;
    cpu.write(0, wide && !llvm::isa<llvm::ConstantInt>(wide) ? wide : cpu.read(1));
    cpu.markAsLanewise();
  };
  rules["movzx"] = [](Cpu& cpu) { cpu.write(0, cpu.CreateZExt(cpu.read(1), cpu.type())); };
  rules["movsx"] = rules["movsxd"] = [](Cpu& cpu) {
    cpu.write(0, cpu.CreateSExtOrTrunc(cpu.read(1), cpu.type()));
  };
  rules["lea"] = [](Cpu& cpu) { cpu.write(0, cpu.CreateTrunc(cpu.address(1), cpu.type())); };
  rules["xchg"] = exchange;
  rules["push"] = push;
  rules["pop"] = pop;
  rules["leave"] = leave;
  for (llvm::StringRef suffix : conditionSuffixes()) {
    rules["set" + suffix.str()] = [suffix](Cpu& cpu) {
      cpu.write(0, cpu.CreateZExt(condition(cpu, suffix), cpu.type()));
    };
    rules["cmov" + suffix.str()] = [suffix](Cpu& cpu) {
      Value* old = cpu.read(0);
      Value* other = cpu.read(1);
      cpu.write(0, cpu.CreateSelect(condition(cpu, suffix), other, old));
    };
  }
  addSignExtensions(rules);
  addStrings(rules);
}

} // namespace sheer::lift
