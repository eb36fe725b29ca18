#include "frontend/check/coverage.h"

#include "frontend/source/limits.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FormatVariadic.h>
#include <llvm/Support/ScopedPrinter.h>

#include <set>

namespace sheer {
namespace {

using llvm::APSInt;
using typed::Pattern;

/// The next column is at the back. Null matches anything.
using Row = std::vector<const Pattern*>;
using Table = std::vector<Row>;
/// An uncovered value for each column, or nothing if all values are covered.
using Missing = std::optional<std::vector<std::string>>;

/// The integers from `low` up to, but not including, `end`.
struct Interval {
  APSInt low;
  APSInt end;
};

APSInt wide(const APSInt& value) {
  return APSInt(value.extend(66), /*isUnsigned=*/false);
}

Interval intervalOf(const typed::ValuePattern& pattern) {
  APSInt end = wide(*(pattern.high ? pattern.high : pattern.low)->integer());
  return {wide(*pattern.low->integer()), pattern.isInclusive ? ++end : end};
}

std::vector<Interval> valuesOf(const Type& type) {
  auto number = [](int64_t value) { return wide(APSInt::get(value)); };
  if (type.is(TypeKind::Char))
    return {{number(0), number(0xD800)}, {number(0xE000), number(0x110000)}};
  APSInt end = ++wide(APSInt::getMaxValue(type.number, !type.isSigned));
  // From zero first, since a small number makes the best example.
  return {{number(0), end}, {wide(APSInt::getMinValue(type.number, !type.isSigned)), number(0)}};
}

std::string spell(const APSInt& value, const Type& type) {
  if (type.is(TypeKind::Bool))
    return value.isZero() ? "false" : "true";
  if (type.is(TypeKind::Char))
    return llvm::formatv("'\\u{{{0:x-}}'", value.getZExtValue());
  return llvm::to_string(value);
}

std::string spell(const Type& type, unsigned variant, llvm::ArrayRef<std::string> reversedParts) {
  std::string parts = llvm::join(llvm::reverse(reversedParts), ", ");
  if (!type.hasVariants())
    return "(" + parts + ")";
  return (type.is(TypeKind::Enum) ? "." : "") + type.variants[variant].name.str() +
         (parts.empty() ? "" : "(" + parts + ")");
}

/// Adds `row` to `table`, as one row for each choice in its next column.
void addExpanded(Row row, Table& table) {
  const Pattern* next = row.back();
  if (const auto* choice = next ? next->as<typed::ChoicePattern>() : nullptr) {
    for (const Pattern* one : choice->choices) {
      row.back() = one;
      addExpanded(row, table);
    }
    return;
  }
  if (next && next->as<typed::AnyPattern>())
    row.back() = nullptr;
  table.push_back(std::move(row));
}

class Search {
public:
  Missing findMissing(const Table& rows, TypeList columns) {
    if (rows.empty())
      return std::vector<std::string>(columns.size(), "_");
    if (isOverLimit() || llvm::any_of(rows, matchesAll))
      return std::nullopt;
    ++cases_;
    Table table;
    for (const Row& row : rows)
      addExpanded(row, table);
    const Type& type = *columns.back();
    columns.pop_back();

    auto hasIn = [&](auto test) {
      return llvm::any_of(table, [&](const Row& row) { return row.back() && test(*row.back()); });
    };
    if (hasIn([](const Pattern& next) { return next.as<typed::PartsPattern>(); }))
      return splitVariants(table, type, columns);
    if (hasIn([](const Pattern& next) { return next.as<typed::ValuePattern>()->low->integer(); }))
      return splitIntegers(table, type, columns);
    // Strings and floats have too many values to list: only a row that takes them all counts.
    return splitOne(table, columns, "_", [](const Pattern&) { return false; });
  }

  bool isOverLimit() const { return cases_ > limits::matchCases; }

private:
  static bool matchesAll(const Row& row) {
    return llvm::all_of(row,
                        [](const Pattern* next) { return !next || next->as<typed::AnyPattern>(); });
  }

  /// The case in which the next value is `example`, which the patterns that pass `accepts` match.
  Missing splitOne(const Table& table, const TypeList& columns, std::string example,
                   llvm::function_ref<bool(const Pattern&)> accepts) {
    Table rest;
    for (const Row& row : table)
      if (!row.back() || accepts(*row.back()))
        rest.emplace_back(row.begin(), row.end() - 1);
    Missing missing = findMissing(rest, columns);
    if (missing)
      missing->push_back(std::move(example));
    return missing;
  }

  Missing splitVariants(const Table& table, const Type& type, const TypeList& columns) {
    for (unsigned variant = 0; variant < std::max<size_t>(type.variants.size(), 1); ++variant) {
      TypeList parts = type.partsOf(variant);
      Table rest;
      for (const Row& row : table) {
        const auto* next = row.back() ? row.back()->as<typed::PartsPattern>() : nullptr;
        if (row.back() && (!next || next->variant != variant))
          continue;
        Row& inner = rest.emplace_back(row.begin(), row.end() - 1);
        for (size_t index = parts.size(); index-- > 0;)
          inner.push_back(next ? next->parts[index] : nullptr);
      }
      TypeList innerColumns = columns;
      llvm::append_range(innerColumns, llvm::reverse(parts));
      if (Missing missing = findMissing(rest, innerColumns)) {
        std::string example =
            spell(type, variant, llvm::ArrayRef(*missing).take_back(parts.size()));
        missing->resize(columns.size());
        missing->push_back(example);
        return missing;
      }
    }
    return std::nullopt;
  }

  /// Between two neighbouring ends of patterns all values fare alike, so one is tried for each gap.
  Missing splitIntegers(const Table& table, const Type& type, const TypeList& columns) {
    std::set<APSInt> ends;
    for (const Row& row : table)
      if (row.back())
        for (auto [low, end] : {intervalOf(*row.back()->as<typed::ValuePattern>())})
          ends.insert({low, end});
    for (const Interval& values : valuesOf(type)) {
      for (APSInt value = values.low; value < values.end;) {
        if (Missing missing =
                splitOne(table, columns, spell(value, type), [&](const Pattern& next) {
                  Interval accepted = intervalOf(*next.as<typed::ValuePattern>());
                  return accepted.low <= value && value < accepted.end;
                }))
          return missing;
        auto next = ends.upper_bound(value);
        value = next == ends.end() ? values.end : *next;
      }
    }
    return std::nullopt;
  }

  unsigned cases_ = 0;
};

} // namespace

Coverage findCoverage(llvm::ArrayRef<const Pattern*> patterns, const Type* type) {
  Table table;
  for (const Pattern* pattern : patterns)
    table.push_back({pattern});
  Search search;
  Missing missing = search.findMissing(table, {type});
  return {missing ? std::optional(missing->front()) : std::nullopt, search.isOverLimit()};
}

} // namespace sheer
