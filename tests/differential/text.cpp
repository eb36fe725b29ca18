// A mark is a control character, its number, and a `;`.

#include "tests/differential/code.h"

#include <llvm/ADT/StringRef.h>

namespace sheer::differential {
namespace {

constexpr char siteSign = 1;
constexpr char openSign = 2;
constexpr char closeSign = 3;

std::string markText(char sign, Mark mark) {
  return sign + std::to_string(mark) + ";";
}

/// Indents each line by the braces that end the lines before it.
class Page {
public:
  void write(char byte) {
    depth_ -= byte == '}' && column_ == 0 ? 1 : 0;
    indent();
    depth_ += byte == '\n' && source.ends_with('{') ? 1 : 0;
    source += byte;
    line_ += byte == '\n' ? 1 : 0;
    bool continuesCharacter = (byte & 0xC0) == 0x80;
    column_ = byte == '\n' ? 0 : column_ + (continuesCharacter ? 0 : 1);
  }

  std::string position() {
    indent();
    return std::to_string(line_) + ":" + std::to_string(column_ + 1);
  }

  std::string source;

private:
  void indent() {
    if (column_ == 0)
      source.append(column_ = 4 * depth_, ' ');
  }

  unsigned line_ = 1;
  unsigned column_ = 0;
  unsigned depth_ = 0;
};

} // namespace

std::string siteText(Mark site) {
  return markText(siteSign, site);
}

std::string droppableText(Mark mark, const std::string& lines) {
  return markText(openSign, mark) + lines + "\n" + markText(closeSign, mark);
}

Rendered render(std::string_view text, const Marks& dropped) {
  Rendered rendered;
  Page page;
  for (llvm::StringRef rest = text; !rest.empty();) {
    char sign = rest.front();
    rest = rest.drop_front();
    Mark mark = 0;
    if (sign > closeSign || sign < siteSign || rest.consumeInteger(10, mark) ||
        !rest.consume_front(";"))
      page.write(sign);
    else if (sign == siteSign)
      rendered.positions[mark] = page.position();
    else if (sign == openSign && dropped.contains(mark))
      rest = rest.split(markText(closeSign, mark)).second;
    else if (sign == openSign)
      rendered.droppable.push_back(mark);
  }
  rendered.source = std::move(page.source);
  return rendered;
}

} // namespace sheer::differential
