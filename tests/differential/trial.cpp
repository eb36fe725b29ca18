#include "tests/differential/trial.h"

#include <llvm/Support/Regex.h>

namespace sheer::differential {
namespace {

constexpr int trapStatus = 101;

/// The REPL numbers its inputs. Each starts on a line that is not indented, and is no `}`.
std::string withLineOfFile(const std::string& message, llvm::StringRef source) {
  llvm::SmallVector<llvm::StringRef> groups;
  if (!llvm::Regex("^<input ([0-9]+)>:([0-9]+)(.*)").match(message, &groups))
    return message;
  size_t inputs = std::stoul(groups[1].str());
  for (auto [index, line] : llvm::enumerate(test::linesOf(source)))
    if (!line.starts_with(' ') && !line.starts_with('}') && --inputs == 0)
      return "case.shr:" + std::to_string(index + std::stoul(groups[2].str())) + groups[3].str();
  return message;
}

} // namespace

std::string Mode::command(const std::string& compiler) const {
  std::string prefix = "export SHEER_CHECK_HEAP=1; timeout 60 '" + compiler + "' ";
  switch (way) {
  case Way::Jit: return prefix + "run -w case.shr " + options;
  case Way::Executable: return prefix + "build -w case.shr " + options + " && timeout 60 ./case";
  default: return prefix + "repl " + options + " < case.shr";
  }
}

std::vector<Mode> modesFor(uint64_t seed) {
  // The REPL optimises each input on its own, which takes longest, so it gets -O0 most often.
  constexpr std::array replLevels{0U, 1U, 0U, 2U, 0U, 3U};
  std::vector<Mode> modes;
  for (unsigned level = 0; level <= 3; ++level) {
    using enum Mode::Way;
    bool usesSsa = (seed + level) % 2 == 0;
    bool usesJit = (seed / 2 + level) % 2 == 0;
    bool usesRepl = level == replLevels[seed / 4 % replLevels.size()];
    modes.push_back(
        {usesRepl  ? Repl
         : usesJit ? Jit
                   : Executable,
         "-O" + std::to_string(level) + (usesSsa ? " --lower ssa" : " --lower alloca")});
  }
  return modes;
}

std::optional<Failure> Trial::run(const Case& program, const Mode& mode) const {
  sandbox_.write("generic.shr", importedModule);
  sandbox_.write("case.shr", program.text.source);
  test::Outcome outcome = sandbox_.shell(mode.command(compiler_));
  std::string message = withLineOfFile(outcome.err, program.text.source);
  bool traps = !program.trapPosition.empty();
  int status = !traps ? 0 : mode.way == Mode::Way::Repl ? 1 : trapStatus;
  std::string start = traps ? "case.shr:" + program.trapPosition + ": runtime error: " : "";
  if (outcome.status == status && outcome.out == program.output && message.starts_with(start) &&
      (traps ? llvm::StringRef(message).contains(program.trapReason) : message.empty()))
    return std::nullopt;
  return Failure{llvm::StringRef(message).contains(": error: "),
                 "-- expected status " + std::to_string(status) + "\n" + program.output + start +
                     program.trapReason + "\n-- found status " + std::to_string(outcome.status) +
                     "\n" + outcome.out + message};
}

Case Trial::shrink(const Generator& generator, Case failing, const Mode& mode) const {
  // A refusal has to stay the same one: dropping a declaration makes others.
  auto kindOf = [&](const Case& program) -> std::string {
    std::optional<Failure> failure = run(program, mode);
    if (!failure || !failure->isRefusal)
      return failure ? "differs" : "";
    return llvm::StringRef(failure->description).split(": error: ").second.split('\n').first.str();
  };
  std::string kind = kindOf(failing);
  Marks dropped;
  for (size_t before = SIZE_MAX; std::exchange(before, dropped.size()) != dropped.size();)
    for (Mark mark : std::vector(failing.text.droppable)) {
      if (!llvm::is_contained(failing.text.droppable, mark))
        continue;
      dropped.insert(mark);
      if (std::optional<Case> smaller = generator.program(dropped);
          smaller && kindOf(*smaller) == kind)
        failing = *smaller;
      else
        dropped.erase(mark);
    }
  return failing;
}

} // namespace sheer::differential
