// The man page and the shells' completions, all made from the definitions of the command line.
#pragma once

#include <string>

namespace CLI {
class App;
} // namespace CLI

namespace sheer::driver {

/// `form` is "man", "bash", "zsh" or "fish".
std::string describeCommands(const CLI::App& app, const std::string& form);

} // namespace sheer::driver
