#include "frontend/check/coverage.h"

#include "frontend/source/limits.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FormatVariadic.h>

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

/// Holds any value of any of our integer types, and the one after it.
using Wide = __int128;

/// The integers from `low` up to, but not including, `end`.
struct Interval {
  Wide low;
  Wide end;
};

Wide wide(const APSInt& value) {
  return value.isSigned() ? Wide{value.getSExtValue()} : Wide{value.getZExtValue()};
}

Interval intervalOf(const Pattern& pattern) {
  const auto& [low, high, isInclusive] = *pattern.as<typed::ValuePattern>();
  return {wide(*low->integer()), wide(*(high ? high : low)->integer()) + (isInclusive ? 1 : 0)};
}

std::vector<Interval> valuesOf(const Type& type) {
  if (type.is(TypeKind::Char))
    return {{0, 0xD800}, {0xE000, 0x110000}};
  Wide end = Wide{1} << (type.number - (type.isSigned ? 1 : 0));
  // From zero first, since a small number makes the best example.
  return {{0, end}, {type.isSigned ? -end : 0, 0}};
}

std::string spell(Wide value, const Type& type) {
  if (type.is(TypeKind::Bool))
    return value == 0 ? "false" : "true";
  if (type.is(TypeKind::Char))
    return llvm::formatv("'\\u{{{0:x-}}'", static_cast<uint32_t>(value));
  return value < 0 ? std::to_string(static_cast<int64_t>(value))
                   : std::to_string(static_cast<uint64_t>(value));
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
    Table table;
    for (const Row& row : rows)
      addExpanded(row, table);
    cases_ += table.size();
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
    return splitOne(table, columns, "_", [](size_t /*row*/) { return false; });
  }

  bool isOverLimit() const { return cases_ > limits::matchCases; }

private:
  static bool matchesAll(const Row& row) {
    return llvm::all_of(row,
                        [](const Pattern* next) { return !next || next->as<typed::AnyPattern>(); });
  }

  /// The case in which the next value is `example`, which the rows that pass `accepts` match.
  Missing splitOne(const Table& table, const TypeList& columns, std::string example, auto accepts) {
    Table rest;
    for (auto [index, row] : llvm::enumerate(table))
      if (!row.back() || accepts(index))
        rest.emplace_back(row.begin(), row.end() - 1);
    Missing missing = findMissing(rest, columns);
    if (missing)
      missing->push_back(std::move(example));
    return missing;
  }

  Missing splitVariants(const Table& table, const Type& type, const TypeList& columns) {
    for (unsigned variant = 0; variant < type.formCount(); ++variant) {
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
    std::set<Wide> ends;
    std::vector<Interval> accepted;
    for (const Row& row : table) {
      accepted.push_back(row.back() ? intervalOf(*row.back()) : Interval{});
      ends.insert({accepted.back().low, accepted.back().end});
    }
    for (const Interval& values : valuesOf(type)) {
      for (Wide value = values.low; value < values.end;) {
        if (Missing missing = splitOne(table, columns, spell(value, type), [&](size_t row) {
              return accepted[row].low <= value && value < accepted[row].end;
            }))
          return missing;
        auto next = ends.upper_bound(value);
        value = next == ends.end() ? values.end : *next;
      }
    }
    return std::nullopt;
  }

  size_t cases_ = 0;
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
