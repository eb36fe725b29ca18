#include "lift/translate/globals.h"

#include "lift/machine/libc.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Transforms/Utils/ModuleUtils.h>

namespace sheer::lift {
namespace {

using llvm::Constant;
using llvm::GlobalValue;
using llvm::GlobalVariable;

/// A region starts on a page, so that all in it stays aligned.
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
    Region& region = regions_[section.kind == Section::Kind::Variables ? 1 : 0];
    if (section.isData()) {
      region.start = std::min(region.start, llvm::alignDown(section.address, pageBytes));
      region.end = std::max(region.end, section.address + section.size);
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
  imports_.insert(made);
  return made;
}

/// Goes by the nearer region, since the address may be a little outside both.
Constant* Globals::inRegion(uint64_t address) {
  Region& region = *std::ranges::min_element(regions_, {}, [&](const Region& each) {
    return address < each.start ? each.start - address : address - std::min(address, each.end);
  });
  if (region.end == 0)
    throw Refusal{"it refers to data that the file does not have"};
  if (!region.global)
    region.global = new GlobalVariable(module_, bytesType(context_, region.end - region.start),
                                       /*isConstant=*/&region == regions_.data(),
                                       GlobalValue::ExternalLinkage, nullptr, region.name);
  return plus(region.global, address - region.start);
}

Constant* Globals::named(const std::string& name, uint64_t address, uint64_t size) {
  Constant*& known = known_[address];
  if (!known && isWhole_)
    known = llvm::GlobalAlias::create(bytesType(context_, size), 0, GlobalValue::PrivateLinkage,
                                      freeName(name), inRegion(address), &module_);
  else if (!known)
    known = new GlobalVariable(module_, bytesType(context_, size), false,
                               GlobalValue::ExternalLinkage, nullptr, freeName(name));
  return known;
}

Constant* Globals::at(uint64_t address) {
  constexpr size_t longestName = 24;
  const Symbol* symbol = binary_.symbolAround(address);
  const Section* section = binary_.sectionAt(address);
  if (const Routine* routine = program_.routineAt(address))
    return function(*routine);
  if (symbol && symbol->kind == Symbol::Kind::Import)
    return plus(import(*symbol, /*isCalled=*/false), address - symbol->address);
  // A label stays the number that it was, for a `switch` to look for.
  if (section && section->kind == Section::Kind::Code)
    return llvm::ConstantExpr::getIntToPtr(
        llvm::ConstantInt::get(llvm::Type::getInt64Ty(context_), address),
        llvm::PointerType::getUnqual(context_));
  if (symbol)
    return plus(named(symbol->name.str(), symbol->address, symbol->size),
                address - symbol->address);
  std::optional<llvm::StringRef> text = binary_.stringAt(address);
  return text ? named("str." + text->take_front(longestName).str(), address, text->size() + 1)
              : inRegion(address);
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
Constant* Globals::contentsOf(const Region& region) {
  std::vector<Constant*> pieces;
  uint64_t next = region.start;
  auto fillTo = [&](uint64_t end, bool hasBytes) {
    if (end > next)
      pieces.push_back(hasBytes ? llvm::ConstantDataArray::getString(
                                      context_, binary_.bytesAt(next).take_front(end - next), false)
                                : Constant::getNullValue(bytesType(context_, end - next)));
    next = std::max(next, end);
  };
  for (const Section& section : binary_.sections) {
    uint64_t end = section.address + section.bytes.size();
    if (!section.isData() || section.address < next || end > region.end)
      continue;
    fillTo(section.address, false);
    for (auto pointer = binary_.pointers.lower_bound(next);
         pointer != binary_.pointers.end() && pointer->first < end && pointer->first + 8 <= end;
         ++pointer) {
      fillTo(pointer->first, true);
      pieces.push_back(at(pointer->second));
      next += 8;
    }
    fillTo(end, true);
  }
  fillTo(region.end, false);
  return llvm::ConstantStruct::getAnon(context_, pieces, /*Packed=*/true);
}

void Globals::addInitialisers() {
  constexpr int lastPriority = 65535;
  for (auto [slot, target] : binary_.pointers) {
    const Section* section = binary_.sectionAt(slot);
    const Routine* routine = program_.routineAt(target);
    if (routine && section && section->name.starts_with(".init_array"))
      llvm::appendToGlobalCtors(module_, function(*routine), lastPriority);
    if (routine && section && section->name.starts_with(".fini_array"))
      llvm::appendToGlobalDtors(module_, function(*routine), lastPriority);
  }
}

void Globals::finish() {
  if (!isWhole_)
    return;
  addInitialisers();
  // The contents of either may be the first to refer to the other.
  for (size_t index : {0, 1, 0}) {
    Region& region = regions_[index];
    if (!region.global || region.global->hasInitializer())
      continue;
    Constant* contents = contentsOf(region);
    region.global->replaceInitializer(contents);
    region.global->setLinkage(GlobalValue::InternalLinkage);
    region.global->setAlignment(llvm::Align(pageBytes));
  }
}

} // namespace sheer::lift
