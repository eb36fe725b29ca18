#include "inspect/ir_view.h"

#include "inspect/explain/explain.h"
#include "inspect/tidy.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/IR/AssemblyAnnotationWriter.h>
#include <llvm/Support/FormattedStream.h>
#include <llvm/Transforms/Utils/Cloning.h>

#include <map>

namespace sheer::inspect {
namespace {

using Detail = IrOptions::Detail;
/// From each value of a tidied copy back to the subject's own. Empty if there is no copy.
using Originals = llvm::DenseMap<const llvm::Value*, const llvm::Value*>;

std::unique_ptr<llvm::Module> makeTidyCopy(const Subject& subject, Detail detail,
                                           Originals& originals) {
  std::vector<llvm::Function*> functions = subject.functions();
  llvm::DenseSet<const llvm::GlobalValue*> shown(llvm::from_range, functions);
  llvm::ValueToValueMapTy copies;
  std::unique_ptr<llvm::Module> copy =
      llvm::CloneModule(*subject.module, copies, [&](const llvm::GlobalValue* global) {
        return llvm::isa<llvm::GlobalVariable>(global) || shown.contains(global);
      });
  for (const auto& [original, copied] : copies)
    originals[copied] = original;
  for (llvm::Function* function : llvm::reverse(functions)) {
    auto* copied = llvm::cast<llvm::Function>(copies[function]);
    copy->getFunctionList().splice(copy->begin(), copy->getFunctionList(), copied->getIterator());
    if (detail != Detail::AsWritten)
      nameValues(*copied);
  }
  removeClutter(*copy);
  if (detail != Detail::AsWritten)
    removeAttributes(*copy);
  if (detail == Detail::Tidy)
    removeTarget(*copy);
  return copy;
}

llvm::StringRef labelIn(llvm::StringRef line) {
  size_t afterQuotes = line.starts_with('"') ? line.find('"', 1) : 0;
  return line.take_front(line.find(':', afterQuotes) + 1);
}

/// Notes what LLVM is printing on each line.
class RowMaker : public llvm::AssemblyAnnotationWriter {
public:
  RowMaker(const Subject& subject, const llvm::Module& printed, const Originals& originals,
           bool explains)
      : subject_(subject), printed_(printed), originals_(originals) {
    if (explains)
      explainer_.emplace(printed);
  }

  Rows make() {
    std::string text;
    llvm::raw_string_ostream out(text);
    printed_.print(out, this);
    Rows rows;
    for (size_t number = 0; llvm::StringRef line : llvm::split(text, '\n')) {
      Row row = std::move(notes_[number++]);
      // LLVM cannot be told to leave out the `; preds =` after a label, or the gaps between
      // declarations.
      row.text = llvm::isa_and_nonnull<llvm::BasicBlock>(row.value) ? labelIn(line) : line;
      bool followsGap =
          rows.empty() || rows.back().text.empty() || rows.back().text.starts_with("declare");
      if ((line.empty() && followsGap) || line.starts_with("; Function Attrs"))
        continue;
      continueFrom(rows.empty() ? Row() : rows.back(), row);
      explainHeader(row);
      rows.push_back(std::move(row));
    }
    if (!rows.empty() && rows.back().text.empty())
      rows.pop_back();
    return rows;
  }

  void emitFunctionAnnot(const llvm::Function* function,
                         llvm::formatted_raw_ostream& out) override {
    bool hasAttributeComment = llvm::any_of(function->getAttributes().getFnAttrs(),
                                            std::not_fn(&llvm::Attribute::isStringAttribute));
    unsigned line = out.getLine() + (hasAttributeComment ? 1 : 0);
    if (!function->isDeclaration())
      notes_[line] = {.source = subject_.lineOf(*original(function)),
                      .value = original(function),
                      .function = original(function)};
    explain(line, *function);
  }

  void emitBasicBlockStartAnnot(const llvm::BasicBlock* block,
                                llvm::formatted_raw_ostream& out) override {
    if (!block->hasName() && block->isEntryBlock())
      return; // it has no label
    notes_[out.getLine() - 1] = {.value = original(block), .block = original(block)};
    explain(out.getLine() - 1, *block);
  }

  void emitInstructionAnnot(const llvm::Instruction* instruction,
                            llvm::formatted_raw_ostream& out) override {
    const llvm::Instruction& own = *original(instruction);
    notes_[out.getLine()] = {
        .source = subject_.lineOf(own.getDebugLoc()), .value = &own, .block = own.getParent()};
  }

  void printInfoComment(const llvm::Value& value, llvm::formatted_raw_ostream& out) override {
    if (const auto* variable = llvm::dyn_cast<llvm::GlobalVariable>(&value))
      explain(out.getLine(), *variable);
    if (const auto* instruction = llvm::dyn_cast<llvm::Instruction>(&value))
      explain(out.getLine(), *instruction);
    if (const auto* call = llvm::dyn_cast<llvm::CallInst>(&value))
      if (std::string comment = subject_.commentOn(*original(call)); !comment.empty())
        out << "  ; " << comment;
  }

private:
  template <typename Kind>
  const Kind* original(const Kind* value) const {
    return originals_.empty() ? value : llvm::cast<Kind>(originals_.lookup(value));
  }

  void explain(unsigned line, const auto& value) {
    if (explainer_)
      notes_[line].about = explainer_->explain(value);
  }

  /// A function takes many rows, and so does a `switch`.
  static void continueFrom(const Row& previous, Row& row) {
    if (!row.function && previous.text != "}")
      row.function = previous.function;
    if (!row.value && row.text.starts_with(" "))
      std::tie(row.source, row.block) = std::tie(previous.source, previous.block);
  }

  /// LLVM tells an annotation writer nothing about these lines.
  void explainHeader(Row& row) {
    if (!explainer_)
      return;
    if (row.text.starts_with("target triple"))
      row.about = explainTriple(printed_.getTargetTriple());
    else if (row.text.starts_with("target datalayout"))
      row.about = explainDataLayout(printed_.getDataLayoutStr());
    else if (row.text.starts_with("attributes #"))
      row.about = {"A group of attributes. Its number stands for all of them on the functions and "
                   "calls above."};
    else if (llvm::StringRef name = llvm::StringRef(row.text).split(" = type ").first;
             name.consume_front("%"))
      if (const llvm::StructType* type =
              llvm::StructType::getTypeByName(printed_.getContext(), name.trim('"')))
        row.about = explainer_->explain(*type);
  }

  const Subject& subject_;
  const llvm::Module& printed_;
  const Originals& originals_;
  std::optional<Explainer> explainer_;
  std::map<unsigned, Row> notes_;
};

} // namespace

Rows listIr(const Subject& subject, IrOptions options) {
  Originals originals;
  std::unique_ptr<llvm::Module> copy =
      options.detail == Detail::Raw ? nullptr : makeTidyCopy(subject, options.detail, originals);
  return RowMaker(subject, copy ? *copy : *subject.module, originals, options.explains).make();
}

Rows listFunction(const Subject& subject, const llvm::Function& function, bool explains) {
  // The explanations need the data layout, to give offsets.
  Rows rows = listIr(subject.only(function.getName()), {Detail::WithTarget, explains});
  std::erase_if(rows, [](const Row& row) { return !row.function; });
  return rows;
}

Rows listEachFunction(const Subject& subject) {
  Rows rows;
  for (const llvm::Function* function : subject.functions())
    llvm::append_range(rows, listFunction(subject, *function, /*explains=*/true));
  return rows;
}

} // namespace sheer::inspect
