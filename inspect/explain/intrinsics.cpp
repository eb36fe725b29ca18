// The functions that are built into LLVM, by their names without `llvm.` and the types at the end.

#include "inspect/explain/narrator.h"

#include <llvm/IR/Intrinsics.h>

namespace sheer::inspect {
namespace {

constexpr llvm::StringLiteral zeroIsPoison =
    "If its second argument is true, an input of 0 gives poison.";
constexpr llvm::StringLiteral isVolatile = "Its last argument says whether the access is volatile.";

constexpr llvm::StringLiteral funnel =
    "A funnel shift of a value with itself is a rotation; the count wraps at the width.";

/// On vectors, these work on each lane separately.
constexpr auto laneByLane = std::to_array<Wording>({
    {"sadd.with.overflow", "a pair: $0 plus $1, and whether that overflowed as signed numbers"},
    {"uadd.with.overflow", "a pair: $0 plus $1, and whether that overflowed as unsigned numbers"},
    {"ssub.with.overflow", "a pair: $0 minus $1, and whether that overflowed as signed numbers"},
    {"usub.with.overflow", "a pair: $0 minus $1, and whether that overflowed as unsigned numbers"},
    {"smul.with.overflow", "a pair: $0 times $1, and whether that overflowed as signed numbers"},
    {"umul.with.overflow", "a pair: $0 times $1, and whether that overflowed as unsigned numbers"},
    {"sadd.sat", "$0 plus $1, stopping at the limits of a signed $t"},
    {"uadd.sat", "$0 plus $1, stopping at the largest unsigned $t"},
    {"ssub.sat", "$0 minus $1, stopping at the limits of a signed $t"},
    {"usub.sat", "$0 minus $1, as unsigned numbers, stopping at 0"},
    {"sshl.sat", "$0 shifted left by $1, stopping at the limits of a signed $t"},
    {"ushl.sat", "$0 shifted left by $1, stopping at the largest unsigned $t"},
    {"smax", "the greater of $0 and $1, as signed numbers"},
    {"smin", "the lesser of $0 and $1, as signed numbers"},
    {"umax", "the greater of $0 and $1, as unsigned numbers"},
    {"umin", "the lesser of $0 and $1, as unsigned numbers"},
    {"abs", "the absolute value of $0",
     "The lowest number gives poison if the second argument is true, and otherwise itself."},
    {"scmp", "-1, 0 or 1 as $0 is less than, equal to or greater than $1, signed"},
    {"ucmp", "-1, 0 or 1 as $0 is less than, equal to or greater than $1, unsigned"},
    {"ctpop", "the number of bits that are set in $0"},
    {"ctlz", "the number of zeros above the highest set bit of $0", zeroIsPoison},
    {"cttz", "the number of zeros below the lowest set bit of $0", zeroIsPoison},
    {"bswap", "$0 with its bytes in reverse order"},
    {"bitreverse", "$0 with its bits in reverse order"},
    {"fshl", "$0 shifted left by $2, filled from the top of $1", funnel},
    {"fshr", "$1 shifted right by $2, filled from the bottom of $0", funnel},

    {"sqrt", "the square root of $0"},
    {"fabs", "the absolute value of $0"},
    {"copysign", "the magnitude of $0 with the sign of $1"},
    {"floor", "$0 rounded down to a whole number"},
    {"ceil", "$0 rounded up to a whole number"},
    {"trunc", "$0 rounded towards zero to a whole number"},
    {"round lround llround", "the whole number nearest to $0; halves go away from zero"},
    {"roundeven rint nearbyint lrint llrint",
     "the whole number nearest to $0; halves go to the even one"},
    {"sin", "the sine of $0 radians"},
    {"cos", "the cosine of $0 radians"},
    {"tan", "the tangent of $0 radians"},
    {"sincos", "a pair: the sine and the cosine of $0 radians"},
    {"asin", "the angle whose sine is $0"},
    {"acos", "the angle whose cosine is $0"},
    {"atan", "the angle whose tangent is $0"},
    {"atan2", "the angle of the point whose y is $0 and whose x is $1"},
    {"sinh", "the hyperbolic sine of $0"},
    {"cosh", "the hyperbolic cosine of $0"},
    {"tanh", "the hyperbolic tangent of $0"},
    {"pow powi", "$0 to the power of $1"},
    {"exp", "e to the power of $0"},
    {"exp2", "2 to the power of $0"},
    {"exp10", "10 to the power of $0"},
    {"ldexp", "$0 times 2 to the power of $1"},
    {"log", "the natural logarithm of $0"},
    {"log2", "the logarithm of $0 to base 2"},
    {"log10", "the logarithm of $0 to base 10"},
    {"fma", "$0 times $1 plus $2, rounded just once"},
    {"fmuladd", "$0 times $1 plus $2, in one step or two, whichever is faster"},
    {"maxnum maximumnum", "the greater of $0 and $1; if one is NaN, the other"},
    {"minnum minimumnum", "the lesser of $0 and $1; if one is NaN, the other"},
    {"maximum", "the greater of $0 and $1; NaN if either is"},
    {"minimum", "the lesser of $0 and $1; NaN if either is"},
    {"is.fpclass", "whether $0 is of a kind (NaN, infinite, zero, ...) picked by the bits of $1"},
    {"fptosi.sat", "$0 rounded towards zero and clamped to a signed $t; NaN gives 0"},
    {"fptoui.sat", "$0 rounded towards zero and clamped to an unsigned $t; NaN gives 0"},
    {"ptrmask", "the pointer $0, with only those bits of its address that are set in $1"},

    {"masked.load", "what is in memory at $0 where $1 is true, and to $2 elsewhere"},
    {"masked.store", "Writes $0 to memory at $1, only where $2 is true"},
    {"masked.gather", "what the pointer in $0 points to where $1 is true, and to $2 elsewhere"},
    {"masked.scatter", "Writes $0 through the pointer in $1, only where $2 is true"},
});

constexpr auto others = std::to_array<Wording>({
    {"memcpy memcpy.inline", "Copies $2 bytes from $1 to $0; the two must not partly overlap",
     isVolatile},
    {"memmove", "Copies $2 bytes from $1 to $0; the two may overlap", isVolatile},
    {"memset memset.inline", "Fills $2 bytes at $0 with the byte $1", isVolatile},
    {"lifetime.start", "Marks the stack slot $0 as in use from here, with no value in it yet"},
    {"lifetime.end", "Marks the stack slot $0 as no longer in use, so its space can be reused"},
    {"invariant.start", "Promises that $0 bytes at $1 do not change from here on"},
    {"stacksave", "the present top of the stack, to go back to later"},
    {"stackrestore", "Takes the stack back to $0, which frees the slots made since then"},
    {"prefetch", "Hints that the memory at $0 will soon be needed"},
    {"objectsize", "the number of bytes from $0 to the end of its object, if LLVM can tell"},
    {"threadlocal.address", "the address of this thread's copy of $0"},
    {"load.relative", "the address $0 plus the 32-bit offset that is stored $1 bytes past it"},
    {"frameaddress", "the address of the stack frame that is $0 calls up"},
    {"returnaddress", "the return address of the frame that is $0 calls up"},

    {"assume", "Lets the optimiser assume that $0 is true; it is not checked"},
    {"expect expect.with.probability", "$0, with a hint that it is probably $1"},
    {"is.constant", "whether the optimiser finds $0 to be a constant"},
    {"experimental.noalias.scope.decl", "Marks where a `noalias` promise starts; it makes no code"},
    {"trap ubsantrap", "Stops the program at once, usually with an illegal instruction"},
    {"debugtrap", "Stops in the debugger, like a breakpoint"},
    {"donothing", "Does nothing"},
    {"sideeffect", "Does nothing, but counts as an effect, so a loop around it is kept"},
    {"eh.typeid.for", "the number by which a `landingpad` reports the exception type $0"},
    {"va_start", "Sets up the list at $0 for reading this function's variadic arguments"},
    {"va_copy", "Copies the list of variadic arguments at $1 to $0"},
    {"va_end", "Finishes with the list of variadic arguments at $0"},

    {"vector.reduce.add", "the sum of all the lanes of $0"},
    {"vector.reduce.mul", "the product of all the lanes of $0"},
    {"vector.reduce.and", "the bits that are set in every lane of $0"},
    {"vector.reduce.or", "the bits that are set in any lane of $0"},
    {"vector.reduce.xor", "the bits that are set in an odd number of the lanes of $0"},
    {"vector.reduce.smax", "the greatest lane of $0, as signed numbers"},
    {"vector.reduce.smin", "the least lane of $0, as signed numbers"},
    {"vector.reduce.umax", "the greatest lane of $0, as unsigned numbers"},
    {"vector.reduce.umin", "the least lane of $0, as unsigned numbers"},
    {"vector.reduce.fadd", "$0 plus all the lanes of $1"},
    {"vector.reduce.fmul", "$0 times all the lanes of $1"},
    {"vector.reduce.fmax", "the greatest lane of $0, passing over any NaN"},
    {"vector.reduce.fmin", "the least lane of $0, passing over any NaN"},
    {"vector.reduce.fmaximum", "the greatest lane of $0; NaN if any is"},
    {"vector.reduce.fminimum", "the least lane of $0; NaN if any is"},
    {"vector.reverse", "$0 with its lanes in reverse order"},
    {"vector.extract", "the part of $0 that starts at lane $1"},
    {"vector.insert", "a copy of $0 with $1 put in, starting at lane $2"},
    {"masked.expandload", "successive values from $0 in the lanes where $1 is true; elsewhere $2"},
    {"masked.compressstore", "Writes the lanes of $0 where $2 is true, one after another, at $1"},
    {"get.active.lane.mask", "a mask of the lanes whose number plus $0 is less than $1"},
    {"stepvector", "the vector 0, 1, 2 and so on"},
    {"vscale", "the factor by which this processor scales scalable vectors"},
});

} // namespace

std::optional<KnownFunction> knownIntrinsic(const llvm::Function& function) {
  if (function.getIntrinsicID() == llvm::Intrinsic::not_intrinsic)
    return std::nullopt;
  llvm::StringRef name = llvm::Intrinsic::getBaseName(function.getIntrinsicID());
  name.consume_front("llvm.");
  if (const Wording* wording = lookUp(laneByLane, name))
    return KnownFunction{wording->text.str(), wording->note, /*isLaneByLane=*/true};
  if (const Wording* wording = lookUp(others, name))
    return KnownFunction{wording->text.str(), wording->note};
  return std::nullopt;
}

} // namespace sheer::inspect
