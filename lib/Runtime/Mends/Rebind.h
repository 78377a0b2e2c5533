// Redirects the calls that libomptarget alone makes to a libc function.

#ifndef LEO_RUNTIME_MENDS_REBIND_H
#define LEO_RUNTIME_MENDS_REBIND_H

namespace leo {

/// Stops the program if libomptarget does not import Name.
void rebind(const char *Name, void *Replacement);

/// The same for the program or library that holds the address Inside. Returns
/// whether it imports Name.
bool rebindIn(const void *Inside, const char *Name, void *Replacement);

} // namespace leo

#endif
