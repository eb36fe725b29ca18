// The printed forms of values.

#include "tests/differential/values.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/ConvertUTF.h>

#include <array>
#include <charconv>
#include <cmath>

namespace sheer::differential {
namespace {

/// As Python's `repr` has it.
std::string shownFloat(auto value) {
  if (!std::isfinite(value))
    return std::isnan(value) ? "nan" : value < 0 ? "-inf" : "inf";
  std::array<char, 40> buffer{};
  std::string scientific(buffer.data(), std::to_chars(buffer.begin(), buffer.end(), std::abs(value),
                                                      std::chars_format::scientific)
                                            .ptr);
  std::string sign = std::signbit(value) ? "-" : "";
  std::string digits = scientific.substr(0, scientific.find('e'));
  int point = std::stoi(scientific.substr(digits.size() + 1)) + 1;
  if (point < -3 || point > 16)
    return sign + scientific;
  std::erase(digits, '.');
  if (point <= 0)
    return sign + "0." + std::string(-point, '0') + digits;
  digits.resize(std::max<size_t>(digits.size(), point + 1), '0');
  return sign + digits.insert(point, ".");
}

std::string quoted(const std::string& text, char quote) {
  std::string result(1, quote);
  for (char byte : text)
    result += byte == '\n'                    ? "\\n"
              : byte == '\0'                  ? "\\0"
              : byte == quote || byte == '\\' ? std::string{'\\', byte}
                                              : std::string(1, byte);
  return result + quote;
}

std::string shownParts(const Type& type, const Value& value) {
  std::vector<std::string> parts;
  for (auto [index, part] : llvm::enumerate(value.parts))
    parts.push_back(type.is(Kind::Map)
                        ? shown(*type.parts[0], part.parts[0], true) + ": " +
                              shown(*type.parts[1], part.parts[1], true)
                        : (type.is(Kind::Struct) ? "f" + std::to_string(index) + ": " : "") +
                              shown(type.partAt(value.number, index), part, true));
  return llvm::join(parts, ", ");
}

} // namespace

std::string decimal(Wide number) {
  return number < 0 ? "-" + decimal(-number) : std::to_string(static_cast<uint64_t>(number));
}

std::string utf8(Wide character) {
  std::array<char, 4> bytes{};
  char* end = bytes.data();
  llvm::ConvertCodePointToUTF8(character, end);
  return {bytes.data(), end};
}

std::string shown(const Type& type, const Value& value, bool isInner) {
  switch (type.kind) {
  case Kind::Integer: return decimal(value.number);
  case Kind::Float:
    return type.size == 32 ? shownFloat(static_cast<float>(value.real)) : shownFloat(value.real);
  case Kind::Bool: return value.number ? "true" : "false";
  case Kind::Char: return isInner ? quoted(utf8(value.number), '\'') : utf8(value.number);
  case Kind::Text: return isInner ? quoted(value.text, '"') : value.text;
  case Kind::Map: return "[" + (value.parts.empty() ? ":" : shownParts(type, value)) + "]";
  case Kind::Array:
  case Kind::FixedArray: return "[" + shownParts(type, value) + "]";
  case Kind::Tuple: return "(" + shownParts(type, value) + ")";
  case Kind::Vector:
  case Kind::Struct:
    return type.name.substr(0, type.name.find('[')) + "(" + shownParts(type, value) + ")";
  case Kind::Optional:
    return value.number ? shown(*type.parts[0], value.parts[0], isInner) : "none";
  case Kind::Function: return "<" + type.name + ">";
  default:
    return type.variants[value.number].name +
           (value.parts.empty() ? "" : "(" + shownParts(type, value) + ")");
  }
}

} // namespace sheer::differential
