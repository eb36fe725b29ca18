#include "driver/command_line.h"

#include "driver/manual.h"
#include "driver/output.h"

#include <CLI/CLI.hpp>
#include <llvm/ADT/STLExtras.h>
#include <llvm/Config/llvm-config.h>

#include <filesystem>
#include <sstream>

namespace sheer::driver {
namespace {

class CommandLine {
public:
  explicit CommandLine(const std::string& first) {
    app_.set_version_flag("--version", "sheer " SHEER_VERSION " (LLVM " LLVM_VERSION_STRING ")");
    app_.require_subcommand(1);
    app_.footer("`sheer FILE [ARGS]` is short for `sheer run FILE -- [ARGS]`, and `sheer` for "
                "`sheer repl`.");
    app_.failure_message([](const CLI::App* /*app*/, const CLI::Error& error) {
      return "error: " + std::string(error.what()) + "\nhelp: see `sheer --help`\n";
    });
    addRunning();
    // Describing a subcommand takes time, which `run` and `build` should not pay for the others.
    if (first != "run" && first != "build") {
      addViews();
      addMachineViews();
      addBinaryViews();
      addTools();
    }
  }

  std::variant<Request, Status> parse(std::vector<std::string> arguments) {
    // What follows `--` is the program's, whatever it looks like.
    auto separator = expandShorthand(arguments);
    std::vector<std::string> forProgram(separator + (separator != arguments.end() ? 1 : 0),
                                        arguments.end());
    try {
      app_.parse(std::vector<std::string>(std::reverse_iterator(separator), arguments.rend()));
      if (!generated_.empty())
        return report(writeOutput("-", describeCommands(app_, generated_)));
      sortPositionals();
      request_.programArguments.append_range(forProgram);
      checkInput();
      applyDebugDefaults(*app_.get_subcommands().front());
    } catch (const CLI::ParseError& error) {
      std::ostringstream help;
      return app_.exit(error, help) == 0 ? report(writeOutput("-", help.str())) : BadCommandLine;
    }
    return request_;
  }

private:
  void addRunning() {
    CLI::App* run =
        add(Command::Run, "run", "Compile for this processor, and run", "run fib.shr -- 30");
    addLinking(run);
    addCodeOptions(run, 2);
    addSpeedOptions(run);

    CLI::App* repl =
        add(Command::Repl, "repl", "Try things at a prompt, after running FILE if it is given",
            "repl fib.shr");
    addLinking(repl);
    addCodeOptions(repl, 2);

    CLI::App* build =
        add(Command::Build, "build", "Make a native executable", "build fib.shr -o fib");
    addOutput(
        build,
        "The file to write; by default it is named after FILE, and text goes to standard output");
    addChoice(build, "--emit", request_.emit,
              {{"exe", Emit::Executable},
               {"shared", Emit::Shared},
               {"obj", Emit::Object},
               {"asm", Emit::Assembly},
               {"llvm", Emit::Ir},
               {"bc", Emit::Bitcode}},
              "What to make; each holds the runtime, and needs only libc and libm");
    build->add_option("--header", request_.header, "Also write a C header for the `export`s")
        ->type_name("PATH");
    addLinking(build);
    addCpu(build);
    addCodeOptions(build, 2);
    addSpeedOptions(build);

    CLI::App* check = add(Command::Check, "check", "Only report errors", "check fib.shr");
    check->add_flag("--json", request_.isJson, "Print them as JSON, on standard output");

    CLI::App* test = add(Command::Test, "test", "Run the `test` blocks",
                         "test stack.shr --only \"pops in reverse\"");
    addOnly(test, "Just the test with this title");
    addLinking(test);
    addCodeOptions(test, 2);
    addSpeedOptions(test);
  }

  void addViews() {
    addOutput(add(Command::Tokens, "tokens", "Show the tokens", "tokens fib.shr"));

    CLI::App* ast =
        add(Command::Ast, "ast", "Show the syntax tree", "ast fib.shr --typed --only fib");
    CLI::Option* typed =
        ast->add_flag("--typed", request_.isTyped, "With types, and each copy, move and borrow");
    addOnly(ast, "Just this function")->needs(typed);
    ast->preparse_callback([this](size_t /*count*/) { request_.options.level = 0; });
    addOutput(ast);

    CLI::App* ir = add(Command::Ir, "ir", "Show the LLVM IR", "ir fib.shr --only fib --unchecked");
    CLI::Option* raw = ir->add_flag("--raw", request_.isRaw,
                                    "Hide nothing: show helpers, attributes and metadata");
    addOnly(ir, "Just this function")->excludes(raw);
    ir->add_flag("--explain", request_.explains, "Say in plain words what each line does");
    addSource(ir);
    addViewOptions(ir, 0, /*hasOnly=*/false);

    CLI::App* passes =
        add(Command::Passes, "passes", "Show what each pass of the optimiser changes",
            "passes fib.shr --only fib --summary");
    CLI::Option* summary =
        passes->add_flag("--summary", request_.isSummary, "One line for each pass");
    passes
        ->add_flag("--remarks", request_.showsRemarks,
                   "Why calls were inlined and loops vectorised, or not")
        ->excludes(summary);
    addViewOptions(passes, 2);

    CLI::App* trace = add(Command::Trace, "trace", "Run, and show each instruction with its value",
                          "trace fib.shr --only fib --steps 50");
    addLinking(trace);
    addSteps(trace);
    addOnly(trace, "Just this function");
    addPasses(trace);
    addCodeOptions(trace, 0);

    CLI::App* graph = add(Command::Graph, "graph", "Draw the IR, as .svg, .png or .dot",
                          "graph fib.shr --kind cfg --only fib -o fib.svg");
    graph
        ->add_option("--kind", request_.graph,
                     "Control flow (the default), dominators, a block's data flow, or calls")
        ->check(CLI::IsMember({"cfg", "dom", "dag", "calls"}))
        ->type_name("");
    graph->add_option("--block", request_.block, "For `dag`: just this block")->type_name("NAME");
    addViewOptions(graph, 0);

    CLI::App* explore = add(Command::Explore, "explore", "Write all views, linked, as one web page",
                            "explore fib.shr --trace -o fib.html");
    explore->add_flag("--trace", request_.isTraced,
                      "Run the program, to step through it on the page");
    addLinking(explore);
    addSteps(explore);
    addViewOptions(explore, 2);
  }

  void addMachineViews() {
    CLI::App* mir =
        add(Command::Mir, "mir", "Show LLVM's machine IR", "mir fib.shr --only fib --after isel");
    mir->add_option("--after", request_.after,
                    "Instruction selection or register allocation; by default both")
        ->check(CLI::IsMember({"isel", "regalloc"}))
        ->type_name("");
    CLI::App* assembly =
        add(Command::Assembly, "asm", "Show the assembly", "asm fib.shr --only fib --source");
    addChoice(assembly, "--syntax", request_.options.usesIntelSyntax,
              {{"intel", true}, {"att", false}}, "For x86-64; the default is intel");
    for (CLI::App* subcommand : {mir, assembly}) {
      subcommand->add_option("--target", request_.options.target, "The architecture")
          ->check(CLI::IsMember({"x86-64", "aarch64", "riscv64", "wasm32"}))
          ->type_name("");
      addSource(subcommand);
      addViewOptions(subcommand, 2);
    }
  }

  void addBinaryViews() {
    CLI::App* disasm =
        addPlain(Command::Disassemble, "disasm", "Show the basic blocks of an x86-64 binary",
                 "disasm a.out --only main");
    disasm->add_flag("--sections", request_.showsSections, "List its sections instead");
    disasm->add_flag("--symbols", request_.showsSymbols, "List its symbols instead");
    CLI::App* lift = addPlain(Command::Lift, "lift", "Turn an x86-64 binary back into LLVM IR",
                              "lift a.out -o lifted.ll");
    lift->add_flag("--raw", request_.isRaw, "Instruction by instruction, with registers and flags");
    for (CLI::App* subcommand : {disasm, lift}) {
      subcommand
          ->add_option("BINARY", request_.file, "An ELF executable or object file, with symbols")
          ->required();
      addOnly(subcommand, "Just this function");
      addOutput(subcommand);
    }
  }

  void addTools() {
    CLI::App* format =
        addPlain(Command::Format, "fmt", "Format source files, in place", "fmt --check .");
    format->add_option("FILES", request_.paths, "Files, and folders to search; - is standard input")
        ->required();
    format->add_flag("--check", request_.onlyChecks, "Only name those that would change");
    addPlain(Command::LanguageServer, "lsp", "Serve an editor, by the Language Server Protocol",
             "lsp")
        ->add_flag("--stdio")
        ->description("Talk on standard input and output, as it always does");
    app_.add_subcommand("generate", "Print the man page, or a shell's completions")
        ->footer("Example: sheer generate bash")
        ->add_option("WHAT", generated_, "What to print")
        ->check(CLI::IsMember({"man", "bash", "zsh", "fish"}))
        ->type_name("")
        ->required();
  }

  void addViewOptions(CLI::App* subcommand, unsigned defaultLevel, bool hasOnly = true) {
    if (hasOnly)
      addOnly(subcommand, "Just this function");
    addPasses(subcommand);
    addOutput(subcommand);
    addCpu(subcommand);
    addCodeOptions(subcommand, defaultLevel);
  }

  void addPasses(CLI::App* subcommand) {
    subcommand
        ->add_option("--passes", request_.options.passes,
                     "Run just these LLVM passes, such as mem2reg,gvn")
        ->type_name("LIST");
  }

  void addSource(CLI::App* subcommand) {
    subcommand->add_flag("--source", request_.showsSource, "Put each source line above its code");
  }

  void addSteps(CLI::App* subcommand) {
    subcommand
        ->add_option("--steps", request_.steps,
                     "Stop after this many; the default is " + std::to_string(defaultSteps))
        ->type_name("N");
  }

  CLI::App* addPlain(Command command, const std::string& name, const std::string& summary,
                     const std::string& example) {
    CLI::App* subcommand = app_.add_subcommand(name, summary);
    subcommand->footer("Example: sheer " + example);
    subcommand->callback([this, command] {
      request_.command = command;
      if (command == Command::Run || command == Command::Repl || command == Command::Test)
        request_.options.cpu = "native";
    });
    return subcommand;
  }

  /// One that works on a program.
  CLI::App* add(Command command, const std::string& name, const std::string& summary,
                const std::string& example) {
    CLI::App* subcommand = addPlain(command, name, summary, example);
    subcommand->add_option("FILE", request_.file, "A .shr, .ll or .bc file; - is standard input");
    if (showsWarnings(command))
      subcommand->add_flag("-w", request_.hidesWarnings, "Show no warnings");
    if (command != Command::Repl)
      subcommand
          ->add_option_function<std::string>(
              "-e", [this](const std::string& code) { request_.code = code; },
              "This code in place of a file")
          ->type_name("CODE");
    addChoice(subcommand, "--color", request_.usesColour,
              {{"auto", std::nullopt}, {"always", true}, {"never", false}},
              "Whether to use colour");
    return subcommand;
  }

  void addCodeOptions(CLI::App* subcommand, unsigned defaultLevel) {
    subcommand->preparse_callback([this, subcommand, defaultLevel](size_t /*count*/) {
      request_.options.level = defaultLevel;
      // `cc` is to take what `build` emits, and its assembler reads AT&T's syntax best.
      request_.options.usesIntelSyntax = !subcommand->check_name("build");
    });
    addChoice(subcommand, "-O", request_.options.level, {{"0", 0}, {"1", 1}, {"2", 2}, {"3", 3}},
              "Level of optimisation; the default is -O" + std::to_string(defaultLevel));
    addChoice(subcommand, "--lower", request_.options.usesAllocas,
              {{"ssa", false}, {"alloca", true}},
              "Variables as phi nodes (the default), or as stack slots");
    subcommand->add_flag("--unchecked", request_.options.isUnchecked,
                         "Leave out the overflow and bounds checks");
    subcommand->add_flag("-g", request_.options.isDebugged,
                         "For gdb and perf; the defaults become -O0 and `--lower alloca`");
  }

  void addLinking(CLI::App* subcommand) {
    subcommand->add_option("MORE", request_.programArguments,
                           "Files to link with: .o, .a or .so. After `--`, a program's arguments");
    subcommand->add_option("-l", request_.libraries, "Link with this C library, such as `z`")
        ->type_name("LIB")
        ->allow_extra_args(false);
    subcommand->add_option("-L", request_.libraryFolders, "Look for libraries here first")
        ->type_name("DIR")
        ->allow_extra_args(false);
  }

  void addSpeedOptions(CLI::App* subcommand) {
    subcommand
        ->add_option("-j", request_.threads,
                     "Threads for a large program; the default is one for each core")
        ->check(CLI::Range(1, 1024).description(""))
        ->type_name("N");
    subcommand->add_flag("--time", request_.showsTimes,
                         "Say how long each stage of compiling took");
  }

  void addOutput(CLI::App* subcommand, const std::string& help = "Write to this file") {
    subcommand->add_option("-o", request_.output, help)->type_name("PATH");
  }

  void addCpu(CLI::App* subcommand) {
    subcommand
        ->add_option("--cpu", request_.options.cpu,
                     "`native`, or a name such as `skylake`; the default is any x86-64")
        ->type_name("NAME");
  }

  CLI::Option* addOnly(CLI::App* subcommand, const std::string& help) {
    return subcommand->add_option("--only", request_.only, help + "; may be repeated")
        ->type_name("NAME")
        ->allow_extra_args(false);
  }

  template <typename Value>
  static void addChoice(CLI::App* subcommand, const std::string& name, Value& target,
                        const std::map<std::string, Value>& choices, const std::string& help) {
    subcommand
        ->add_option_function<std::string>(
            name, [&target, choices](const std::string& word) { target = choices.at(word); }, help)
        ->check(CLI::IsMember(choices))
        ->multi_option_policy(CLI::MultiOptionPolicy::TakeLast)
        ->type_name("");
  }

  /// Turns `FILE ARGS` into `run FILE -- ARGS`, and returns where the `--` is.
  std::vector<std::string>::iterator expandShorthand(std::vector<std::string>& arguments) {
    if (arguments.empty())
      arguments = {"repl"};
    std::string first = arguments.front();
    bool isCommand =
        !app_.get_subcommands([&](CLI::App* known) { return known->check_name(first); }).empty();
    bool isOption = first.starts_with('-') && first != "-";
    std::error_code ignored;
    bool isFile = first == "-" || first.find_first_of("./") != std::string::npos ||
                  std::filesystem::exists(first, ignored);
    if (!isCommand && !isOption && isFile)
      arguments.insert(arguments.begin() + 1, "--");
    if (!isCommand &&
        (isOption ? first != "-h" && first != "--help" && first != "--version" : isFile))
      arguments.insert(arguments.begin(), "run");
    else if (!isCommand && !isOption)
      app_.preparse_callback([first](size_t /*count*/) {
        throw CLI::ValidationError("`" + first + "` is neither a command nor a file");
      });
    return std::ranges::find(arguments, "--");
  }

  /// Of the words before `--`, some are files to link with.
  void sortPositionals() {
    std::vector<std::string>& words = request_.programArguments;
    if (!request_.file.empty() && (request_.code || (request_.command == Command::Repl &&
                                                     native::isCFileName(request_.file))))
      words.insert(words.begin(), std::exchange(request_.file, ""));
    llvm::copy_if(words, std::back_inserter(request_.cPaths), native::isCFileName);
    std::erase_if(words, native::isCFileName);
  }

  /// Optimised code has lost most of its variables.
  void applyDebugDefaults(const CLI::App& subcommand) {
    CodeOptions& options = request_.options;
    if (!options.isDebugged)
      return;
    options.level = subcommand.count("-O") > 0 ? options.level : 0;
    options.usesAllocas |= subcommand.count("--lower") == 0;
    // `break main` is to find the program's own alone.
    if (request_.emit == Emit::Executable)
      options.mainSymbol = renamedMain;
  }

  void checkInput() const {
    bool namesCFiles = !request_.cPaths.empty() || !request_.libraries.empty();
    if (namesCFiles && request_.emit != Emit::Executable && request_.emit != Emit::Shared)
      throw CLI::ValidationError(
          "this `--emit` links nothing, so it takes no libraries or objects");
    if (!request_.code && request_.file.empty() &&
        !llvm::is_contained({Command::Repl, Command::Format, Command::LanguageServer},
                            request_.command))
      throw CLI::RequiredError("FILE");
    bool runs =
        request_.command == Command::Run || request_.command == Command::Trace || request_.isTraced;
    if (!runs && !request_.programArguments.empty())
      throw CLI::ExtrasError(request_.programArguments);
  }

  CLI::App app_{"Sheer: a small, safe, fast language with a see-through compiler", "sheer"};
  Request request_;
  std::string generated_;
};

} // namespace

std::variant<Request, Status> parseCommandLine(std::vector<std::string> arguments) {
  CommandLine line(arguments.empty() ? "" : arguments.front());
  return line.parse(std::move(arguments));
}

} // namespace sheer::driver
