// Strings, whose copies and slices share storage until one of them is changed.

#include "tests/differential/generator.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/JSON.h>

namespace sheer::differential {

Code Generator::textSlice() {
  size_t first = below(3);
  bool hasEnd = chance(60);
  return apply(hasEnd ? "($0)@[$1..$2]" : "($0)@[$1..]",
               {expression(str_), opaque(first), opaque(first + below(3))}, [=](Given& given) {
                 size_t end = hasEnd ? given[2].number : given[0].text.size();
                 if (first > end || end > given[0].text.size())
                   throw Fault{"slice"};
                 std::string part = given[0].text.substr(first, end - first);
                 // The oracle cannot print half a character.
                 return llvm::json::isUTF8(part) ? Value::of(part) : throw Unusable();
               });
}

Code Generator::textMethod() {
  Code text = expression(str_);
  if (chance(30))
    return apply("($0).trim()", {text}, [](Given& given) {
      return Value::of(llvm::StringRef(given[0].text).trim().str());
    });
  if (chance(30))
    return apply("($0).upper()", {text},
                 [](Given& given) { return Value::of(llvm::StringRef(given[0].text).upper()); });
  return apply("($0).replace(\"a\", $1)", {text, expected(str_)}, [](Given& given) {
    return Value::of(llvm::join(llvm::split(given[0].text, 'a'), given[1].text));
  });
}

Code Generator::byteOfText() {
  return fold(integer(8, false), "($0)@[$1]", {expression(str_), anyIndex(2)}, [](Given& given) {
    const std::string& text = given[0].text;
    return Value::of(static_cast<uint8_t>(text[checkedIndex(given[1], text.size())]));
  });
}

Generator::Attempt Generator::appendToText() {
  std::optional<Place> place =
      anyPlace([](const Type& found) { return found.is(Kind::Text); }, /*isChanged=*/true);
  if (!place)
    return std::nullopt;
  return apply("$0 += $1;", {place->lend(), expression(char_)}, [](Given& given) {
    given[0].text += utf8(given[1].number);
    return Value();
  });
}

} // namespace sheer::differential
