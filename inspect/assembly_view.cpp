#include "inspect/assembly_view.h"

#include "codegen/import/demangle.h"
#include "codegen/native/target.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/IR/DIBuilder.h>
#include <llvm/IR/DebugInfo.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/MC/MCAsmInfo.h>
#include <llvm/Support/FormatVariadic.h>
#include <llvm/Support/Regex.h>

namespace sheer::inspect {
namespace {

using llvm::StringRef;

/// Has the assembly say, in `.loc` directives, which source line each instruction is for. The
/// "line" in each is a position in the list that this gives.
std::vector<SourceLine> markLines(const Subject& subject) {
  std::vector<SourceLine> lines(1);
  std::vector<std::pair<llvm::Instruction*, size_t>> marks;
  for (llvm::Function* function : subject.functions()) {
    for (llvm::Instruction& instruction : llvm::instructions(*function)) {
      if (SourceLine line = subject.lineOf(instruction.getDebugLoc()); line != lines.back())
        lines.push_back(line);
      marks.emplace_back(&instruction, lines.size() - 1);
    }
  }

  llvm::Module& module = *subject.module;
  llvm::StripDebugInfo(module);
  llvm::DIBuilder builder(module);
  llvm::DIFile* file = builder.createFile("lines", "");
  builder.createCompileUnit(llvm::DISourceLanguageName(llvm::dwarf::DW_LANG_C), file, "", false, "",
                            0, "", llvm::DICompileUnit::LineTablesOnly);
  for (llvm::Function* function : subject.functions())
    function->setSubprogram(
        builder.createFunction(file, "", "", file, 0, builder.createSubroutineType({}), 0,
                               llvm::DINode::FlagZero, llvm::DISubprogram::SPFlagDefinition));
  for (auto [instruction, index] : marks)
    instruction->setDebugLoc(llvm::DILocation::get(module.getContext(), index, 0,
                                                   instruction->getFunction()->getSubprogram()));
  builder.finalize();
  return lines;
}

bool isInSymbol(char character) {
  return llvm::isAlnum(character) || StringRef("._$").contains(character);
}

/// `text` with each symbol replaced by what `change` gives for it.
std::string mapSymbols(StringRef text, llvm::function_ref<std::string(StringRef)> change) {
  std::string result;
  while (!text.empty()) {
    StringRef symbol = text.take_while(isInSymbol);
    result += symbol.empty() ? text.take_front().str() : change(symbol);
    text = text.drop_front(std::max<size_t>(symbol.size(), 1));
  }
  return result;
}

/// Sorts the lines of an assembly file into code to show, data that may be wanted, and noise.
class Sorter {
public:
  Sorter(const Subject& subject, std::vector<SourceLine> lines, StringRef comment)
      : subject_(subject), lines_(std::move(lines)), comment_(comment) {}

  void add(StringRef line) {
    if (auto [before, name] = line.split("-- Begin function "); !name.empty())
      beginFunction(name);
    else if (line.contains("-- End function"))
      function_ = nullptr;
    else if (function_)
      addCode(line);
    else
      addData(line);
  }

  Rows finish() {
    // Data may refer to more data, so the list of wanted labels grows on the way.
    size_t done = 0;
    while (done < wanted_.size())
      if (auto data = data_.find(wanted_[done++]); data != data_.end() && data->second.size() > 1)
        for (StringRef line : data->second)
          show(line, {});
    return std::move(rows_);
  }

private:
  void beginFunction(StringRef name) {
    function_ =
        llvm::is_contained(subject_.symbols, name) ? subject_.module->getFunction(name) : nullptr;
    line_ = {};
    if (function_ && !rows_.empty())
      rows_.emplace_back();
  }

  void addCode(StringRef line) {
    StringRef code = line.ltrim();
    if (code.consume_front(".loc")) {
      size_t index = 0;
      llvm::getToken(llvm::getToken(code).second).first.getAsInteger(10, index);
      line_ = lines_[index];
    } else if (code.starts_with(comment_)) {
      // A block that control only falls into has a comment in place of a label.
      if (StringRef name = code.rsplit(comment_.str() + " %").second;
          code.contains(" %bb.") && !name.starts_with("bb."))
        rows_.push_back({.text = (comment_ + " %" + name).str(), .function = function_});
    } else if (code == line && (!code.starts_with(".") || code.starts_with(".LBB"))) {
      // The comment after a function's label only repeats its name.
      if (!line.empty())
        show(line.split(comment_.str() + " @").first.rtrim(), {});
    } else if (!code.empty() && !code.starts_with(".")) {
      show(line, line_);
    }
  }

  void addData(StringRef line) {
    static const llvm::Regex isData(
        "^\t[.](asci[iz]|byte|short|hword|half|long|word|quad|xword|dword|zero|skip|int[0-9]+)\t");
    if (!line.starts_with("\t") && !line.starts_with(comment_) && line.contains(':')) {
      label_ = &data_[line.split(':').first];
      label_->push_back(line.take_front(line.find(':') + 1));
    } else if (label_ && isData.match(line)) {
      label_->push_back(line);
    } else if (line.ltrim().starts_with(".section")) {
      label_ = nullptr;
    }
  }

  void show(StringRef line, SourceLine source) {
    bool isText = line.contains(".asci");
    std::string text = isText ? line.str() : mapSymbols(line, [&](StringRef symbol) {
      wanted_.insert(symbol);
      return import::readableName(symbol);
    });
    if (!function_ && !line.starts_with("\t"))
      rows_.emplace_back();
    // As in the IR, four spaces indent, and one column holds the operands.
    auto [operation, operands] = StringRef(text).ltrim('\t').split('\t');
    if (text.starts_with('\t'))
      text = StringRef(llvm::formatv("    {0,-7} {1}", operation, operands).str()).rtrim().str();
    rows_.push_back({.text = std::move(text), .source = source, .function = function_});
  }

  const Subject& subject_;
  std::vector<SourceLine> lines_;
  StringRef comment_;
  const llvm::Function* function_ = nullptr;
  SourceLine line_;
  llvm::StringMap<std::vector<StringRef>> data_;
  std::vector<StringRef>* label_ = nullptr;
  llvm::SetVector<StringRef> wanted_;
  Rows rows_;
};

} // namespace

Rows listAssembly(const Subject& subject, llvm::TargetMachine& machine) {
  Sorter sorter(subject, markLines(subject), machine.getMCAsmInfo()->getCommentString());
  std::string assembly =
      native::emit(*subject.module, machine, llvm::CodeGenFileType::AssemblyFile);
  for (StringRef line : llvm::split(assembly, '\n'))
    sorter.add(line);
  return sorter.finish();
}

} // namespace sheer::inspect
