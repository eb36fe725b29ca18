#include <algorithm>
#include <charconv>
#include <cstdint>
#include <cstdio>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

namespace {

enum class Kind : uint8_t { Push, Load, Store, Jump, Unless, Add, Multiply, Divide, Modulo };

struct Op {
  Kind kind;
  long operand = 0;
};

std::vector<std::string_view> wordsOf(std::string_view text) {
  std::vector<std::string_view> words;
  for (size_t start = 0; (start = text.find_first_not_of(' ', start)) != std::string_view::npos;) {
    words.push_back(text.substr(start, text.find(' ', start) - start));
    start += words.back().size();
  }
  return words;
}

long parse(std::string_view text) {
  long value = 0;
  std::from_chars(text.begin(), text.end(), value);
  return value;
}

std::vector<Op> assemble(std::string_view source) {
  std::unordered_map<std::string_view, long> labels;
  std::vector<std::string_view> words;
  for (std::string_view word : wordsOf(source)) {
    if (word.starts_with(':'))
      labels[word.substr(1)] = std::ssize(words);
    else
      words.push_back(word);
  }
  std::vector<Op> code;
  for (std::string_view word : words) {
    switch (word[0]) {
    case '+': code.push_back({Kind::Add}); break;
    case '*': code.push_back({Kind::Multiply}); break;
    case '/': code.push_back({Kind::Divide}); break;
    case '%': code.push_back({Kind::Modulo}); break;
    case '@': code.push_back({Kind::Load, parse(word.substr(1))}); break;
    case '!': code.push_back({Kind::Store, parse(word.substr(1))}); break;
    case '>': code.push_back({Kind::Jump, labels.at(word.substr(1))}); break;
    case '?': code.push_back({Kind::Unless, labels.at(word.substr(1))}); break;
    default: code.push_back({Kind::Push, parse(word)});
    }
  }
  return code;
}

long run(const std::vector<Op>& code) {
  std::vector<long> memory(4);
  std::vector<long> stack;
  auto pop = [&] {
    long top = stack.back();
    stack.pop_back();
    return top;
  };
  for (size_t next = 0; next < code.size();) {
    Op op = code[next++];
    switch (op.kind) {
    case Kind::Push: stack.push_back(op.operand); break;
    case Kind::Load: stack.push_back(memory[op.operand]); break;
    case Kind::Store: memory[op.operand] = pop(); break;
    case Kind::Jump: next = op.operand; break;
    case Kind::Unless:
      if (pop() == 0)
        next = op.operand;
      break;
    // The right side of an assignment is evaluated first.
    case Kind::Add: stack.back() += pop(); break;
    case Kind::Multiply: stack.back() *= pop(); break;
    case Kind::Divide: stack.back() /= pop(); break;
    case Kind::Modulo: stack.back() %= pop(); break;
    }
  }
  return pop();
}

} // namespace

int main() {
  const char* body =
      ":loop @0 -1 + ?done @1 1 + !1 @0 2 % ?even @0 3 * 1 + !0 >loop :even @0 2 / !0 >loop";
  std::pair<long, long> longest;
  for (long start = 1; start <= 50'000; ++start)
    longest = std::max(longest,
                       {run(assemble(std::to_string(start) + " !0 " + body + " :done @1")), start});
  std::printf("%ld %ld\n", longest.second, longest.first);
}
