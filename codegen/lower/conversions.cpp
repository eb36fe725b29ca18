// Conversions between scalars, and with the same code between the lanes of vectors.

#include "codegen/lower/checks.h"
#include "codegen/lower/lanes.h"

#include <cmath>

namespace sheer::lower {
namespace {

bool alwaysFits(const Type& from, const Type& to) {
  if (to.isFloat() || &from == &to)
    return true;
  if (from.isFloat())
    return false;
  if (to.is(TypeKind::Char))
    return from.number == 8 && !from.isSigned;
  uint64_t valueBits = from.is(TypeKind::Char) ? 21 : from.number - (from.isSigned ? 1 : 0);
  return (to.isSigned || !from.isSigned) && valueBits <= to.number - (to.isSigned ? 1 : 0);
}

/// LLVM's own conversion, which for a float that does not fit is poison.
Value* emitPlain(Emitter& emitter, const Type* from, const Type* to, Value* value) {
  llvm::Type* target = shapedLike(value, emitter.layout.of(to));
  return emitter.CreateCast(
      llvm::CastInst::getCastOpcode(value, from->isSigned, target, to->isSigned), value, target);
}

void checkFloatFits(Emitter& check, const Type* from, const Type* to, Value* value, Value* site) {
  value = check.CreateFPExt(value, shapedLike(value, check.getDoubleTy()));
  auto number = [&](double known) { return llvm::ConstantFP::get(value->getType(), known); };
  double end = std::ldexp(1.0, static_cast<int>(to->number) - (to->isSigned ? 1 : 0));
  // The greatest float that truncates to too little. Near -2^63 floats are more than 1 apart.
  double below = to->isSigned ? std::min(-end - 1, std::nextafter(-end, -HUGE_VAL)) : -1;
  Value* isOutside = check.CreateOr(check.CreateFCmpULE(value, number(below)),
                                    check.CreateFCmpOGE(value, number(end)), "is.outside");
  check.when(anyLane(check, isOutside), "trap", [&] {
    check.callNoReturn("sheer_trap_on_float",
                       {site, firstLaneWhere(check, isOutside, value), check.getInt32(from->number),
                        check.unit.data.cString(to->name)});
  });
}

void checkIntegerFits(Emitter& check, const Type* from, const Type* to, Value* value, Value* site) {
  Value* wide = widen(check, from, value);
  Value* isOutside = nullptr;
  if (to->is(TypeKind::Char)) {
    Value* isSurrogate = check.CreateICmpEQ(check.CreateLShr(wide, 11),
                                            check.getInt64(0xD800 >> 11), "is.surrogate");
    isOutside = check.CreateOr(check.CreateICmpUGT(wide, check.getInt64(0x10FFFF)), isSurrogate);
  } else {
    isOutside =
        check.CreateICmpNE(wide, widen(check, to, emitPlain(check, from, to, value)), "changes");
    if (from->isSigned != to->isSigned)
      isOutside = check.CreateOr(isOutside, check.CreateIsNeg(wide));
  }
  trapIf(check, isOutside, site, printfCode(from).str() + " does not fit in " + to->name, wide);
}

} // namespace

Value* widen(Emitter& emitter, const Type* type, Value* value) {
  return emitter.CreateIntCast(value, shapedLike(value, emitter.layout.i64), type->isSigned,
                               "wide");
}

Value* emitCast(Emitter& emitter, const Type* from, const Type* to, Value* value) {
  if (!from->isFloat() || !to->isInteger())
    return emitPlain(emitter, from, to, value);
  return emitter.CreateIntrinsic(shapedLike(value, emitter.layout.of(to)),
                                 to->isSigned ? llvm::Intrinsic::fptosi_sat
                                              : llvm::Intrinsic::fptoui_sat,
                                 value, {}, "saturated");
}

Value* emitConversion(Emitter& emitter, const Type* from, const Type* to, Value* value,
                      LazySite site) {
  std::string name = sizedName(*from) + ".to." + sizedName(*to);
  llvm::Type* result = emitter.layout.inRegister(to);
  from = from->lane();
  to = to->lane();
  if (!emitter.unit.options.isChecked || alwaysFits(*from, *to))
    return emitPlain(emitter, from, to, value);
  return emitter.callHelper(
      checkHelper(name, result, {"value"}), {value, site()},
      [&](Emitter& check, Values given) {
        if (from->isFloat())
          checkFloatFits(check, from, to, given[0], given[1]);
        else
          checkIntegerFits(check, from, to, given[0], given[1]);
        return emitPlain(check, from, to, given[0]);
      },
      "converted");
}

} // namespace sheer::lower
