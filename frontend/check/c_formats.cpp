#include "frontend/check/c_formats.h"

#include <llvm/Support/Regex.h>

namespace sheer {
namespace {

using llvm::StringRef;

/// One `%...` of a format, or one `*` in it.
struct Conversion {
  StringRef text;
  StringRef length;
  char letter;

  bool takesInteger() const { return StringRef("diuxXoc").contains(letter); }
  bool takesFloat() const { return StringRef("fFeEgGaA").contains(letter); }
  bool takesPointer() const { return StringRef("spn").contains(letter); }
};

std::vector<Conversion> conversionsIn(StringRef format) {
  static const llvm::Regex conversion("%[-+ #0']*[0-9.*]*(hh|h|ll|l|z|j|t|L)?(.?)");
  std::vector<Conversion> all;
  for (llvm::SmallVector<StringRef> groups; conversion.match(format, &groups);
       format = format.drop_front(groups[0].end() - format.begin())) {
    all.insert(all.end(), groups[0].count('*'), {"*", "", 'd'});
    if (groups[2] != "%" && groups[2] != "m")
      all.push_back({groups[0], groups[1], groups[2].empty() ? '%' : groups[2].front()});
  }
  return all;
}

/// The usual conversion for `argument`, once C has promoted it.
StringRef conversionFor(const typed::Expr& argument) {
  const Type& type = *argument.type;
  if (argument.isLent() || type.is(TypeKind::Pointer) || type.isArray())
    return "%p";
  if (type.is(TypeKind::Str) || type.isFloat())
    return type.isFloat() ? "%g" : "%s";
  bool isUnsigned = type.isInteger() && !type.isSigned;
  return type.number == 64 ? (isUnsigned ? "%lu" : "%ld") : isUnsigned ? "%u" : "%d";
}

bool suits(const Conversion& conversion, const typed::Expr& argument) {
  StringRef usual = conversionFor(argument);
  const Type& type = *argument.type;
  if (conversion.takesInteger()) {
    bool isLong = !conversion.length.empty() && !conversion.length.starts_with('h') &&
                  conversion.letter != 'c';
    return isLong ? usual.starts_with("%l") : usual == "%d" || usual == "%u";
  }
  if (conversion.takesFloat())
    return usual == "%g" && conversion.length != "L";
  if (conversion.letter == 's')
    return usual == "%s" ||
           (usual == "%p" && !type.arguments.empty() && type.element()->number == 8);
  return usual == "%p";
}

} // namespace

void checkCFormat(const typed::Call& call, Diagnostics& diagnostics) {
  size_t fixed = call.function->parameters.size();
  if (!call.function->isVariadic || fixed == 0 ||
      !llvm::is_contained({"printf", "fprintf", "dprintf", "sprintf", "snprintf"},
                          call.function->name))
    return;
  const typed::Expr& format = *call.arguments[fixed - 1];
  // With `%2$d`, a format takes its arguments in an order of its own.
  if (!format.text() || llvm::Regex("%[0-9]+[$]").match(*format.text()))
    return;
  std::vector<Conversion> conversions = conversionsIn(*format.text());
  llvm::ArrayRef arguments = llvm::ArrayRef(call.arguments).drop_front(fixed);
  for (const Conversion& conversion : conversions)
    if (!conversion.takesInteger() && !conversion.takesFloat() && !conversion.takesPointer()) {
      diagnostics.report(format.span, Message::CFormatUnknown, conversion.text);
      return;
    }
  if (conversions.size() != arguments.size()) {
    diagnostics.report(format.span, Message::CFormatCount, counted(conversions.size(), "value"),
                       arguments.size());
    return;
  }
  for (auto [conversion, argument] : llvm::zip_equal(conversions, arguments))
    if (!argument->type->hasError && !suits(conversion, *argument)) {
      Diagnostic& mismatch = diagnostics.report(
          argument->span, Message::CFormatMismatch, conversion.text, *argument->type,
          argument->type->is(TypeKind::Char) ? "%c" : conversionFor(*argument));
      if (conversion.text == "*")
        mismatch.help = "a width or a precision is an `i32`: write `i32(...)`";
      else if (argument->type->isInteger() && StringRef("dc").contains(conversion.letter) &&
               conversion.length.empty())
        mismatch.help += ", or convert it with `i32(...)`";
    }
}

} // namespace sheer
