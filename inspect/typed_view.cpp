// The typed tree as an outline: what lowering is given.

#include "inspect/outline.h"
#include "inspect/source_views.h"

#include <llvm/ADT/StringExtras.h>

#include <array>

namespace sheer::inspect {
namespace {

using namespace typed;

std::string nameOf(const Variable& variable) {
  return variable.name.empty() ? "<hidden>" : variable.name.str();
}

std::string quoted(llvm::StringRef text) {
  std::string result;
  llvm::raw_string_ostream(result).write_escaped(text, /*UseHexEscapes=*/true);
  return '"' + result + '"';
}

std::string spell(const Expr& constant) {
  if (constant.text())
    return quoted(*constant.text());
  if (constant.integer())
    return constant.type->is(TypeKind::Bool) ? (constant.integer()->isZero() ? "false" : "true")
                                             : llvm::to_string(*constant.integer());
  const auto* number = constant.as<Constant>();
  return number ? llvm::to_string(std::get<llvm::APFloat>(number->value))
                : constant.span.text().str();
}

std::string spell(const Pattern* pattern) {
  auto all = [](const std::vector<const Pattern*>& patterns, llvm::StringRef separator) {
    return llvm::join(llvm::map_range(patterns, [](const Pattern* part) { return spell(part); }),
                      separator);
  };
  if (const auto* any = pattern->as<AnyPattern>())
    return any->variable ? nameOf(*any->variable) + ": " + pattern->type->name : "_";
  if (const auto* choice = pattern->as<ChoicePattern>())
    return all(choice->choices, " | ");
  if (const auto* value = pattern->as<ValuePattern>())
    return spell(*value->low) +
           (value->high ? (value->isInclusive ? "..=" : "..") + spell(*value->high) : "");
  const auto& whole = *pattern->as<PartsPattern>();
  if (!pattern->type->hasVariants())
    return "(" + all(whole.parts, ", ") + ")";
  return pattern->type->variants[whole.variant].name.str() +
         (whole.parts.empty() ? "" : "(" + all(whole.parts, ", ") + ")");
}

/// Indices and keys are left out: they follow as children.
std::string spell(const Access& access) {
  std::string text = access.variable   ? nameOf(*access.variable)
                     : access.isStatic ? "<constant>"
                                       : "<temporary>";
  for (const Step& step : access.steps)
    text += step.kind == Step::Kind::Field     ? "." + step.container->fields[step.field].name
            : step.kind == Step::Kind::Payload ? "!"
            : step.kind == Step::Kind::Slice   ? "[..]"
                                               : "[_]";
  return text;
}

std::string verbOf(const Access& access, const Type& type) {
  switch (access.mode) {
  case Access::Mode::Copy: return type.isScalar() ? "read" : "copy";
  case Access::Mode::Borrow:
  case Access::Mode::View: return "borrow";
  case Access::Mode::Lend: return "lend";
  case Access::Mode::Write: return "write";
  default: return access.takenParameter ? "move (if the caller is done with it)" : "move";
  }
}

class TypedPrinter : public Outline {
public:
  void print(const Function& function) {
    line((function.is(Function::Kind::Test) ? "test " : "function ") + function.name + " -> " +
             function.result->name,
         [&] {
           for (const Variable* parameter : function.parameters)
             line("parameter " + nameOf(*parameter) + (parameter->isLent() ? ": &" : ": ") +
                  parameter->type->name);
           for (const Variable* capture : function.captures)
             line("capture " + nameOf(*capture) + ": " + capture->type->name);
           print(function.body);
         });
  }

private:
  void print(const Expr* expr) {
    if (expr)
      std::visit([&](const auto& kind) { this->print(kind, *expr); }, expr->kind);
  }
  void children(llvm::ArrayRef<Expr*> exprs) {
    for (const Expr* expr : exprs)
      print(expr);
  }
  void node(const llvm::Twine& text, const Expr& expr, llvm::function_ref<void()> inside) {
    bool hasValue = !expr.type->isUnit() && !expr.type->isNever();
    line(text + (hasValue ? " : " + expr.type->name : ""), inside);
  }
  void node(const llvm::Twine& text, const Expr& expr, llvm::ArrayRef<Expr*> parts) {
    node(text, expr, [&] { children(parts); });
  }

  void print(const Blank& /*blank*/, const Expr& expr) { node("zero", expr, Exprs()); }
  void print(const Constant& /*constant*/, const Expr& expr) {
    node("constant " + spell(expr), expr, Exprs());
  }
  void print(const Access& access, const Expr& expr) {
    node(verbOf(access, *expr.type) + " " + spell(access), expr, [&] {
      print(access.value);
      for (const Step& step : access.steps)
        children({step.operand, step.end});
    });
  }
  void print(const Construct& construct, const Expr& expr) {
    node(expr.type->hasVariants() ? "build " + expr.type->variants[construct.variant].name.str()
                                  : "build",
         expr, construct.parts);
  }
  void print(const Repeat& repeat, const Expr& expr) {
    node("repeat", expr, Exprs{repeat.value, repeat.count});
  }
  void print(const Unary& unary, const Expr& expr) {
    node("unary " + spelling(unary.op), expr, unary.operand);
  }
  void print(const Binary& binary, const Expr& expr) {
    node("binary " + spelling(binary.op), expr, Exprs{binary.left, binary.right});
  }
  void print(const Convert& convert, const Expr& expr) {
    node(convert.isChecked ? "convert" : "as", expr, convert.value);
  }
  void print(const Call& call, const Expr& expr) {
    node(call.function ? "call " + call.function->name : "call", expr, [&] {
      print(call.callee);
      children(call.arguments);
    });
  }
  void print(const Closure& closure, const Expr& expr) {
    node("closure " + closure.function->name, expr, closure.captures);
  }
  void print(const Format& format, const Expr& expr) {
    constexpr std::array verbs{"format", "print", "print to standard error"};
    node(verbs[static_cast<size_t>(format.sink)], expr, [&] {
      for (const Format::Piece& piece : format.pieces) {
        if (!piece.text.empty())
          line("text " + quoted(piece.text));
        print(piece.value);
      }
    });
  }
  void print(const Intrinsic& intrinsic, const Expr& expr) {
    // The rest occur only in the library, which is not shown.
    constexpr std::array names{"length", "tag", "assert", "panic", "fail", "exit"};
    node(names.at(static_cast<size_t>(intrinsic.kind)), expr, intrinsic.operands);
  }
  void print(const VectorMethod& method, const Expr& expr) {
    node("vector " + method.name.text(), expr, method.operands);
  }
  void print(const Block& block, const Expr& expr) {
    node("block", expr, [&] {
      children(block.statements);
      print(block.result);
    });
  }
  void print(const If& branch, const Expr& expr) {
    node("if", expr, Exprs{branch.condition, branch.then, branch.otherwise});
  }
  void print(const Match& match, const Expr& expr) {
    node("match", expr, [&] {
      print(match.subject);
      for (const Match::Arm& arm : match.arms)
        line("arm " + spell(arm.pattern) + (arm.guard ? ", with a guard" : ""),
             [&] { children({arm.guard, arm.body}); });
    });
  }
  void print(const Let& let, const Expr& expr) {
    node((let.pattern->global() ? "global " : "let ") + spell(let.pattern), expr,
         Exprs{let.subject, let.otherwise});
  }
  void print(const Assign& assign, const Expr& expr) {
    node("assign " + (assign.op ? spelling(*assign.op) : "") + "=", expr,
         Exprs{assign.target, assign.value});
  }
  void print(const While& loop, const Expr& expr) {
    node(loop.condition ? "while" : "loop", expr, Exprs{loop.condition, loop.body});
  }
  void print(const ForRange& loop, const Expr& expr) {
    node("for " + nameOf(*loop.counter) +
             (loop.isInclusive ? ": from, through, step" : ": from, until, step"),
         expr, Exprs{loop.from, loop.to, loop.step, loop.body});
  }
  void print(const ForEach& loop, const Expr& expr) {
    node("for " + spell(loop.key) + ", " + spell(loop.value), expr, Exprs{loop.subject, loop.body});
  }
  void print(const Jump& jump, const Expr& /*expr*/) {
    line(llvm::Twine(jump.isBreak ? "break" : "continue") + " the loop of line " +
         llvm::Twine(jump.loop->span.position().line));
  }
  void print(const Return& leave, const Expr& expr) { node("return", expr, leave.value); }
};

} // namespace

void printTypedTree(const Function& function, llvm::raw_ostream& out) {
  TypedPrinter printer;
  printer.print(function);
  printer.writeTo(out);
}

} // namespace sheer::inspect
