#include "inspect/trace.h"

#include "inspect/ir_view.h"
#include "inspect/terminal.h"
#include "inspect/tidy.h"

#include <llvm/Analysis/VectorUtils.h>
#include <llvm/IR/CFG.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/Support/FormatVariadic.h>

namespace sheer::inspect {
namespace {

using llvm::Value;

/// The text of a value, with holes for the parts that are known only at run time.
struct Shape {
  std::string text;
  std::vector<Value*> arguments;
};

class Tracer : private llvm::IRBuilder<> {
public:
  Tracer(llvm::Module& module, TraceOptions options)
      : IRBuilder(module.getContext()), module_(module), options_(options) {}

  /// `rows` lists the function at `position` among those of the subject.
  void instrument(const Rows& rows, size_t position) {
    for (auto [index, row] : llvm::enumerate(rows)) {
      auto* value = const_cast<Value*>(row.value);
      if (!value || llvm::isa<llvm::BasicBlock>(value))
        continue;
      label_ = options_.isRecorded
                   ? llvm::formatv(R"("function":{0},"row":{1})", position, index).str()
                   : labelOf(row);
      if (auto* function = llvm::dyn_cast<llvm::Function>(value))
        traceEntry(*function);
      else
        trace(*llvm::cast<llvm::Instruction>(value));
    }
  }

private:
  /// The row, padded so that the values line up.
  std::string labelOf(const Row& row) const {
    constexpr size_t valueColumn = 56;
    llvm::StringRef text =
        llvm::StringRef(row.text).split("  ; ").first.split(", align ").first.trim().rtrim(" {[");
    for (llvm::StringRef word : {"define ", "internal "})
      text.consume_front(word);
    std::string label;
    llvm::raw_string_ostream out(label);
    out.enable_colors(options_.usesColour);
    printCode(text, out);
    out.indent(valueColumn - std::min(valueColumn, text.size()));
    return label;
  }

  void traceEntry(llvm::Function& function) {
    SetInsertPoint(&function.getEntryBlock().front());
    Shape shape;
    for (llvm::Argument& argument : function.args()) {
      addText(shape, (shape.text.empty() ? "%" : ", %") + argument.getName() + " = ");
      addValue(shape, &argument);
    }
    report(StepKind::Enter, shape);
    start_ = &*GetInsertPoint();
  }

  void trace(llvm::Instruction& instruction) {
    for (Value* operand : instruction.operands())
      if (auto* global =
              llvm::dyn_cast<llvm::GlobalVariable>(operand->stripInBoundsConstantOffsets()))
        nameGlobal(*global);
    if (auto* phi = llvm::dyn_cast<llvm::PHINode>(&instruction))
      return tracePhi(*phi);
    if (instruction.isEHPad())
      return;
    SetInsertPoint(&instruction);
    if (instruction.isTerminator())
      return traceTerminator(instruction);

    auto* call = llvm::dyn_cast<llvm::CallInst>(&instruction);
    if (call) {
      call->setTailCallKind(llvm::CallInst::TCK_None);
      report(StepKind::Call, {});
    }
    SetInsertPoint(instruction.getNextNode());
    if (auto* slot = llvm::dyn_cast<llvm::AllocaInst>(&instruction))
      nameMemory(
          slot,
          slot->getAllocationSize(module_.getDataLayout()).value_or(llvm::TypeSize::getFixed(1)),
          "%");
    auto* store = llvm::dyn_cast<llvm::StoreInst>(&instruction);
    Shape shape;
    if (!call || !call->use_empty())
      addValue(shape, store ? store->getValueOperand() : &instruction);
    report(call ? StepKind::Returned : StepKind::Plain, shape);
  }

  /// A twin of the phi chooses, by the same edge, the name of the block that control came from.
  void tracePhi(llvm::PHINode& phi) {
    llvm::BasicBlock* block = phi.getParent();
    if (block->isEHPad())
      return;
    if (&phi == &*block->begin())
      afterPhis_ = &*block->getFirstNonPHIIt();
    SetInsertPoint(&phi);
    llvm::PHINode* edge = CreatePHI(getPtrTy(), phi.getNumIncomingValues());
    for (llvm::BasicBlock* from : phi.blocks())
      edge->addIncoming(nameOf(*from), from);
    SetInsertPoint(afterPhis_);
    Shape shape;
    addValue(shape, &phi);
    shape.text += ", from %s";
    shape.arguments.push_back(edge);
    report(StepKind::Plain, shape);
  }

  void traceTerminator(llvm::Instruction& instruction) {
    Shape shape;
    if (auto* leave = llvm::dyn_cast<llvm::ReturnInst>(&instruction);
        leave && leave->getReturnValue())
      addValue(shape, leave->getReturnValue());
    if (auto* branch = llvm::dyn_cast<llvm::BranchInst>(&instruction);
        branch && branch->isConditional())
      shape = {"%s",
               {CreateSelect(branch->getCondition(), nameOf(*branch->getSuccessor(0)),
                             nameOf(*branch->getSuccessor(1)))}};
    if (auto* choice = llvm::dyn_cast<llvm::SwitchInst>(&instruction)) {
      Value* target = nameOf(*choice->getDefaultDest());
      for (auto option : choice->cases())
        target = CreateSelect(CreateICmpEQ(choice->getCondition(), option.getCaseValue()),
                              nameOf(*option.getCaseSuccessor()), target);
      shape = {"%s", {target}};
    }
    report(llvm::isa<llvm::ReturnInst>(instruction) ? StepKind::Leave : StepKind::Plain, shape);
  }

  static void addText(Shape& shape, const llvm::Twine& text) {
    for (char character : text.str())
      shape.text.append(character == '%' ? 2 : 1, character);
  }

  void addValue(Shape& shape, Value* value) {
    llvm::Type* type = value->getType();
    auto hole = [&](const char* code, Value* argument) {
      shape.text += code;
      shape.arguments.push_back(argument);
    };
    if (type->isIntegerTy(1))
      hole("%b", CreateZExt(value, getInt64Ty()));
    else if (type->isIntegerTy() && type->getIntegerBitWidth() <= 64)
      hole("%i", CreateSExt(value, getInt64Ty()));
    else if (type->isIntegerTy(128))
      addHalves(shape, value);
    else if (type->isFloatTy() || type->isDoubleTy() || type->isX86_FP80Ty())
      hole(type->isFloatTy() ? "%f" : "%d", CreateFPCast(value, getDoubleTy()));
    else if (type->isPointerTy())
      hole("%p", value);
    else if (llvm::isa<llvm::FixedVectorType>(type) || type->isAggregateType())
      addParts(shape, value);
    else if (!type->isVoidTy())
      shape.text += "?";
  }

  void addHalves(Shape& shape, Value* value) {
    shape.text += "%i * 2^64 + %u";
    llvm::append_values(shape.arguments, CreateTrunc(CreateAShr(value, 64), getInt64Ty()),
                        CreateTrunc(value, getInt64Ty()));
  }

  void addParts(Shape& shape, Value* whole) {
    constexpr uint64_t mostShown = 16;
    llvm::Type* type = whole->getType();
    auto* vector = llvm::dyn_cast<llvm::FixedVectorType>(type);
    uint64_t count = vector              ? vector->getNumElements()
                     : type->isArrayTy() ? type->getArrayNumElements()
                                         : type->getStructNumElements();
    llvm::StringRef brackets = vector ? "<>" : type->isArrayTy() ? "[]" : "{}";
    shape.text += brackets.front();
    for (unsigned index = 0; index < std::min(count, mostShown); ++index) {
      shape.text += index == 0 ? "" : ", ";
      // A vector is built up from poison, so the lanes that are not yet set hold any bits at all.
      if (vector && llvm::isa_and_present<llvm::PoisonValue>(llvm::findScalarElement(whole, index)))
        shape.text += "poison";
      else
        addValue(shape,
                 vector ? CreateExtractElement(whole, index) : CreateExtractValue(whole, index));
    }
    shape.text += (count > mostShown ? ", ..." : "") + brackets.take_back().str();
  }

  Value* text(const llvm::Twine& contents) {
    Value*& known = texts_[contents.str()];
    return known = known ? known : CreateGlobalString(contents.str(), "", 0, &module_);
  }

  Value* nameOf(const llvm::BasicBlock& block) { return text("%" + block.getName()); }

  /// The callee is in this process, so its address will do in place of a symbol.
  void callHost(llvm::FunctionType* type, auto* function, llvm::ArrayRef<Value*> arguments) {
    CreateCall(type, CreateIntToPtr(getInt64(reinterpret_cast<uintptr_t>(function)), getPtrTy()),
               arguments);
  }

  void nameGlobal(llvm::GlobalVariable& global) {
    SetInsertPoint(start_);
    if (global.getValueType()->isSized() && !global.isThreadLocal())
      nameMemory(&global, module_.getDataLayout().getTypeAllocSize(global.getValueType()), "@");
  }

  void nameMemory(Value* start, uint64_t size, const char* sigil) {
    callHost(llvm::FunctionType::get(getVoidTy(), {getPtrTy(), getInt64Ty(), getPtrTy()}, false),
             traceMemory, {start, getInt64(size), text(sigil + start->getName())});
  }

  void report(StepKind kind, const Shape& shape) {
    std::vector<Value*> arguments{getInt32(options_.steps), getInt32(options_.isRecorded),
                                  getInt32(static_cast<uint32_t>(kind)), text(label_),
                                  text(shape.text)};
    llvm::append_range(arguments, shape.arguments);
    callHost(
        llvm::FunctionType::get(
            getVoidTy(), {getInt32Ty(), getInt32Ty(), getInt32Ty(), getPtrTy(), getPtrTy()}, true),
        traceStep, arguments);
  }

  llvm::Module& module_;
  TraceOptions options_;
  std::string label_;
  /// The first instruction of the function, and the first after the phis of the block, as they
  /// were.
  llvm::Instruction* start_ = nullptr;
  llvm::Instruction* afterPhis_ = nullptr;
  llvm::StringMap<Value*> texts_;
};

} // namespace

void addTracing(const Subject& subject, TraceOptions options) {
  for (llvm::Function* function : subject.functions())
    nameValues(*function);
  llvm::DenseMap<const llvm::Function*, Rows> listings;
  for (Row& row : listIr(subject))
    listings[row.function].push_back(std::move(row));

  Tracer tracer(*subject.module, options);
  for (auto [position, symbol] : llvm::enumerate(subject.symbols))
    if (const llvm::Function* function = subject.module->getFunction(symbol))
      tracer.instrument(listings[function], position);
}

} // namespace sheer::inspect
