// Recognises an error of LLVM's parser by its wording, and reads the rest from the tokens near it.

#include "codegen/import/explain.h"
#include "codegen/import/tokens.h"

#include <llvm/Support/Regex.h>

namespace sheer::import {
namespace {

using llvm::StringRef;

class Explainer {
public:
  Explainer(const SourceFile& file, uint32_t offset, StringRef error, Diagnostics& diagnostics)
      : tokens_(file), at_(tokens_.at(offset)), error_(error), diagnostics_(diagnostics) {}

  void explain() {
    StringRef token = tokens_[at_];
    if (says("expected instruction opcode") && (token == "}" || token.ends_with(":")))
      missingTerminator();
    else if (says("multiple definition of local value|redefinition of argument"))
      assignedTwice();
    else if (says("(instruction|label|argument) expected to be numbered '%?([0-9]+)'"))
      outOfOrder(parts_[2]);
    else if (says(R"(got type '(\[([0-9]+) x i8])' but expected '\[([0-9]+) x i8]')") &&
             token.starts_with("c\""))
      report(Message::IrStringLength, counted(std::stoull(parts_[2].str()), "byte"), parts_[3],
             parts_[1]);
    else if (says("use of undefined value '(.*)'"))
      undefined(parts_[1]);
    else if (says("'(.*)' is not a basic block"))
      labelDefinition(report(Message::IrNotABlock, parts_[1]));
    else if (says("'(.*)' defined with type '(.*)' but expected '(.*)'"))
      labelDefinition(report(Message::IrTypeMismatch, parts_[1], parts_[2], parts_[3]));
    else if (says("instruction forward referenced with type '(.*)'"))
      usedAsOtherType(parts_[1]);
    else if (says("integer constant must have|floating point constant invalid|null must be a"))
      report(Message::IrWrongConstant, token);
    else if (says("value doesn't match function result type '(.*)'"))
      report(Message::IrWrongReturn, parts_[1])
          .label(tokens_.span(tokens_.nextGlobal(startOfFunction())), "defined here");
    else
      report(Message::IrInvalid, error_);
  }

private:
  /// Leaves what the groups of `pattern` match in `parts_`.
  bool says(StringRef pattern) { return llvm::Regex(pattern).match(error_, &parts_); }

  template <typename... Arguments>
  Diagnostic& report(Message message, const Arguments&... arguments) {
    return diagnostics_.report(tokens_.span(at_), message, arguments...);
  }

  size_t startOfFunction() const {
    size_t index = at_;
    while (index > 0 && tokens_[index] != "define")
      --index;
    return index;
  }

  /// The first token of this function, before the error, that is the same name and `isWanted`.
  std::optional<Span> earlier(llvm::function_ref<bool(size_t)> isWanted) const {
    std::string name = nameIn(tokens_[at_]);
    for (size_t index = startOfFunction(); index < at_; ++index) {
      bool isLocal = tokens_[index].starts_with("%") || tokens_[index].ends_with(":");
      if (isLocal && nameIn(tokens_[index]) == name && isWanted(index))
        return tokens_.span(index);
    }
    return std::nullopt;
  }

  std::optional<Span> earlierDefinition() const {
    size_t endOfParameters = tokens_.after(tokens_.nextGlobal(startOfFunction()) + 1);
    return earlier([&](size_t index) {
      return index < endOfParameters || tokens_[index + 1] == "=" || tokens_[index].ends_with(":");
    });
  }

  void labelDefinition(Diagnostic& diagnostic) const {
    if (std::optional<Span> definition = earlierDefinition())
      diagnostic.label(*definition, "defined here");
  }

  /// The parser only notices at the next label or `}`, but the place to mend is the line before.
  void missingTerminator() {
    Span last = tokens_.span(tokens_.startOfLine(at_ - 1)).to(tokens_.span(at_ - 1));
    diagnostics_.report(last, Message::IrNoTerminator);
  }

  void assignedTwice() {
    Diagnostic& diagnostic = report(Message::IrAssignedTwice, tokens_[at_]);
    if (std::optional<Span> first = earlierDefinition())
      diagnostic.label(*first, "first assigned here");
  }

  void outOfOrder(StringRef nextNumber) {
    if (tokens_[at_].starts_with("%") && earlierDefinition())
      assignedTwice();
    else
      report(Message::IrOutOfOrder, tokens_[at_].rtrim(':'), nextNumber);
  }

  void undefined(StringRef name) {
    bool endsPairOfPhi = tokens_[at_ - 1] == "," && tokens_[at_ + 1] == "]";
    if (name.starts_with("@"))
      report(tokens_[at_ + 1] == "(" ? Message::IrUndefinedFunction : Message::IrUndefinedGlobal,
             name);
    else if (tokens_[at_ - 1] == "label" || endsPairOfPhi)
      report(Message::IrUndefinedLabel, name.drop_front());
    else
      report(Message::IrUndefinedRegister, name);
  }

  void usedAsOtherType(StringRef type) {
    std::optional<Span> use = earlier([](size_t) { return true; });
    if (use && type == "label")
      diagnostics_.report(*use, Message::IrNotABlock, use->text())
          .label(tokens_.span(at_), "defined here");
    else if (use)
      report(Message::IrUsedAsOtherType, tokens_[at_], type).label(*use, "used here");
    else
      report(Message::IrInvalid, error_);
  }

  Tokens tokens_;
  size_t at_;
  StringRef error_;
  llvm::SmallVector<StringRef> parts_;
  Diagnostics& diagnostics_;
};

} // namespace

void explainParseError(const SourceFile& file, uint32_t offset, StringRef error,
                       Diagnostics& diagnostics) {
  Explainer(file, offset, error, diagnostics).explain();
}

} // namespace sheer::import
