#include "codegen/lower/checks.h"

#include "codegen/lower/lanes.h"

namespace sheer::lower {

void trapIf(Emitter& emitter, Value* condition, Value* site, llvm::StringRef format,
            Values values) {
  emitter.when(anyLane(emitter, condition), "trap", [&] {
    llvm::SmallVector<Value*> shown;
    for (Value* value : values)
      shown.push_back(firstLaneWhere(emitter, condition, value));
    emitter.callNoReturn("sheer_trap", {site, emitter.unit.data.cString(format, "message")}, shown);
  });
}

llvm::StringRef printfCode(const Type* type) {
  return type->isSigned ? "%ld" : "%lu";
}

Value* checkedIndex(Emitter& emitter, const Type* indexType, Value* index, Value* length,
                    LazySite site) {
  auto* knownIndex = llvm::dyn_cast<llvm::ConstantInt>(index);
  auto* knownLength = llvm::dyn_cast<llvm::ConstantInt>(length);
  if (!emitter.unit.options.isChecked ||
      (knownIndex && knownLength && knownIndex->getZExtValue() < knownLength->getZExtValue()))
    return index;
  return emitter.callHelper(
      checkHelper(indexType->isSigned ? "index" : "index.unsigned", emitter.layout.i64,
                  {"index", "length"}),
      {index, length, site()},
      [&](Emitter& check, Values given) {
        // A negative index is a huge unsigned one, so one comparison does for both ends.
        trapIf(check, check.CreateICmpUGE(given[0], given[1], "is.outside"), given[2],
               "index " + printfCode(indexType).str() + " is out of range for length %ld",
               given.take_front(2));
        return given[0];
      },
      "index");
}

Value* checkedLanes(Emitter& emitter, const Type* indexType, Value* index, unsigned count,
                    Value* length, Value* site) {
  return emitter.callHelper(
      checkHelper(indexType->isSigned ? "lanes" : "lanes.unsigned", emitter.layout.i64,
                  {"index", "count", "length"}),
      {index, emitter.getInt64(count), length, site},
      [&](Emitter& check, Values given) {
        // This stays the same throughout a loop, which leaves one comparison for each turn.
        Value* starts =
            check.CreateBinaryIntrinsic(llvm::Intrinsic::usub_sat, given[2],
                                        check.CreateSub(given[1], check.getInt64(1)), {}, "starts");
        trapIf(check, check.CreateICmpUGE(given[0], starts, "is.outside"), given[3],
               "index " + printfCode(indexType).str() +
                   " with %ld lanes is out of range for length %ld",
               given.take_front(3));
        return given[0];
      },
      "index");
}

Value* checkedCount(Emitter& emitter, const Type* countType, Value* count, uint64_t elementSize,
                    Value* site) {
  // x86-64 gives a program 47 bits of address.
  uint64_t most = (uint64_t{1} << 47) / std::max<uint64_t>(elementSize, 1);
  return emitter.callHelper(
      checkHelper(countType->isSigned ? "count" : "count.unsigned", emitter.layout.i64,
                  {"count", "most"}),
      {count, emitter.getInt64(most), site},
      [&](Emitter& check, Values given) {
        trapIf(check, check.CreateICmpUGT(given[0], given[1], "is.impossible"), given[2],
               "an array cannot have " + printfCode(countType).str() + " elements", given[0]);
        return given[0];
      },
      "count");
}

Value* checkedStatus(Emitter& emitter, Value* status, Value* site) {
  return emitter.callHelper(
      checkHelper("status", emitter.layout.i64, {"status"}), {status, site},
      [](Emitter& check, Values given) {
        trapIf(check, check.CreateICmpUGT(given[0], check.getInt64(255), "is.outside"), given[1],
               "exit status %ld is out of range: it must be 0 to 255", given[0]);
        return given[0];
      },
      "status");
}

void checkSlice(Emitter& emitter, const SliceBounds& bounds, Value* length, LazySite site) {
  if (!emitter.unit.options.isChecked)
    return;
  auto code = [](bool isSigned) { return std::string(isSigned ? "%ld" : "%lu"); };
  std::string range =
      code(bounds.isFromSigned) + (bounds.isInclusive ? "..=" : "..") + code(bounds.isToSigned);
  std::string name = std::string("slice") + (bounds.isInclusive ? ".inclusive" : "") +
                     (bounds.isFromSigned ? "" : ".from.unsigned") +
                     (bounds.isToSigned ? "" : ".to.unsigned");
  emitter.callHelper(
      checkHelper(name, nullptr, {"from", "to", "length"}),
      {bounds.from, bounds.to, length, site()}, [&](Emitter& check, Values given) {
        // Saturating, so that `..=u64.MAX` does not wrap round to an empty slice.
        Value* end =
            !bounds.isInclusive
                ? given[1]
                : check.CreateBinaryIntrinsic(bounds.isToSigned ? llvm::Intrinsic::sadd_sat
                                                                : llvm::Intrinsic::uadd_sat,
                                              given[1], check.getInt64(1));
        Value* isBackwards = check.CreateICmpUGT(given[0], end);
        Value* isOutside =
            check.CreateOr(isBackwards, check.CreateICmpUGT(end, given[2]), "is.outside");
        trapIf(check, isOutside, given[3], "slice " + range + " is out of range for length %ld",
               given.take_front(3));
        return nullptr;
      });
}

void checkThat(Emitter& emitter, llvm::StringRef name, Value* condition, llvm::StringRef message,
               Value* site) {
  emitter.callHelper(checkHelper(name, nullptr, {"holds"}), {condition, site},
                     [&](Emitter& check, Values given) {
                       trapIf(check, check.CreateNot(given[0]), given[1], message);
                       return nullptr;
                     });
}

void checkWithDetail(Emitter& emitter, llvm::StringRef name, Value* condition,
                     llvm::StringRef message, Value* detail, Value* site) {
  emitter.callHelper(checkHelper(name, nullptr, {"holds", "detail"}), {condition, detail, site},
                     [&](Emitter& check, Values given) {
                       check.when(check.CreateNot(given[0]), "trap", [&] {
                         check.callNoReturn(
                             "sheer_panic",
                             {given[2], check.unit.data.cString(message, "message"), given[1]});
                       });
                       return nullptr;
                     });
}

Emitter::Helper checkHelper(const llvm::Twine& name, llvm::Type* result,
                            std::vector<llvm::StringRef> parameters) {
  parameters.emplace_back("site");
  return {("checked." + name).str(), nullptr, result, std::move(parameters),
          /*isAlwaysInlined=*/true};
}

} // namespace sheer::lower
