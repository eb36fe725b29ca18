// Generates signatures, and has Sheer and a C compiler each call the other's function. Every
// scalar gets a value of its own, which the receiving side checks.

#include "tests/support/sandbox.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FormatVariadic.h>

#include <random>

namespace sheer::test {
namespace {

using Strings = std::vector<std::string>;

struct Shape {
  std::string inSheer;
  std::string inC;
  std::vector<Shape> fields;
  /// Of an array, which is only ever a field.
  size_t length = 0;
};

Shape scalar(const std::string& name) {
  std::string inC = name == "f32"    ? "float"
                    : name == "f64"  ? "double"
                    : name == "bool" ? name
                                     : (name[0] == 'u' ? "uint" : "int") + name.substr(1) + "_t";
  return {name, inC};
}

/// One value, as each language writes it, and the test that an expression has it.
struct Sample {
  std::string inSheer;
  std::string inC;
  std::string test = "true";
};

class Signatures {
public:
  void addChosen() {
    Shape f32 = scalar("f32");
    Shape f64 = scalar("f64");
    Shape i64 = scalar("i64");
    Shape three = record({f32, f32, f32});
    Shape mixed = record({scalar("i32"), f32, f64});
    Shape pair = record({i64, i64});
    add(three, {three});
    add(mixed, {mixed, record({f64, scalar("u8")})});
    // One register is left, which the struct cannot take but the scalar after it does.
    add(pair, {i64, i64, i64, i64, i64, pair, i64});
    add(three, {f64, f64, f64, f64, f64, f64, f64, three, f32});
    // The hidden pointer to the result takes a register too.
    add(record({i64, i64, i64}), {i64, i64, i64, i64, pair, mixed});
  }

  void addRandom() {
    std::vector<Shape> parameters(random_() % 13);
    for (Shape& parameter : parameters)
      parameter = anyShape(2);
    add(anyShape(2), parameters);
  }

  std::string sheer;
  std::string c = "#include <assert.h>\n#include <stdint.h>\n";

private:
  Shape anyShape(int depth) {
    static const Strings names{"f32", "f32", "f32", "f64", "f64", "bool", "i8",
                               "u8",  "i16", "u16", "i32", "u32", "i64",  "u64"};
    if (depth == 0 || random_() % 5 < (depth == 1 ? 4 : 2))
      return scalar(names[random_() % names.size()]);
    std::vector<Shape> fields(1 + random_() % 3);
    for (Shape& field : fields) {
      field = anyShape(depth - 1);
      field.length = random_() % 6 == 0 ? 1 + random_() % 3 : 0;
    }
    return record(fields);
  }

  Shape record(const std::vector<Shape>& fields) {
    std::string name = "S" + std::to_string(++count_);
    sheer += "struct " + name + " { ";
    c += "typedef struct { ";
    for (auto [index, field] : llvm::enumerate(fields)) {
      bool isArray = field.length > 0;
      sheer += llvm::formatv(false, isArray ? "m{0}: [{1}; {2}], " : "m{0}: {1}, ", index,
                             field.inSheer, field.length);
      c += llvm::formatv(false, isArray ? "{1} m{0}[{2}]; " : "{1} m{0}; ", index, field.inC,
                         field.length);
    }
    sheer += "}\n";
    c += "} " + name + ";\n";
    return {name, name, fields};
  }

  std::string anyNumber(const std::string& type) {
    if (type == "bool")
      return random_() % 2 == 0 ? "true" : "false";
    int bits = std::stoi(type.substr(1));
    std::string digits = std::to_string(random_() >> (type[0] == 'f' ? 48 : 65 - bits));
    return (type[0] != 'u' && random_() % 2 == 0 ? "-" : "") + digits +
           (type[0] == 'f' ? ".25" : "");
  }

  Sample sample(Shape shape, const std::string& path) {
    if (shape.length == 0 && shape.fields.empty()) {
      std::string number = anyNumber(shape.inSheer);
      return {number, number, path + " == " + number};
    }
    size_t length = std::exchange(shape.length, 0);
    std::vector<Sample> parts;
    for (size_t index = 0; index < (length > 0 ? length : shape.fields.size()); ++index)
      parts.push_back(length > 0
                          ? sample(shape, path + "[" + std::to_string(index) + "]")
                          : sample(shape.fields[index], path + ".m" + std::to_string(index)));
    Sample all = joined(parts);
    return {length > 0 ? "[" + all.inSheer + "]" : shape.inSheer + "(" + all.inSheer + ")",
            "{" + all.inC + "}", all.test};
  }

  static Sample joined(const std::vector<Sample>& parts) {
    Sample all;
    for (const Sample& part : parts) {
      all.inSheer += (all.inSheer.empty() ? "" : ", ") + part.inSheer;
      all.inC += (all.inC.empty() ? "" : ", ") + part.inC;
      all.test += " && " + part.test;
    }
    return all;
  }

  Sample value(const Shape& shape, const std::string& name) {
    Sample made = sample(shape, name);
    made.inC = "(" + shape.inC + ")" + made.inC;
    return made;
  }

  void add(const Shape& result, const std::vector<Shape>& parameters) {
    std::vector<Sample> declared;
    std::vector<Sample> arguments;
    for (auto [index, shape] : llvm::enumerate(parameters)) {
      std::string name = "p" + std::to_string(index);
      declared.push_back({name + ": " + shape.inSheer, shape.inC + " " + name});
      arguments.push_back(value(shape, name));
    }
    Sample given = joined(arguments);
    Sample returned = value(result, "r");
    int number = ++count_;
    sheer += llvm::formatv(R"(
extern fn in_c{0}({1}) -> {2};
extern fn call_from_c{0}();
export fn in_sheer{0}({1}) -> {2} {{ assert({3}); return {4}; }
{{ let r = in_c{0}({5}); assert({6}); call_from_c{0}(); print("."); }
)",
                           number, joined(declared).inSheer, result.inSheer, given.test,
                           returned.inSheer, given.inSheer, returned.test);
    c += llvm::formatv(R"(
{2} in_sheer{0}({1});
{2} in_c{0}({1}) {{ assert({3}); return {4}; }
void call_from_c{0}(void) {{ {2} r = in_sheer{0}({5}); assert({6}); }
)",
                       number, joined(declared).inC, result.inC, given.test, returned.inC,
                       given.inC, returned.test);
  }

  // NOLINTNEXTLINE(bugprone-random-generator-seed): a failure has to come again
  std::mt19937_64 random_{1};
  int count_ = 0;
};

class CAbi : public testing::TestWithParam<const char*>, protected Sandbox {};

TEST_P(CAbi, AgreesInBothDirections) {
  Signatures signatures;
  signatures.addChosen();
  for (int count = 0; count < 195; ++count)
    signatures.addRandom();
  write("abi.shr", signatures.sheer);
  write("abi.c", signatures.c);
  output(std::string(GetParam()) + " -std=c23 -O1 -c abi.c");
  EXPECT_EQ(output("sheer run -O0 abi.shr abi.o"), std::string(200, '.'));
  EXPECT_EQ(output("sheer build -O2 abi.shr abi.o && ./abi"), std::string(200, '.'));
}

INSTANTIATE_TEST_SUITE_P(, CAbi, testing::Values("gcc", "clang-22"),
                         [](const auto& info) { return testName(info.param); });

} // namespace
} // namespace sheer::test
