#include "inspect/graph.h"

#include "codegen/attributes.h"
#include "codegen/import/demangle.h"
#include "codegen/native/memory_file.h"
#include "frontend/source/render.h"
#include "inspect/ir_view.h"
#include "inspect/tidy.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/IR/CFG.h>
#include <llvm/IR/Constants.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/Support/FormatVariadic.h>
#include <llvm/Support/Program.h>
#include <llvm/Support/ScopedPrinter.h>

#include <deque>

namespace sheer::inspect {
namespace {

using llvm::BasicBlock;
using llvm::StringRef;

/// Graphviz gives a meaning to backslashes and to HTML entities, even inside quotes.
std::string escaped(StringRef text) {
  constexpr size_t longest = 90;
  std::string result;
  for (char character : printable(text.take_front(longest)) + (text.size() > longest ? "..." : ""))
    result += character == '&'
                  ? "&amp;"
                  : (character == '"' || character == '\\' ? "\\" : "") + std::string(1, character);
  return result;
}

/// A row as left-aligned lines of a label. Wide nodes would make the whole graph's text tiny.
std::string labelOf(const Row& row) {
  constexpr size_t width = 44;
  StringRef rest = StringRef(row.text).split("  ; traps at").first;
  std::string label;
  while (rest.size() > width) {
    size_t space = rest.find(' ', width - width / 4);
    if (space == StringRef::npos)
      break;
    label += escaped(rest.take_front(space)) + "\\l     ";
    rest = rest.drop_front(space);
  }
  return label + escaped(rest) + "\\l";
}

/// Why control takes the edge to the successor at `index`.
std::string conditionOf(const llvm::Instruction& terminator, unsigned index) {
  if (const auto* choice = llvm::dyn_cast<llvm::SwitchInst>(&terminator))
    return index == 0
               ? "default"
               : llvm::to_string((choice->case_begin() + (index - 1))->getCaseValue()->getValue());
  bool isTest = llvm::isa<llvm::BranchInst>(terminator) && terminator.getNumSuccessors() == 2;
  return !isTest ? "" : index == 0 ? "true" : "false";
}

class GraphWriter {
public:
  explicit GraphWriter(const Subject& subject) : subject_(subject) {
    for (Row& row : listIr(subject))
      if (row.block)
        rows_[row.block].push_back(std::move(row));
    out_ << "digraph {\n  graph [fontname=\"monospace\", labeljust=l];\n  node [shape=box, "
            "fontname=\"monospace\", fontsize=10];\n"
            "  edge [fontname=\"monospace\", fontsize=9];\n";
  }

  std::string finish() { return text_ + "}\n"; }

  void cluster(const std::string& title, llvm::function_ref<void()> contents) {
    out_ << "  subgraph cluster_" << clusters_++ << " {\n    label=\"" << escaped(title)
         << "\"; color=gray;\n";
    contents();
    out_ << "  }\n";
  }

  /// The explorer finds blocks and edges by the ids that they get here.
  void controlFlow(const llvm::Function& function) {
    for (const BasicBlock& block : function) {
      std::string label;
      for (const Row& row : rows_[&block])
        label += labelOf(row);
      node(&block, label, llvm::formatv("id=\"block-{0}\"", id(&block)));
    }
    for (const BasicBlock& block : function)
      for (auto [index, next] : llvm::enumerate(llvm::successors(&block)))
        edge(&block, next,
             llvm::formatv(R"(label="{0}", id="edge-{1}-{2}")",
                           conditionOf(*block.getTerminator(), index), id(&block), id(next)));
  }

  void machineFlow(const MachineGraph& blocks) {
    for (const auto& block : blocks) {
      std::string label;
      for (StringRef line : llvm::split(StringRef(block.first).rtrim(), '\n'))
        label += labelOf({line.str()});
      node(&block, label, "style=filled, fillcolor=ivory");
    }
    for (const auto& block : blocks)
      for (unsigned next : block.second)
        edge(&block, &blocks[next]);
  }

  void dominators(llvm::Function& function) {
    llvm::DominatorTree tree(function);
    for (BasicBlock& block : function) {
      node(&block, escaped(block.getName()));
      if (const llvm::DomTreeNode* own = tree.getNode(&block); own && own->getIDom())
        edge(own->getIDom()->getBlock(), &block);
    }
  }

  /// Solid edges carry values. The dashed chain keeps in order what touches memory or leaves the
  /// block.
  void dataFlow(const BasicBlock& block) {
    const llvm::Instruction* lastEffect = nullptr;
    for (const Row& row : rows_[&block]) {
      const auto* instruction = llvm::dyn_cast_or_null<llvm::Instruction>(row.value);
      if (!instruction)
        continue;
      node(instruction, labelOf(row));
      for (const llvm::Value* operand : instruction->operands())
        dataEdge(*operand, *instruction);
      if (!instruction->mayHaveSideEffects() && !instruction->mayReadFromMemory() &&
          !instruction->isTerminator())
        continue;
      if (const llvm::Instruction* earlier = std::exchange(lastEffect, instruction))
        edge(earlier, instruction, "style=dashed, color=blue");
    }
    inputs_.clear();
  }

  void calls() {
    llvm::SetVector<std::pair<const llvm::Function*, const llvm::Function*>> edges;
    std::vector<llvm::Function*> shown = subject_.functions();
    for (const llvm::Function* caller : shown) {
      node(caller, escaped(import::readableName(caller->getName())));
      for (const llvm::Instruction& instruction : llvm::instructions(*caller))
        if (const auto* call = llvm::dyn_cast<llvm::CallBase>(&instruction);
            call && isWorthShowing(call->getCalledFunction()))
          edges.insert({caller, call->getCalledFunction()});
    }
    for (auto [caller, callee] : edges) {
      if (!ids_.contains(callee))
        node(callee, callee ? escaped(import::readableName(callee->getName())) : "a function value",
             "style=dashed");
      edge(caller, callee);
    }
  }

private:
  /// Intrinsics and Sheer's own helpers are more like instructions than like functions.
  static bool isWorthShowing(const llvm::Function* callee) {
    return !callee || (!callee->isIntrinsic() && !callee->hasFnAttribute(helperAttribute) &&
                       !callee->getName().starts_with("sheer_"));
  }

  void dataEdge(const llvm::Value& operand, const llvm::Instruction& user) {
    const auto* maker = llvm::dyn_cast<llvm::Instruction>(&operand);
    if (!maker && !llvm::isa<llvm::Argument>(operand))
      return;
    // What a phi takes from its own block comes from an earlier turn.
    if (maker && maker->getParent() == user.getParent() && !llvm::isa<llvm::PHINode>(user))
      return edge(maker, &user);
    auto [input, isNew] = inputs_.try_emplace(&operand, nullptr);
    if (isNew) {
      input->second = &outsiders_.emplace_back();
      node(input->second, escaped("%" + operand.getName().str()), "shape=ellipse");
    }
    edge(input->second, &user);
  }

  unsigned id(const void* thing) { return ids_.try_emplace(thing, ids_.size()).first->second; }

  void node(const void* thing, StringRef label, const llvm::Twine& attributes = "") {
    out_ << "    n" << id(thing) << " [label=\"" << label << "\" " << attributes << "];\n";
  }

  void edge(const void* from, const void* to, const llvm::Twine& attributes = "") {
    out_ << "    n" << id(from) << " -> n" << id(to) << " [" << attributes << "];\n";
  }

  const Subject& subject_;
  llvm::DenseMap<const BasicBlock*, Rows> rows_;
  llvm::DenseMap<const void*, unsigned> ids_;
  /// A value from outside has a node of its own in each block that uses it.
  llvm::DenseMap<const llvm::Value*, const void*> inputs_;
  std::deque<char> outsiders_;
  unsigned clusters_ = 0;
  std::string text_;
  llvm::raw_string_ostream out_{text_};
};

} // namespace

llvm::Expected<std::string> describeGraph(const Subject& subject, GraphKind kind, StringRef block) {
  std::vector<llvm::Function*> functions = subject.functions();
  for (llvm::Function* function : functions)
    nameValues(*function);
  GraphWriter writer(subject);
  if (kind == GraphKind::Calls) {
    writer.calls();
    return writer.finish();
  }
  block.consume_front("%");
  bool isFound = block.empty();
  for (llvm::Function* function : functions) {
    std::string name = import::readableName(function->getName());
    if (kind == GraphKind::ControlFlow && subject.machineCode) {
      writer.cluster(name + ", lifted", [&] { writer.controlFlow(*function); });
      writer.cluster(name + ", in machine code",
                     [&] { writer.machineFlow(subject.machineCode->at(function->getName())); });
      continue;
    }
    if (kind != GraphKind::DataFlow) {
      auto contents = [&] {
        kind == GraphKind::ControlFlow ? writer.controlFlow(*function)
                                       : writer.dominators(*function);
      };
      functions.size() == 1 ? contents() : writer.cluster(name, contents);
      continue;
    }
    for (const BasicBlock& each : *function) {
      if (block.empty() || each.getName() == block) {
        writer.cluster(name + ", " + each.getName().str(), [&] { writer.dataFlow(each); });
        isFound = true;
      }
    }
  }
  if (!isFound)
    return llvm::createStringError("there is no block `" + block +
                                   "`; `sheer ir` shows their names");
  return writer.finish();
}

llvm::Expected<std::string> drawGraph(StringRef graphs, StringRef format) {
  llvm::ErrorOr<std::string> dot = llvm::sys::findProgramByName("dot");
  if (!dot)
    return llvm::createStringError("drawing needs Graphviz's `dot`, which is not on the PATH; "
                                   "install it, or write a `.dot` file");
  native::MemoryFile input(graphs);
  native::MemoryFile output;
  if (llvm::sys::ExecuteAndWait(*dot, {"dot", "-T" + format.str()}, std::nullopt,
                                {input.path(), output.path(), std::nullopt}) != 0)
    return llvm::createStringError("Graphviz could not draw the graph");
  return output.contents();
}

} // namespace sheer::inspect
