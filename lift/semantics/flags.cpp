#include "lift/semantics/rules.h"

namespace sheer::lift {
namespace {

/// A condition, its opposite, and the one or two flags of which any makes it true.
struct Condition {
  llvm::StringRef holds;
  llvm::StringRef fails;
  Flag first;
  std::optional<Flag> second;
};

constexpr auto conditions = std::to_array<Condition>({{"o", "no", Overflow},
                                                      {"b", "ae", Carry},
                                                      {"e", "ne", Zero},
                                                      {"be", "a", Carry, Zero},
                                                      {"s", "ns", Sign},
                                                      {"p", "np", Parity},
                                                      {"l", "ge", Less},
                                                      {"le", "g", Less, Zero}});

} // namespace

Value* condition(Cpu& cpu, llvm::StringRef suffix) {
  for (const auto& [holds, fails, first, second] : conditions) {
    if (suffix != holds && suffix != fails)
      continue;
    Value* any = cpu.get(first);
    any = second ? cpu.CreateOr(any, cpu.get(*second)) : any;
    return suffix == holds ? any : cpu.CreateNot(any);
  }
  return nullptr;
}

std::vector<llvm::StringRef> conditionSuffixes() {
  std::vector<llvm::StringRef> suffixes;
  for (const Condition& each : conditions)
    llvm::append_values(suffixes, each.holds, each.fails);
  return suffixes;
}

void setFlags(Cpu& cpu, Value* result, Lazy carry, Lazy overflow, Lazy less) {
  if (carry)
    cpu.set(Carry, carry);
  cpu.set(Zero, [&] { return cpu.CreateIsNull(result); });
  cpu.set(Sign, [&] { return cpu.CreateIsNeg(result); });
  cpu.set(Overflow, overflow);
  cpu.set(Less, [&] { return less ? less() : cpu.CreateXor(cpu.CreateIsNeg(result), overflow()); });
  cpu.set(Parity, [&] {
    Value* ones =
        cpu.CreateUnaryIntrinsic(llvm::Intrinsic::ctpop, cpu.CreateTrunc(result, cpu.getInt8Ty()));
    return cpu.CreateNot(cpu.CreateTrunc(ones, cpu.getInt1Ty()));
  });
}

} // namespace sheer::lift
