#include "tests/differential/values.h"

#include <algorithm>
#include <set>

namespace sheer::differential {
namespace {

bool search(const Type& type, Kind wanted, std::set<const Type*>& seen) {
  if (!seen.insert(&type).second)
    return false;
  Types inner = type.parts;
  for (const Type::Variant& variant : type.variants)
    inner.insert(inner.end(), variant.payload.begin(), variant.payload.end());
  return type.is(wanted) ||
         std::ranges::any_of(inner, [&](const Type* part) { return search(*part, wanted, seen); });
}

bool haveEqualEntries(const Type& map, const Values& left, Values right) {
  return std::ranges::all_of(left, [&](const Value& entry) {
    auto other = findEntry(map, right, entry.parts[0]);
    return other != right.end() && areEqual(*map.parts[1], entry.parts[1], other->parts[1]);
  });
}

} // namespace

const Type& Type::partAt(Wide variant, size_t index) const {
  if (!variants.empty())
    return *variants[variant].payload[index];
  return *parts[is(Kind::Tuple, Kind::Struct) ? index : 0];
}

bool Type::holds(Kind wanted) const {
  std::set<const Type*> seen;
  return search(*this, wanted, seen);
}

bool Type::hasZero() const {
  if (is(Kind::Tuple, Kind::Struct, Kind::FixedArray))
    return std::ranges::all_of(parts, &Type::hasZero);
  return !is(Kind::Enum, Kind::Result, Kind::Function);
}

size_t Value::weight() const {
  size_t total = 1 + text.size() / 8;
  for (const Value& part : parts)
    total += part.weight();
  return total;
}

Value zeroOf(const Type& type) {
  Value zero;
  if (type.is(Kind::FixedArray, Kind::Vector))
    zero.parts.assign(type.size, zeroOf(*type.parts[0]));
  if (type.is(Kind::Tuple, Kind::Struct))
    for (const Type* part : type.parts)
      zero.parts.push_back(zeroOf(*part));
  if (type.lastDefault)
    zero.parts.back() = *type.lastDefault;
  return zero;
}

bool areEqual(const Type& type, const Value& left, const Value& right) {
  if (left.number != right.number || left.real != right.real || left.text != right.text ||
      left.parts.size() != right.parts.size())
    return false;
  if (type.is(Kind::Map))
    return haveEqualEntries(type, left.parts, right.parts);
  for (size_t index = 0; index < left.parts.size(); ++index)
    if (!areEqual(type.partAt(left.number, index), left.parts[index], right.parts[index]))
      return false;
  return true;
}

bool isLess(const Value& left, const Value& right) {
  if (left.number != right.number)
    return left.number < right.number;
  if (left.text != right.text)
    return left.text < right.text;
  return std::ranges::lexicographical_compare(left.parts, right.parts, isLess);
}

Values::iterator findEntry(const Type& map, Values& entries, const Value& key) {
  return std::ranges::find_if(
      entries, [&](const Value& entry) { return areEqual(*map.parts[0], entry.parts[0], key); });
}

} // namespace sheer::differential
