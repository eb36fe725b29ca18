#include "frontend/ownership/path.h"

namespace sheer::ownership {

using typed::Step;

namespace {

bool isSameStep(const Step* first, const Step* second) {
  bool isFixed = first->kind == Step::Kind::Field || first->kind == Step::Kind::Payload;
  return first == second || (isFixed && first->kind == second->kind &&
                             first->field == second->field && first->variant == second->variant);
}

bool isVague(const Step* step) {
  return step->kind == Step::Kind::Slice || step->kind == Step::Kind::Unknown;
}

bool areDifferentConstants(const typed::Expr& first, const typed::Expr& second) {
  return first.integer() && second.integer() &&
         !llvm::APSInt::isSameValue(*first.integer(), *second.integer());
}

} // namespace

Path Path::resolved() const {
  Path result = *this;
  while (result.holder->source.holder) {
    const Path& source = result.holder->source;
    result.steps.insert(result.steps.begin(), source.steps.begin(), source.steps.end());
    result.holder = source.holder;
  }
  return result;
}

const typed::Variable* Path::global() const {
  if (holder->source.holder)
    return holder->source.global();
  return holder->variable && holder->variable->isGlobal ? holder->variable : nullptr;
}

Overlap overlapOf(const Path& first, const Path& second) {
  Overlap overlap{.isPossible = first.holder == second.holder};
  for (auto [a, b] : llvm::zip(first.steps, second.steps)) {
    if (!overlap.isPossible)
      break;
    overlap.sharesMap |= a->kind == Step::Kind::Entry || b->kind == Step::Kind::Entry;
    overlap.sharesBox |= a->container->isBoxed() && !b->isUnshared;
    if (isSameStep(a, b))
      continue;
    // From here on the two paths do not count in the same way.
    if (isVague(a) || isVague(b) || a->variant != b->variant)
      break;
    bool areFields = a->kind == Step::Kind::Field || b->kind == Step::Kind::Field ||
                     a->kind == Step::Kind::Payload;
    if (areFields || (a->operand && b->operand && areDifferentConstants(*a->operand, *b->operand)))
      overlap.isPossible = false;
    else if (a->operand && b->operand)
      overlap.deciders.emplace_back(a->operand, b->operand);
  }
  return overlap;
}

bool covers(const Path& outer, const Path& inner) {
  return outer.holder == inner.holder && outer.steps.size() <= inner.steps.size() &&
         std::equal(outer.steps.begin(), outer.steps.end(), inner.steps.begin(), isSameStep);
}

} // namespace sheer::ownership
