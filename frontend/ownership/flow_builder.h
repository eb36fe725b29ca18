// Walks a typed tree in the order of evaluation, and writes down its events.
#pragma once

#include "frontend/ownership/flow_graph.h"

#include <llvm/ADT/DenseMap.h>

namespace sheer::ownership {

class FlowBuilder {
public:
  explicit FlowBuilder(FlowGraph& graph) : graph_(graph) {}

  void build();

private:
  using Expr = typed::Expr;
  /// The events after which control comes to the present point.
  using Frontier = llvm::SmallVector<EventId, 2>;
  /// Borrows that an operation has made, and needs until it is done.
  using Pending = llvm::SmallVector<Holder*, 4>;

  struct Loop {
    EventId head;
    Frontier breaks;
  };

  // ---- flow_values.cpp
  void visit(Expr* expr);
  Holder* operand(Expr* expr, Pending& pending);
  Holder* readOnly(Expr* expr, Pending& pending, const typed::Variable* parameter = nullptr);
  void operation(llvm::ArrayRef<Expr*> operands);
  void finish(const Pending& pending);
  void offer(llvm::ArrayRef<Offer> offers);
  Path prepare(typed::Access& access, Pending& pending);
  Holder* touch(Expr& expr, const Path& path, Event::Kind kind);
  void visit(typed::Access& access, Expr& expr);
  void visit(typed::Call& call, Expr& expr);
  void visit(typed::Closure& closure, Expr& expr);
  void visit(typed::Format& format, Expr& expr);
  void visit(typed::Binary& binary, Expr& expr);
  void visit(typed::Assign& assign, Expr& expr);
  void visit(typed::Blank& /*blank*/, Expr& /*expr*/) {}
  void visit(typed::Constant& /*constant*/, Expr& /*expr*/) {}
  void visit(typed::Construct& construct, Expr& /*expr*/) { operation(construct.parts); }
  void visit(typed::Repeat& repeat, Expr& /*expr*/) { operation({repeat.value, repeat.count}); }
  void visit(typed::Unary& unary, Expr& /*expr*/) { visit(unary.operand); }
  void visit(typed::Convert& convert, Expr& /*expr*/) { visit(convert.value); }
  void visit(typed::Intrinsic& intrinsic, Expr& /*expr*/) { operation(intrinsic.operands); }
  void visit(typed::VectorMethod& method, Expr& /*expr*/) { operation(method.operands); }

  // ---- flow_control.cpp
  Holder* subject(Expr* expr);
  void bind(const typed::Pattern& pattern, Path path);
  Path extended(Path path, typed::Step step);
  void loop(Expr& expr, llvm::function_ref<void()> test, llvm::function_ref<void()> body);
  void visit(typed::Block& block, Expr& expr);
  void visit(typed::If& branch, Expr& expr);
  void visit(typed::Match& match, Expr& expr);
  void visit(typed::Let& let, Expr& expr);
  void visit(typed::While& repeat, Expr& expr);
  void visit(typed::ForRange& repeat, Expr& expr);
  void visit(typed::ForEach& repeat, Expr& expr);
  void visit(typed::Jump& jump, Expr& expr);
  void visit(typed::Return& leave, Expr& expr);

  // ---- flow_graph.cpp
  EventId add(Event event);
  void link(const Frontier& from, EventId to);
  /// Also comes here from `other`.
  void merge(const Frontier& other);
  Holder* makeHolder(Holder holder);
  Path pathOf(typed::Variable* variable);
  void read(Holder* holder);
  void beginLoan(Holder* holder, bool isFrozen = false);

  FlowGraph& graph_;
  Frontier frontier_;
  const Loan* loans_ = nullptr;
  const LoopRange* loopRange_ = nullptr;
  llvm::DenseMap<const typed::Variable*, Path> paths_;
  llvm::DenseMap<const Expr*, Loop> loops_;
};

} // namespace sheer::ownership
