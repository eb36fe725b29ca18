#include "lift/translate/globals.h"

#include "lift/machine/libc.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Transforms/Utils/ModuleUtils.h>

#include <sys/mman.h>

namespace sheer::lift {
namespace {

using llvm::Constant;
using llvm::GlobalValue;
using llvm::GlobalVariable;

/// The data starts on a page, so that all in it stays aligned.
constexpr uint64_t pageBytes = 4096;
constexpr uint64_t dynamicStackBytes = 64 << 20;

llvm::ArrayType* bytesType(llvm::LLVMContext& context, uint64_t count) {
  return llvm::ArrayType::get(llvm::Type::getInt8Ty(context), count);
}

Constant* plus(Constant* pointer, uint64_t offset) {
  return llvm::ConstantExpr::getGetElementPtr(
      llvm::Type::getInt8Ty(pointer->getContext()), pointer,
      llvm::ConstantInt::get(llvm::Type::getInt64Ty(pointer->getContext()), offset));
}

} // namespace

Globals::Globals(const Program& program, llvm::Module& module, bool isWhole)
    : program_(program), binary_(program.binary), module_(module), context_(module.getContext()),
      isWhole_(isWhole), libc_(module.getTargetTriple()) {
  for (const Section& section : binary_.sections) {
    if (section.isData()) {
      dataStart_ = std::min(dataStart_, llvm::alignDown(section.address, pageBytes));
      dataEnd_ = std::max(dataEnd_, section.address + section.size);
    }
  }
}

/// LLVM would take a function that has a name of libc's for that one.
std::string Globals::freeName(llvm::StringRef wanted) const {
  llvm::LibFunc unused{};
  bool isTaken = libc_.getLibFunc(wanted, unused) || wanted.starts_with("llvm.") || wanted.empty();
  return (isTaken ? "lifted." : "") + wanted.str();
}

Signature Globals::signatureOf(const Routine& routine) const {
  if (routine.function.symbol.name != "main")
    return {context_, routine};
  bool hasEnvironment = (routine.parameters & partsOf(whole(Rdx))).any();
  return {context_, hasEnvironment ? "iipp" : routine.parameters.any() ? "iip" : "i"};
}

llvm::Function* Globals::function(const Routine& routine) {
  const Symbol& symbol = routine.function.symbol;
  Constant*& known = known_[symbol.address];
  if (!known) {
    Signature signature = signatureOf(routine);
    auto* made = llvm::Function::Create(signature.type(), GlobalValue::ExternalLinkage,
                                        freeName(symbol.name), module_);
    made->setAttributes(signature.attributes());
    known = made;
  }
  return llvm::cast<llvm::Function>(known);
}

Constant* Globals::import(const Symbol& symbol, bool isCalled) {
  if (symbol.name.empty() || symbol.name.starts_with("llvm."))
    throw Refusal{"an import has a name that LLVM does not allow"};
  if (GlobalValue* taken = module_.getNamedValue(symbol.name)) {
    if (imports_.contains(taken))
      return taken;
    taken->setName("lifted." + symbol.name);
  }
  llvm::StringRef prototype = prototypeOf(symbol.name);
  GlobalValue* made = nullptr;
  if (isCalled || symbol.size == 0 || !prototype.empty())
    made = llvm::Function::Create(Signature(context_, prototype.empty() ? "v%" : prototype).type(),
                                  GlobalValue::ExternalLinkage, symbol.name, module_);
  else
    made = new GlobalVariable(module_, llvm::PointerType::getUnqual(context_), false,
                              GlobalValue::ExternalLinkage, nullptr, symbol.name);
  if (symbol.mayBeMissing)
    made->setLinkage(GlobalValue::ExternalWeakLinkage);
  imports_.insert(made);
  return made;
}

Constant* Globals::inData(uint64_t address) {
  if (dataEnd_ == 0)
    throw Refusal{"it refers to data that the file does not have"};
  if (!data_)
    data_ = new GlobalVariable(module_, bytesType(context_, dataEnd_ - dataStart_), false,
                               GlobalValue::ExternalLinkage, nullptr, "data");
  return plus(data_, address - dataStart_);
}

Constant* Globals::number(uint64_t address) {
  return llvm::ConstantExpr::getIntToPtr(
      llvm::ConstantInt::get(llvm::Type::getInt64Ty(context_), address),
      llvm::PointerType::getUnqual(context_));
}

Constant* Globals::named(const std::string& name, uint64_t address, uint64_t size) {
  Constant*& known = known_[address];
  if (!known && isWhole_)
    known = llvm::GlobalAlias::create(bytesType(context_, size), 0, GlobalValue::PrivateLinkage,
                                      freeName(name), inData(address), &module_);
  else if (!known)
    known = new GlobalVariable(module_, bytesType(context_, size), false,
                               GlobalValue::ExternalLinkage, nullptr, freeName(name));
  return known;
}

Constant* Globals::at(uint64_t address) {
  constexpr size_t longestName = 24;
  const Symbol* symbol = binary_.symbolAround(address);
  if (const Routine* routine = program_.routineAt(address))
    return function(*routine);
  if (symbol && symbol->kind == Symbol::Kind::Import)
    return plus(import(*symbol, /*isCalled=*/false), address - symbol->address);
  if (staysInPlace())
    return number(address);
  if (symbol && symbol->kind == Symbol::Kind::Variable)
    return plus(named(symbol->name.str(), symbol->address, symbol->size),
                address - symbol->address);
  std::optional<llvm::StringRef> text = binary_.stringAt(address);
  return text ? named("str." + text->take_front(longestName).str(), address, text->size() + 1)
              : inData(address);
}

GlobalVariable* Globals::dynamicStackTop() {
  if (stackTop_)
    return stackTop_;
  llvm::Type* type = bytesType(context_, dynamicStackBytes);
  auto* stack = new GlobalVariable(module_, type, false, GlobalValue::InternalLinkage,
                                   Constant::getNullValue(type), "dynamic.stack");
  return stackTop_ =
             new GlobalVariable(module_, stack->getType(), false, GlobalValue::InternalLinkage,
                                plus(stack, dynamicStackBytes), "dynamic.stack.top");
}

/// Runs of bytes, with the pointers between them.
Constant* Globals::contents() {
  std::vector<Constant*> pieces;
  uint64_t next = dataStart_;
  auto fillTo = [&](uint64_t end, bool hasBytes) {
    if (end > next)
      pieces.push_back(hasBytes ? llvm::ConstantDataArray::getString(
                                      context_, binary_.bytesAt(next).take_front(end - next), false)
                                : Constant::getNullValue(bytesType(context_, end - next)));
    next = std::max(next, end);
  };
  for (const Section& section : binary_.sections) {
    uint64_t end = section.address + section.bytes.size();
    if (!section.isData() || section.address < next || section.bytes.empty())
      continue;
    fillTo(section.address, false);
    for (auto pointer = binary_.pointers.lower_bound(next);
         pointer != binary_.pointers.end() && pointer->first < end && pointer->first + 8 <= end;
         ++pointer) {
      fillTo(pointer->first, true);
      const Section* target = binary_.sectionAt(pointer->second);
      bool isLabel =
          target && target->kind == Section::Kind::Code && !binary_.functionAt(pointer->second);
      pieces.push_back(isLabel ? number(pointer->second) : at(pointer->second));
      next += 8;
    }
    fillTo(end, true);
  }
  fillTo(staysInPlace() ? next : dataEnd_, false);
  return llvm::ConstantStruct::getAnon(context_, pieces, /*Packed=*/true);
}

/// New memory is zeros already, so those at the end of the data are not copied.
void Globals::addLoader() {
  auto* loader = llvm::Function::Create(Signature(context_, "v").type(),
                                        GlobalValue::InternalLinkage, "load.data", module_);
  llvm::IRBuilder<> builder(llvm::BasicBlock::Create(context_, "start", loader));
  auto* failed = llvm::BasicBlock::Create(context_, "occupied", loader);
  auto* mapped = llvm::BasicBlock::Create(context_, "mapped", loader);
  Value* place = builder.CreateCall(
      Signature(context_, prototypeOf("mmap")).type(), import({"mmap"}, /*isCalled=*/true),
      {number(dataStart_), builder.getInt64(dataEnd_ - dataStart_),
       builder.getInt32(PROT_READ | PROT_WRITE),
       builder.getInt32(MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED_NOREPLACE),
       builder.getInt32(UINT32_MAX), builder.getInt64(0)});
  builder.CreateCondBr(builder.CreateICmpEQ(place, number(dataStart_)), mapped, failed);
  builder.SetInsertPoint(failed);
  builder.CreateIntrinsic(llvm::Intrinsic::trap, {});
  builder.CreateUnreachable();
  builder.SetInsertPoint(mapped);
  builder.CreateMemCpy(number(dataStart_), {}, data_, {},
                       module_.getDataLayout().getTypeAllocSize(data_->getValueType()));
  builder.CreateRetVoid();
  llvm::appendToGlobalCtors(module_, loader, 0);
}

void Globals::addInitialisers() {
  for (auto [slot, target] : binary_.pointers) {
    const Section* section = binary_.sectionAt(slot);
    const Routine* routine = program_.routineAt(target);
    llvm::StringRef name = routine && section ? section->name : "";
    bool isConstructor = name.consume_front(".init_array");
    if (!isConstructor && !name.consume_front(".fini_array"))
      continue;
    // In an object, the name of the section may end with a priority.
    uint16_t priority = UINT16_MAX;
    llvm::to_integer(name.substr(1), priority, 10);
    (isConstructor ? llvm::appendToGlobalCtors
                   : llvm::appendToGlobalDtors)(module_, function(*routine), priority, nullptr);
  }
}

void Globals::finish() {
  if (!isWhole_)
    return;
  addInitialisers();
  if (staysInPlace() && dataEnd_ > 0)
    inData(dataStart_);
  if (!data_)
    return;
  data_->replaceInitializer(contents());
  data_->setLinkage(GlobalValue::InternalLinkage);
  data_->setAlignment(llvm::Align(pageBytes));
  if (staysInPlace())
    addLoader();
}

} // namespace sheer::lift
