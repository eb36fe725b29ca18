// Calls of the standard library, and slices.

#include "tests/differential/generator.h"

#include <bit>

namespace sheer::differential {
namespace {

Value callValue(Given& given, size_t function, Values arguments) {
  return (*given[function].function)(given.machine, arguments);
}

Value takeAt(Values& items, Values::iterator position) {
  Value item = *position;
  items.erase(position);
  return item;
}

bool isGrowable(const Type& type) {
  return type.is(Kind::Array, Kind::Map);
}

} // namespace

/// Reads a collection.
Generator::Attempt Generator::query(const Type* type) {
  const Type* whole = anyType([&](const Type& found) {
    if (type == int_)
      return isGrowable(found) || found.is(Kind::Text, Kind::FixedArray);
    return isGrowable(found) && type->is(Kind::Optional) && found.parts.back() == type->parts[0];
  });
  if (!whole && type->hasOrder())
    return apply("max($0, $1)", {expression(type), expression(type)},
                 [](Given& given) { return std::max(given[0], given[1], isLess); });
  if (!whole)
    return std::nullopt;
  if (type == int_)
    return fold(int_, "($0).len()", {expression(whole)}, [](Given& given) {
      return Value::of(given[0].parts.size() + given[0].text.size());
    });
  if (whole->is(Kind::Array))
    return apply("($0).last()", {expression(whole)}, [](Given& given) {
      return given[0].parts.empty() ? Value() : Value::some(given[0].parts.back());
    });
  return apply("($0).get($1)", {expression(whole), expected(whole->parts[0])}, [=](Given& given) {
    auto entry = findEntry(*whole, given[0].parts, given[1]);
    return entry == given[0].parts.end() ? Value() : Value::some(entry->parts[1]);
  });
}

/// Changes a collection in the middle of an expression.
Generator::Attempt Generator::removal(const Type* type) {
  std::optional<Place> place = anyPlace(
      [&](const Type& found) {
        return (found.is(Kind::Array) && found.parts[0] == type) ||
               (isGrowable(found) && type->is(Kind::Optional) &&
                found.parts.back() == type->parts[0]);
      },
      /*isChanged=*/true);
  if (!place)
    return std::nullopt;
  const Type* whole = place->type;
  if (whole->is(Kind::Map))
    return apply("$0.remove($1)", {place->lend(), expected(whole->parts[0])}, [=](Given& given) {
      Values& entries = given[0].parts;
      auto entry = findEntry(*whole, entries, given[1]);
      return entry == entries.end() ? Value() : Value::some(takeAt(entries, entry).parts[1]);
    });
  if (whole->parts[0] == type)
    return apply("$0.@remove($1)", {place->lend(), opaque(below(2))}, [](Given& given) {
      Values& items = given[0].parts;
      return takeAt(items, items.begin() + checkedIndex(given[1], items.size()));
    });
  return pop(*place);
}

Code Generator::pop(const Place& array) {
  return apply("$0.pop()", {array.lend()}, [](Given& given) {
    Values& items = given[0].parts;
    return items.empty() ? Value() : Value::some(takeAt(items, items.end() - 1));
  });
}

Generator::Attempt Generator::integerMethod(const Type* type) {
  if (type == int_ && chance(30)) {
    const Type* operand = anyInteger();
    return apply("($0).count_ones()", {expression(operand)}, [=](Given& given) {
      return Value::of(
          std::popcount(static_cast<uint64_t>(given[0].number) << (64 - operand->size)));
    });
  }
  if (chance(40))
    return apply("@abs($0)", {expression(type)}, [=](Given& given) {
      return given[0].number < 0 ? calculate(*type, "-", {}, given[0]) : given[0];
    });
  return apply("($0).@sum()", {expression(arrayOf(type))}, [=](Given& given) {
    Value total;
    for (const Value& item : given[0].parts)
      total = calculate(*type, "+", total, item);
    return total;
  });
}

Generator::Attempt Generator::search() {
  const Type* whole = anyType([](const Type& found) {
    return found.is(Kind::Text, Kind::Map) || (found.isArray() && found.hasEquality());
  });
  if (!whole)
    return std::nullopt;
  const Type* part = whole == str_ ? str_ : whole->parts[0];
  return apply(whole->is(Kind::Map) ? "($0).has($1)" : "($0).contains($1)",
               {expression(whole), expected(part)}, [=](Given& given) {
                 if (whole->is(Kind::Text))
                   return Value::of(given[0].text.contains(given[1].text));
                 return Value::of(llvm::any_of(given[0].parts, [&](const Value& item) {
                   return areEqual(*part, whole->isArray() ? item : item.parts[0], given[1]);
                 }));
               });
}

/// `map` or `filter`. They call a function value, which might be one that touches a global.
Code Generator::arrayMethod(const Type* type) {
  if (context_.isIsolated)
    return slice(type);
  const Type* element = type->parts[0];
  bool isMap = chance(50);
  const Type* from = isMap ? anyType() : element;
  return apply(isMap ? "($0).map($1)" : "($0).filter($1)",
               {expression(arrayOf(from)), expression(functionOf({from}, isMap ? element : bool_))},
               [=](Given& given) {
                 Value result;
                 for (const Value& item : given[0].parts)
                   if (Value answer = callValue(given, 1, {item}); isMap || answer.number)
                     result.parts.push_back(isMap ? answer : item);
                 return result;
               });
}

Code Generator::slice(const Type* type) {
  size_t extra = below(2);
  return apply(extra > 0 ? "($0)@[$1..=$2]" : "($0)@[$1..$2]",
               {expression(type), opaque(below(2)), opaque(1 + below(2) - extra)},
               [=](Given& given) {
                 Values& items = given[0].parts;
                 if (given[2].number + extra > items.size())
                   throw Fault{"slice"};
                 return Value::of(Values(items.begin() + given[1].number,
                                         items.begin() + given[2].number + extra));
               });
}

Generator::Attempt Generator::mutation() {
  std::optional<Place> place =
      anyPlace([](const Type& found) { return found.is(Kind::Array); }, /*isChanged=*/true);
  if (!place)
    return std::nullopt;
  const Type* element = place->type->parts[0];
  auto method = [&](const std::string& text, Codes arguments, auto change) {
    arguments.insert(arguments.begin(), place->lend());
    return apply("$0.@" + text + ";", arguments, [=](Given& given) {
      change(given[0].parts, given);
      return Value();
    });
  };
  switch (below(element->hasOrder() ? 8 : 7)) {
  case 0:
    return method(
        "insert($1, $2)", {opaque(below(3)), expected(element)}, [](Values& items, Given& given) {
          items.insert(items.begin() + checkedIndex(given[1], items.size() + 1), given[2]);
        });
  case 1:
    return method("extend($1)", {expected(place->type)},
                  [](Values& items, Given& given) { llvm::append_range(items, given[1].parts); });
  case 2:
    return method("resize($1, $2)", {opaque(below(6)), expected(element)},
                  [](Values& items, Given& given) { items.resize(given[1].number, given[2]); });
  case 3:
    return method("reverse()", {}, [](Values& items, Given&) { std::ranges::reverse(items); });
  case 7:
    // Equal values cannot be told apart, so any sort will do.
    return method("sort()", {}, [](Values& items, Given&) { std::ranges::sort(items, isLess); });
  default:
    return method("push($1)", {expected(element)},
                  [](Values& items, Given& given) { items.push_back(given[1]); });
  }
}

} // namespace sheer::differential
