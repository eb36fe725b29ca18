// A function reduced to what ownership cares about: the reads, writes and calls in it, and the
// orders in which they can happen. Events are numbered as they stand in the source.
#pragma once

#include "frontend/ownership/path.h"

namespace sheer::ownership {

/// A place that is lent at some event, and the loan before it that is still in force.
struct Loan {
  Holder* holder;
  const Loan* outer;
  /// In a guard: the arms after it rely on the subject being what it was.
  bool isFrozen = false;
};

/// The first and last event of a loop, and the loop around it.
struct LoopRange {
  EventId first;
  EventId last;
  const LoopRange* outer;
};

struct Event {
  enum class Kind : uint8_t {
    /// Only a point for control to pass.
    Point,
    Read,
    /// Changes or lends `path`.
    Write,
    /// Gives `path` a new value without looking at the old one.
    Overwrite,
    /// Gives a global its first value.
    Initialise,
    Call,
    /// Makes `function` into a value.
    Mention,
    Exit,
  };

  Kind kind;
  /// The access, call or closure. Null for the later reads of a borrow or a loan.
  typed::Expr* expr = nullptr;
  Path path;
  /// Null in the call of a function value.
  typed::Function* function = nullptr;
  const typed::Effects* effects = nullptr;

  const Loan* loans = nullptr;
  const LoopRange* loop = nullptr;
  llvm::SmallVector<EventId, 2> next;
  llvm::SmallVector<EventId, 2> previous;

  bool changesPath() const { return kind == Kind::Write || kind == Kind::Overwrite; }
};

/// A borrowed argument, which the callee could be allowed to take.
struct Offer {
  Holder* argument;
  /// Null for a function value, which is always told whether it may.
  const typed::Variable* parameter;
  /// The point at which all arguments are ready.
  EventId ready;
};

/// A value that is put together to be an argument, an operand or a subject.
struct Temporary {
  typed::Expr* expr;
  Holder* holder;
  /// The point just before its evaluation.
  EventId first;
  const typed::Variable* parameter = nullptr;
};

struct FlowGraph {
  typed::Function* function;
  std::vector<Event> events;
  std::vector<Offer> offers;
  std::vector<Temporary> temporaries;
  std::deque<Holder> holders;
  std::deque<Loan> loans;
  std::deque<LoopRange> loops;
  /// The steps that patterns and loops take, which are not in the tree.
  std::deque<typed::Step> steps;
};

void buildFlowGraph(FlowGraph& graph);

} // namespace sheer::ownership
