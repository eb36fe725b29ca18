// A first look at each function: its frame, its calls, and what each instruction reads and writes.
// For that last part the instruction is translated, and the IR thrown away, so the rules in
// semantics/ are the only place that knows.

#include "lift/listing.h"
#include "lift/machine/addresses.h"
#include "lift/machine/libc.h"
#include "lift/semantics/rules.h"
#include "lift/translate/signature.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/IR/Module.h>

namespace sheer::lift {
namespace {

using Flow = Instruction::Flow;

/// A function that calls none may use this much below `rsp`.
constexpr int64_t redZone = 128;

struct NoMemory : Memory {
  explicit NoMemory(llvm::LLVMContext& context)
      : nowhere(llvm::PoisonValue::get(llvm::PointerType::getUnqual(context))) {}
  llvm::Constant* global(uint64_t /*address*/) override { return nowhere; }
  Value* stack(int64_t /*offset*/) override { return nowhere; }
  llvm::Constant* nowhere;
};

void measureFrame(Routine& routine, const Instruction& instruction, const Facts& facts) {
  routine.frameBytes = std::max(routine.frameBytes, -facts.depth().value_or(0));
  routine.hasDynamicFrame |= !facts.depth();
  routine.isOpenEnded |= !facts.depth();
  for (unsigned number = 0; number < Xmm0; ++number)
    routine.isOpenEnded |= facts[number].as(Fact::Kind::Stack) > 0;
  for (const Operand& operand : instruction.operands) {
    std::optional<int64_t> base = operand.isMemory() && operand.base
                                      ? facts[operand.base->number].as(Fact::Kind::Stack)
                                      : std::nullopt;
    if (!base || *base + operand.value <= 0)
      continue;
    routine.isOpenEnded |= operand.index || operand.bits == 0;
    if (!operand.index && operand.bits > 0)
      routine.stackWords =
          std::max(routine.stackWords, (*base + operand.value + operand.bits / 8 - 1) / 8);
  }
}

/// All that it takes from the stack in amounts that are known, as it does for arguments.
int64_t fixedWordsOf(const Function& function) {
  int64_t words = 0;
  for (const Instruction& instruction : function.code)
    if (instruction.mnemonic == "push")
      ++words;
    else if (instruction.operands.size() == 2 && instruction.operands[0].base == whole(Rsp) &&
             instruction.operands[0].isRegister())
      words += std::abs(instruction.operands[1].value / 8);
  return words;
}

void checkTransfer(const Instruction& instruction, const Step& step, const Facts& facts) {
  bool leaves = instruction.flow == Flow::Return || (step.calls && instruction.flow != Flow::Call);
  if (!instruction.isUnderstood ||
      instruction.operands.size() != (instruction.transfers() ? 1 : 0) ||
      (instruction.flow == Flow::Return && instruction.mnemonic != "ret") ||
      (instruction.flow == Flow::Call && instruction.mnemonic != "call"))
    Cpu::refuse("this instruction is not supported");
  if (instruction.transfers() && !step.calls && step.jumps.empty())
    Cpu::refuse("it is not known where this leads");
  if (leaves && facts.depth().value_or(0) != 0)
    Cpu::refuse("the stack is not as it was on entry");
  if (step.callee && returnsTwice(step.callee->name))
    Cpu::refuse("a function that returns twice is not supported");
}

/// The prototype with the values of its format, if that is a constant; else empty.
std::string withFormat(llvm::StringRef prototype, const Binary& binary, const Facts& facts) {
  if (!prototype.ends_with("%") && !prototype.ends_with("&"))
    return prototype.str();
  constexpr auto places = std::to_array({Rdi, Rsi, Rdx, Rcx});
  std::optional<int64_t> address = facts[places[prototype.size() - 3]].as(Fact::Kind::Number);
  const Section* section = address ? binary.sectionAt(*address) : nullptr;
  if (!address || !section || section->kind != Section::Kind::Constants)
    return "";
  std::optional<std::string> values =
      argumentsOfFormat(binary.bytesAt(*address).split('\0').first, prototype.back());
  return values ? prototype.str() + *values : "";
}

} // namespace

Program::Program(const Binary& binary) : binary(binary) {
  for (const Symbol* symbol : functionsOf(binary))
    if (!isStartUpCode(symbol->name))
      byAddress_[symbol->address] = &routines.emplace_back(binary, *symbol);
  std::set<uint64_t> endless;
  for (const Routine& routine : routines)
    if (!routine.function.mayReturn())
      endless.insert(routine.function.symbol.address);
  for (Routine& routine : routines)
    routine.function.follow([&](const Symbol& callee) {
      return callee.kind == Symbol::Kind::Import ? !neverReturns(callee.name)
                                                 : !endless.contains(callee.address);
    });

  hasThreads_ = binary.find("pthread_create") || binary.find("thrd_create");
  hasForeignTargets_ = !binary.find("main") || binary.find("dlsym");
  for (auto [slot, target] : binary.pointers)
    if (!binary.linkedThrough(slot))
      noteAddress(target);
  for (Routine& routine : routines)
    survey(routine);
  findInterfaces();
}

void Program::noteAddress(uint64_t address) {
  if (Routine* routine = routineAt(address)) {
    if (!std::exchange(routine->isAddressTaken, true))
      addressTaken_.push_back(routine);
  } else if (const Symbol* import = binary.functionAt(address);
             import && import->kind == Symbol::Kind::Import) {
    llvm::StringRef prototype = prototypeOf(import->name);
    bool isVariable = import->name.starts_with("std"); // an object file does not say
    hasForeignTargets_ |=
        prototype.empty() ? !isVariable : prototype.find_first_of("%&") != llvm::StringRef::npos;
    anyTarget.parameters |= prototype.empty() ? Parts() : spaceOf(prototype).first;
  }
}

void Program::survey(Routine& routine) {
  llvm::LLVMContext& context = scratch_;
  llvm::Module scratch("", context);
  NoMemory memory(context);
  auto* holder =
      llvm::Function::Create(llvm::FunctionType::get(llvm::Type::getVoidTy(context), false),
                             llvm::Function::InternalLinkage, "", scratch);
  Cpu cpu(binary, llvm::BasicBlock::Create(context, "", holder), memory);
  const Function& function = routine.function;
  if (function.symbol.isGlobal && function.symbol.name == "malloc" && !function.code.empty())
    routine.refuse(0, "libc would no longer call this `malloc` in place of its own");
  routine.effects.resize(function.code.size());
  routine.liveBefore.resize(function.code.size());
  for (unsigned index = 0; index < function.code.size(); ++index) {
    try {
      surveyStep(routine, index, cpu);
    } catch (const Refusal& refusal) {
      routine.refuse(index, refusal.reason);
    }
  }
  routine.frameBytes +=
      redZone * llvm::all_of(llvm::make_second_range(routine.calls), std::mem_fn(&Call::isTail));
}

void Program::surveyStep(Routine& routine, unsigned index, Cpu& cpu) {
  const Instruction& instruction = routine.function.code[index];
  const Step& step = routine.function.steps[index];
  if (!step.facts)
    return;
  measureFrame(routine, instruction, *step.facts);
  for (const Operand& operand : instruction.operands)
    if (!instruction.target() && !step.callee && isAddress(binary, instruction, operand))
      noteAddress(binary.linkedThrough(operand.value) ? binary.pointers.at(operand.value)
                                                      : operand.value);
  if (!step.facts->depth() && hasThreads_)
    Cpu::refuse("a frame of changing size is not supported in a program with threads");

  cpu.begin(instruction, *step.facts, Parts());
  if (instruction.flow == Flow::Plain)
    execute(cpu);
  else
    checkTransfer(instruction, step, *step.facts);
  if (instruction.flow == Flow::Branch &&
      !condition(cpu, llvm::StringRef(instruction.mnemonic).drop_front()))
    Cpu::refuse("this instruction is not supported");
  if (instruction.transfers() && !instruction.target() && !step.callee)
    cpu.read(0, cpu.getInt64Ty());
  routine.effects[index] = cpu.effects;
  if (step.calls)
    if (Interface* callee = (routine.calls[index] = describeCall(routine, index)).callee)
      callee->callers.push_back(&routine);
}

Call Program::describeCall(const Routine& routine, unsigned index) {
  const Step& step = routine.function.steps[index];
  Facts facts = step.facts.value_or(Facts());
  Call call{.registers = argumentRegisters(),
            .stackWords = facts.depth() ? (facts.endOfSaves() - *facts.depth()) / 8
                                        : fixedWordsOf(routine.function),
            .isTail = routine.function.code[index].flow != Flow::Call};
  if (!step.callee) {
    call.callee = &anyTarget;
    return call;
  }
  bool isImport = step.callee->kind == Symbol::Kind::Import;
  call.callee = routineAt(step.callee->address);
  if (!isImport && !call.callee)
    Cpu::refuse("it calls code that only starts or ends a program");
  // Sheer's runtime is the one part of a program whose prototypes we know.
  if (isImport || step.callee->name.starts_with("sheer_"))
    call.prototype = withFormat(prototypeOf(step.callee->name), binary, facts);
  if (!call.prototype.empty())
    std::tie(call.registers, call.stackWords) = spaceOf(call.prototype);
  else if (isImport)
    call.stackWords = std::clamp<int64_t>(call.stackWords, 0, mostUnknownWords);
  // None of the functions that we know takes a vector.
  for (uint8_t number = Xmm0;
       isImport && !prototypeOf(step.callee->name).empty() && number < registerCount; ++number)
    call.registers &= ~partsOf({number, 8, 8});
  return call;
}

void Routine::refuse(unsigned index, const std::string& reason) {
  if (refusal.empty())
    refusal = "cannot lift `" + textOf(function, index) + "` at 0x" +
              llvm::utohexstr(function.code[index].address, /*LowerCase=*/true) + " in `" +
              function.symbol.name.str() + "`: " + reason;
}

} // namespace sheer::lift
