// Builds random documents of nested elements, and renders them as HTML with the text escaped.
#include <cstdio>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

namespace {

struct Element;
using Node = std::variant<std::string, Element>;
struct Element {
  std::string tag;
  std::vector<Node> children;
};
using Words = std::vector<std::string>;

long next(long& state, long limit) {
  state = state * 48271 % 2147483647;
  return state % limit;
}

Node build(long& state, long depth, const Words& tags, const Words& phrases) {
  if (depth == 0)
    return phrases[next(state, std::ssize(phrases))];
  std::vector<Node> children;
  long count = 1 + next(state, 5);
  for (long i = 0; i < count; ++i)
    children.push_back(build(state, depth - 1, tags, phrases));
  return Element{tags[next(state, std::ssize(tags))], std::move(children)};
}

std::string replace(std::string text, std::string_view from, std::string_view to) {
  for (size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size())
    text.replace(at, from.size(), to);
  return text;
}

void render(const Node& node, std::string& out) {
  if (const auto* text = std::get_if<std::string>(&node)) {
    out += replace(replace(replace(*text, "&", "&amp;"), "<", "&lt;"), ">", "&gt;");
  } else if (const auto* element = std::get_if<Element>(&node)) {
    out.append("<").append(element->tag).append(">");
    for (const Node& child : element->children)
      render(child, out);
    out.append("</").append(element->tag).append(">");
  }
}

} // namespace

int main() {
  Words tags{"div", "p", "span", "section", "blockquote"};
  Words phrases{"fish & chips", "a < b && b > c", "nothing to escape in this sentence",
                "see below"};
  long state = 7;
  long length = 0;
  long check = 0;
  for (long round = 0; round < 1500; ++round) {
    std::string html;
    render(build(state, 6, tags, phrases), html);
    length += std::ssize(html);
    check = (check * 31 + html[html.size() / 2]) % 1'000'000'007;
  }
  std::printf("%ld %ld\n", length, check);
}
