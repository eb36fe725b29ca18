// Makes a well-typed program from a seed. Each statement of the main code is run as soon as it is
// made, and is thrown away if it traps: so programs get close to the edges, and trap only at the
// end.
#pragma once

#include "tests/differential/code.h"

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/SaveAndRestore.h>

#include <deque>
#include <random>

namespace sheer::differential {

/// A program, and what it has to do.
struct Case {
  Rendered text;
  std::string output;
  /// `line:column` of the trap, or empty; and a part of its message.
  std::string trapPosition;
  std::string trapReason;
};

/// The text of `generic.shr`, which every program imports.
extern const char* const importedModule;

class Generator {
public:
  explicit Generator(uint64_t seed);
  Generator(const Generator&) = delete;
  Generator& operator=(const Generator&) = delete;

  /// The program without the lines in `dropped`; nothing if the oracle cannot run that.
  std::optional<Case> program(const Marks& dropped = {}) const;

private:
  using Attempt = std::optional<Code>;
  struct Variable {
    std::string name;
    const Type* type;
    bool isMutable = false;
    /// The name that it has in the text, if it takes that of an earlier variable.
    std::string hidden;

    bool isGlobal() const { return name.starts_with('g'); }
    const std::string& spelling() const { return hidden.empty() ? name : hidden; }
    Place place() const { return {name, spelling(), type}; }
  };
  struct Function {
    std::string name;
    /// The mutable ones are lent.
    std::vector<Variable> parameters;
    const Type* result;
    bool isIsolated;
    /// Whether its last parameter counts down to 0.
    bool isRecursive;
    /// Whether the type of its first parameter is left to each call.
    bool isGeneric = false;
    Code body;
    std::string declaration;
    /// It grows from callees to their callers.
    Mark mark = 0;

    bool isMethod() const { return !parameters.empty() && parameters[0].name == "self"; }
  };
  /// What the code that is being made may use.
  struct Context {
    std::vector<Variable> variables;
    std::vector<std::string> loops;
    /// Null where `return` has no value to give.
    const Type* result = nullptr;
    const Function* recursive = nullptr;
    /// Such code touches no global, so one may be lent while it runs.
    bool isIsolated = false;
    bool isTopLevel = false;
  };
  using Scope = llvm::SaveAndRestore<Context>;
  /// A way to make code, which may find that it cannot; and how likely it is to be tried.
  struct Choice {
    unsigned weight;
    llvm::function_ref<Attempt()> make;
  };
  using Filter = llvm::function_ref<bool(const Type&)>;

  // ---- generator.cpp
  size_t below(size_t bound) { return random_() % bound; }
  bool chance(unsigned percent) { return below(100) < percent; }
  template <typename Item>
  Item oneOf(std::initializer_list<Item> items) {
    return items.begin()[below(items.size())];
  }
  Code choose(std::initializer_list<Choice> choices);
  Code apply(const std::string& pattern, Codes operands, Meaning meaning);
  std::string freshName(const char* prefix);
  Variable declare(const Type* type, bool isMutable = false, const char* prefix = "v");
  void addGlobal();
  void addTrap();
  void addStatement(bool mustTrap, llvm::function_ref<Code()> make);

  // ---- types.cpp
  const Type* intern(Type type);
  const Type* integer(unsigned bits, bool isSigned);
  const Type* arrayOf(const Type* element);
  const Type* optionalOf(const Type* value);
  const Type* tupleOf(const Type* first, const Type* second);
  const Type* vectorOf(const Type* lane, unsigned count);
  const Type* functionOf(Types parameters, const Type* result);
  const Type* chainOf(const Type* item);
  const Type* newRecord();
  const Type* newType();
  const Type* anyInteger();
  const Type* anyNumber();
  const Type* anyType();
  /// Null if a few tries find none.
  const Type* anyType(Filter filter);

  // ---- literals.cpp
  Code number(const Type* type, Wide value);
  /// The same, but the compiler cannot know it.
  static Code opaque(Wide value);
  Code integerLiteral(const Type* type);
  Code floatLiteral(const Type* type);
  Code variantLiteral(const Type* type);
  Code collectionLiteral(const Type* type);
  Code recordLiteral(const Type* type);
  /// Its text may need a type from outside.
  Code literal(const Type* type);
  Code typed(const Type* type, const Code& code);

  // ---- expressions.cpp
  bool isDeep() const { return depth_ > 4; }
  Code expression(const Type* type);
  /// For where the type is known already: an argument, or the value of a variable.
  Code expected(const Type* type);
  Code conditional(const Type* type);
  Code fromOptional(const Type* type);
  Code formatString();
  Code ofOwnKind(const Type* type);

  // ---- operators.cpp
  Code fold(const Type* type, const std::string& pattern, Codes operands, Meaning meaning);
  std::string operatorFor(const Type* type);
  Code rightOperand(const Type* type, const std::string& op);
  Code binary(const Type* type, const std::string& op, Code left, Code right);
  Code arithmetic(const Type* type);
  Code unary(const Type* type);
  Code conversion(const Type* from, const Type* type, Code value);
  Code anyConversion(const Type* type);
  Code comparison(const Type* type);
  Code logic();
  // ---- vectors.cpp
  Code vectorOperation(const Type* type);
  Attempt fromVector(const Type* type);
  Attempt storeOfLanes();

  // ---- strings.cpp
  Code textSlice();
  Code textMethod();
  Code byteOfText();
  Attempt appendToText();

  // ---- places.cpp
  std::optional<Place> anyPlace(Filter filter, bool isChanged, std::string_view except = "");
  Code anyIndex(size_t likelyLength);
  Place step(Place place, size_t part, Attempt operand = std::nullopt);
  /// Takes a variable out of scope while a part of it is lent.
  void freeze(const Place& place);
  Code assign(const Place& place, const std::string& op, Code value);
  Attempt assignment();
  Attempt exchange();

  // ---- library.cpp
  Attempt query(const Type* type);
  Attempt removal(const Type* type);
  Code pop(const Place& array);
  Attempt integerMethod(const Type* type);
  Attempt search();
  Code arrayMethod(const Type* type);
  Code slice(const Type* type);
  Attempt mutation();

  // ---- functions.cpp
  Code functionBody(const Type* result);
  const Function& newFunction(const Type* result, const Type* only = nullptr);
  Attempt call(const Function& function);
  Attempt anyCall(const Type* result);
  Code lambdaBody(const Type* result);
  Code lambda(const Type* type);
  Code functionValue(const Type* type);
  Attempt callOfValue(const Type* result);

  // ---- declarations.cpp
  Attempt importedCall(const Type* type);
  Code constantExpression(const Type* type, unsigned levels);
  Code namedConstant(const Type* type);
  Attempt cCall(const Type* type);

  // ---- patterns.cpp
  struct Pattern;
  struct Arm;
  Pattern anyPattern(const Type* type, bool isLent, bool mayFail);
  Pattern variantPattern(const Type* type, Wide variant, bool isLent, bool mayFail);
  Pattern conditionPattern(const Type* type, bool isLent);
  Code subject(const Type*& type, Filter filter, bool mayLend);
  /// A statement if `result` is null.
  Code match(const Type* result);
  // ---- bindings.cpp
  Code bind(const Variable& variable, const std::string& rest, Code value);
  Code bind(const Type* type, bool isMutable, Code value);
  Variable declareOrHide(const Type* type, bool isMutable);
  Code declaration(const Type* type);
  Code letTuple();
  Code either(const std::string& text, Code matched, const Arm& arm, const Code& otherwise);
  Code ifLet();
  Code letElse();

  // ---- statements.cpp
  Code statement();
  Code block(size_t most);
  Code sequence(Codes statements);

  Code print(llvm::ArrayRef<Variable> variables);
  Code printSomeVariables();
  Code ifStatement(Code condition, Code then, Attempt otherwise = std::nullopt);
  Code branch();
  Attempt jump();
  Code leave();
  Attempt earlyExit();

  // ---- loops.cpp
  struct Body;
  Body loopBody(llvm::function_ref<Code()> make);
  Code forRange(const Type* type, Codes bounds, llvm::function_ref<Code(const Variable&)> make);
  Code anyRange();
  Code copyInEachTurn();
  Code forEach();
  Code forCharacters();
  Attempt whileLet();
  Code whileLoop();

  // ---- kernels.cpp
  class Kernel;
  Code kernel();

  std::mt19937_64 random_;
  Mark marks_ = 0;
  /// Of statements and expressions together, which keeps programs small.
  unsigned depth_ = 0;
  Context context_;

  std::map<std::string, Type> types_;
  const Type* const int_ = integer(64, true);
  const Type* const bool_ = intern({Kind::Bool, "bool"});
  const Type* const char_ = intern({Kind::Char, "char"});
  const Type* const str_ = intern({Kind::Text, "str"});
  /// A program sticks to a few types, so that its variables meet.
  Types favourites_;
  std::map<std::string, std::string> typers_;
  std::set<std::string> cFunctions_;

  std::string declarations_;
  std::deque<Function> functions_;
  Codes globals_;
  Codes statements_;
  bool hasMain_ = false;
  /// Has run all the statements so far.
  Machine machine_;
};

} // namespace sheer::differential
