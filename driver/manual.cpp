#include "driver/manual.h"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FormatVariadic.h>

namespace sheer::driver {
namespace {

using llvm::formatv;

std::vector<const CLI::App*> commandsOf(const CLI::App& app) {
  return app.get_subcommands(nullptr);
}

/// The words that `option` takes, with spaces between; empty if it takes any, or none.
std::string choicesOf(const CLI::Option& option) {
  std::string list = llvm::StringRef(option.get_type_name()).split('{').second.rtrim('}').str();
  llvm::replace(list, ',', ' ');
  return list;
}

/// Puts `escape` before each character of `text` that is in `special`.
std::string escaped(llvm::StringRef text, llvm::StringRef special, llvm::StringRef escape = "\\") {
  std::string result;
  for (char character : text)
    result += (special.contains(character) ? escape.str() : "") + character;
  return result;
}

/// A line that starts with `\&` is text, even if a dot comes next.
std::string roff(llvm::StringRef text) {
  return "\\&" + escaped(text, "-\\");
}

std::string manPage(const CLI::App& app) {
  std::string page = ".TH SHEER 1 \"\" \"" SHEER_VERSION "\"\n.SH NAME\nsheer \\- " +
                     app.get_description() +
                     "\n.SH SYNOPSIS\n.B sheer\nCOMMAND [OPTIONS] FILE\n.PP\n" +
                     roff(app.get_footer()) + "\n.SH COMMANDS\n";
  for (const CLI::App* command : commandsOf(app)) {
    page += formatv(".SS sheer {0}\n{1}.\n", command->get_name(), roff(command->get_description()));
    for (const CLI::Option* option : command->get_options()) {
      std::string value = choicesOf(*option).empty() ? option->get_type_name() : choicesOf(*option);
      bool showsValue = option->get_expected_min() > 0 && value != "TEXT";
      if (option != command->get_help_ptr())
        page += formatv(".TP\n\\fB{0}\\fR \\fI{1}\\fR\n{2}\n", roff(option->get_name()),
                        showsValue ? value : "", roff(option->get_description()));
    }
    page += ".PP\n.nf\n" + roff(command->get_footer()) + "\n.fi\n";
  }
  return page;
}

std::string bashCompletions(const CLI::App& app) {
  std::string names;
  std::string cases;
  for (const CLI::App* command : commandsOf(app)) {
    std::string name = command->get_name();
    std::string options;
    names += " " + name;
    for (const CLI::Option* option : command->get_options()) {
      options += option->nonpositional() ? " " + option->get_name() : "";
      if (std::string choices = choicesOf(*option); !choices.empty())
        cases += formatv("  {0}:{1}:*) words='{2}' ;;\n", name,
                         option->nonpositional() ? option->get_name() : name, choices);
    }
    cases += formatv("  {0}:*:-*) words='{1}' ;;\n", name, options);
  }
  return formatv(R"(_sheer() {{
  local words=
  case ${{COMP_WORDS[1]}:$3:$2 in
{0}  esac
  ((COMP_CWORD > 1)) || words='--help --version{1}'
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$2")
}
complete -o default -F _sheer sheer
)",
                 cases, names);
}

std::string zshCompletions(const CLI::App& app) {
  auto quoted = [](const std::string& text) { return escaped(escaped(text, "[]:"), "\"`$"); };
  std::string commands;
  std::string cases;
  for (const CLI::App* command : commandsOf(app)) {
    commands +=
        formatv("    \"{0}:{1}\"\n", command->get_name(), quoted(command->get_description()));
    std::string rest = "_files";
    cases += "  " + command->get_name() + ") _arguments";
    for (const CLI::Option* option : command->get_options()) {
      std::string action = choicesOf(*option).empty() ? "_files" : "(" + choicesOf(*option) + ")";
      if (option->nonpositional())
        cases += formatv(" \\\n    \"*{0}[{1}]{2}\"", option->get_name(),
                         quoted(option->get_description()),
                         option->get_expected_min() > 0 ? ":value:" + action : "");
      else
        rest = action;
    }
    cases += " \"*:argument:" + rest + "\" ;;\n";
  }
  return formatv(R"(#compdef sheer
if ((CURRENT == 2)); then
  local -a commands=(
{0}  )
  _describe command commands || _files
  return
fi
shift words
((CURRENT--))
case $words[1] in
{1}  *) _files ;;
esac
)",
                 commands, cases);
}

std::string fishCompletions(const CLI::App& app) {
  std::string script;
  for (const CLI::App* command : commandsOf(app)) {
    script += formatv("complete -c sheer -n __fish_use_subcommand -a {0} -d '{1}'\n",
                      command->get_name(), escaped(command->get_description(), "'"));
    for (const CLI::Option* option : command->get_options()) {
      std::string name = option->get_name();
      std::string rule = !option->nonpositional() ? ""
                         : name.starts_with("--") ? " -l " + name.substr(2)
                                                  : " -s " + name.substr(1);
      if (!choicesOf(*option).empty())
        rule += " -xa '" + choicesOf(*option) + "'";
      else if (!rule.empty() && option->get_expected_min() > 0)
        rule += " -r";
      if (!rule.empty())
        script += formatv("complete -c sheer -n '__fish_seen_subcommand_from {0}'{1} -d '{2}'\n",
                          command->get_name(), rule, escaped(option->get_description(), "'"));
    }
  }
  return script;
}

} // namespace

std::string describeCommands(const CLI::App& app, const std::string& form) {
  return form == "man"    ? manPage(app)
         : form == "bash" ? bashCompletions(app)
         : form == "zsh"  ? zshCompletions(app)
                          : fishCompletions(app);
}

} // namespace sheer::driver
