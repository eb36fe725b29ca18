// A session as source text.
#pragma once

#include "frontend/session/session.h"

namespace sheer::repl {

/// The declarations that are in force, and the variables with their types.
std::string listing(const Session& session);

struct Transcript {
  std::string program;
  /// How many of its parts are comments, because they do not fit the latest declarations.
  size_t leftOut = 0;
};

/// A program, to be stored at `path`, of the latest declarations and all statements that have run.
Transcript transcriptOf(const Session& session, const std::string& path);

} // namespace sheer::repl
