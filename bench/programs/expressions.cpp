#include <cstdint>
#include <cstdio>
#include <memory>
#include <utility>

namespace {

constexpr long modulus = 1'000'003;

enum class Kind : uint8_t { Number, X, Add, Multiply };

struct Expr;
using Tree = std::unique_ptr<Expr>;

struct Expr {
  Kind kind;
  long number;
  Tree left, right;
};

Tree leaf(Kind kind, long number) {
  return std::make_unique<Expr>(kind, number);
}

Tree branch(Kind kind, Tree left, Tree right) {
  return std::make_unique<Expr>(kind, 0, std::move(left), std::move(right));
}

long apply(Kind kind, long a, long b) {
  return (kind == Kind::Add ? a + b : a * b) % modulus;
}

Tree grow(long depth, long& state) {
  state = state * 48271 % 2147483647;
  if (depth == 0)
    return state % 3 == 0 ? leaf(Kind::X, 0) : leaf(Kind::Number, state % 10);
  Kind kind = state % 2 == 0 ? Kind::Add : Kind::Multiply;
  Tree left = grow(depth - 1, state);
  Tree right = grow(depth - 1, state);
  return branch(kind, std::move(left), std::move(right));
}

Tree folded(const Expr& expr) {
  if (!expr.left)
    return leaf(expr.kind, expr.number);
  Tree left = folded(*expr.left);
  Tree right = folded(*expr.right);
  if (left->kind == Kind::Number && right->kind == Kind::Number)
    return leaf(Kind::Number, apply(expr.kind, left->number, right->number));
  return branch(expr.kind, std::move(left), std::move(right));
}

long evaluate(const Expr& expr, long x) {
  switch (expr.kind) {
  case Kind::Number: return expr.number;
  case Kind::X: return x;
  default: return apply(expr.kind, evaluate(*expr.left, x), evaluate(*expr.right, x));
  }
}

} // namespace

int main() {
  long state = 1;
  long total = 0;
  for (long round = 0; round < 500; ++round) {
    Tree expr = grow(12, state);
    total += evaluate(*folded(*expr), 2) + evaluate(*expr, 3);
  }
  std::printf("%ld\n", total);
}
