// Turns a crash of the compiler into a message that says whose fault it is, and where it was
// working.
#pragma once

namespace sheer::driver {

void catchInternalErrors();
/// From here on the user's program runs in this process, and a crash is its own.
void stopCatchingInternalErrors();

} // namespace sheer::driver
