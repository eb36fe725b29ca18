#include "frontend/syntax/literals.h"

#include "frontend/source/limits.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/ConvertUTF.h>

#include <array>

namespace sheer::syntax {
namespace {

using llvm::StringRef;

/// Reads the inside of a quoted token from left to right.
class QuotedText {
public:
  QuotedText(Span token, size_t opening, Diagnostics& diagnostics)
      : rest(token.text().drop_front(opening).drop_back()), token_(token),
        diagnostics_(diagnostics) {}

  /// Reads one character or escape.
  char32_t takeValue() {
    StringRef start = rest;
    if (!rest.consume_front("\\"))
      return takeCharacter(rest);
    if (std::optional<char32_t> value = takeEscape())
      return *value;
    StringRef escape = start.drop_back(rest.size());
    // In a path from Windows, each backslash is the same mistake.
    if (!std::exchange(hasBadEscape_, true))
      diagnostics_.report(token_.of(escape), Message::BadEscape, escape);
    return '?';
  }

  /// Reads one character or escape onto the end of `text`. `\xNN` is a byte, not a character.
  void appendValue(std::string& text) {
    if (rest.starts_with("\\x"))
      text += static_cast<char>(takeValue());
    else
      appendCharacter(text, takeValue());
  }

  StringRef rest;

private:
  std::optional<char32_t> takeEscape() {
    switch (char32_t letter = takeCharacter(rest)) {
    case 'n': return '\n';
    case 't': return '\t';
    case 'r': return '\r';
    case '0': return 0;
    case '\\':
    case '"':
    case '\'': return letter;
    case 'x': return takeHex(2, 2);
    case 'u': {
      std::optional<char32_t> value = rest.consume_front("{") ? takeHex(1, 6) : std::nullopt;
      bool isScalar = value && *value <= 0x10FFFF && (*value < 0xD800 || *value > 0xDFFF);
      return rest.consume_front("}") && isScalar ? value : std::nullopt;
    }
    default: return std::nullopt;
    }
  }

  std::optional<char32_t> takeHex(size_t fewest, size_t most) {
    StringRef digits = rest.take_front(most).take_while(llvm::isHexDigit);
    rest = rest.drop_front(digits.size());
    uint32_t value = 0;
    if (digits.size() < fewest || digits.getAsInteger(16, value))
      return std::nullopt;
    return value;
  }

  Span token_;
  Diagnostics& diagnostics_;
  bool hasBadEscape_ = false;
};

/// The offset of the first `wanted` in a hole that is outside quotes and brackets, or its size.
size_t findInHole(StringRef hole, char wanted) {
  int depth = 0;
  char quote = 0;
  for (size_t index = 0; index < hole.size(); ++index) {
    char next = hole[index];
    if (quote && next == '\\')
      ++index;
    else if (quote)
      quote = next == quote ? '\0' : quote;
    else if (next == wanted && (depth == 0 || wanted == '}'))
      return index;
    else if (next == '"' || next == '\'')
      quote = next;
    else
      depth += StringRef("([").contains(next) - StringRef(")]").contains(next);
  }
  return hole.size();
}

/// Removes the first character of `text` if it is one of `choices`, and returns it; else zero.
char takeOneOf(StringRef& text, StringRef choices) {
  if (text.empty() || !choices.contains(text.front()))
    return 0;
  return static_cast<char>(takeCharacter(text));
}

ast::FormatSpec readSpec(Span source, Diagnostics& diagnostics) {
  ast::FormatSpec spec;
  StringRef text = source.text();
  if (StringRef afterFill = text; !text.empty()) {
    char32_t fill = takeCharacter(afterFill);
    if (afterFill.find_first_of("<>^") == 0) {
      spec.fill = fill;
      text = afterFill;
    }
  }
  spec.align = takeOneOf(text, "<>^");
  spec.showsPlus = text.consume_front("+");
  spec.padsWithZeros = text.consume_front("0");
  text.consumeInteger(10, spec.width);
  bool lacksPrecision =
      text.consume_front(".") && text.consumeInteger(10, spec.precision.emplace());
  spec.style = takeOneOf(text, "xXboe");

  if (!lacksPrecision && llvm::is_contained({"f", "d", "s", "?"}, text))
    diagnostics.report(source, Message::BadFormatSpec, source.text()).help =
        "leave out the `" + text.str() + "`: the type of the value says how it is printed";
  else if (lacksPrecision || !text.empty())
    diagnostics.report(source, Message::BadFormatSpec, source.text());
  else if (std::max(spec.width, spec.precision.value_or(0)) > limits::formatWidth)
    diagnostics.report(source, Message::OverLimit, "this width or precision", limits::formatWidth);
  return spec;
}

} // namespace

char32_t takeCharacter(StringRef& text) {
  const llvm::UTF8* next = text.bytes_begin();
  llvm::UTF32 character = 0;
  llvm::convertUTF8Sequence(&next, text.bytes_end(), &character, llvm::strictConversion);
  text = text.drop_front(next - text.bytes_begin());
  return character;
}

void appendCharacter(std::string& text, char32_t character) {
  std::array<char, UNI_MAX_UTF8_BYTES_PER_CODE_POINT> bytes{};
  char* end = bytes.data();
  llvm::ConvertCodePointToUTF8(character, end);
  text.append(bytes.data(), end);
}

uint64_t integerValue(Span token, Diagnostics& diagnostics) {
  StringRef text = token.text();
  unsigned radix = text.consume_front_insensitive("0x") ? 16
                   : text.consume_front("0b")           ? 2
                   : text.consume_front("0o")           ? 8
                                                        : 10;
  std::string digits = text.str();
  std::erase(digits, '_');
  uint64_t value = 0;
  if (StringRef(digits).getAsInteger(radix, value))
    diagnostics.report(token, digits.empty() ? Message::BadNumber : Message::HugeNumber,
                       token.text());
  return value;
}

char32_t charValue(Span token, Diagnostics& diagnostics) {
  QuotedText text(token, 1, diagnostics);
  char32_t value = text.takeValue();
  if (!text.rest.empty())
    diagnostics.report(token, Message::BadCharLiteral);
  return value;
}

std::string stringValue(Span token, Diagnostics& diagnostics) {
  std::string value;
  for (QuotedText text(token, 1, diagnostics); !text.rest.empty();)
    text.appendValue(value);
  return value;
}

ast::FormatString formatValue(Span token, Diagnostics& diagnostics,
                              llvm::function_ref<const ast::Node*(Span)> parseHole) {
  ast::FormatString format{.pieces = {{}}};
  for (QuotedText text(token, 2, diagnostics); !text.rest.empty();) {
    ast::FormatString::Piece& piece = format.pieces.back();
    char next = text.rest.front();
    if (text.rest.consume_front("{{") || text.rest.consume_front("}}")) {
      piece.text += next;
    } else if (text.rest.consume_front("{")) {
      StringRef hole = text.rest.take_front(findInHole(text.rest, '}'));
      text.rest = text.rest.substr(hole.size() + 1);
      size_t colon = findInHole(hole, ':');
      piece.value = parseHole(token.of(hole.take_front(colon)));
      piece.specSpan = token.of(hole.substr(colon + 1));
      piece.spec = readSpec(piece.specSpan, diagnostics);
      format.pieces.emplace_back();
    } else {
      if (next == '}')
        diagnostics.report(token.of(text.rest.take_front()), Message::LoneBrace);
      text.appendValue(piece.text);
    }
  }
  return format;
}

} // namespace sheer::syntax
