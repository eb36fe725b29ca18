#pragma once

#include <string>
#include <vector>

namespace sheer::inspect {

using Lines = std::vector<std::string>;

/// The lines that differ, marked "- " or "+ ", each with a few unchanged ones, marked "  ", around
/// it.
/// "..." stands for those that are left out between them.
Lines diff(const Lines& before, const Lines& after);

} // namespace sheer::inspect
