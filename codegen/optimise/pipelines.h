// Which passes run at each level, in the notation of `opt -passes=`.
#pragma once

#include <string>

namespace sheer {

/// For Sheer's own IR, at `level` 1 to 3.
std::string sheerPipeline(unsigned level);

} // namespace sheer
