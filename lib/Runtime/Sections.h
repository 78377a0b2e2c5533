// What the runtime itself needs of leo.h's sections.

#ifndef LEO_RUNTIME_SECTIONS_H
#define LEO_RUNTIME_SECTIONS_H

#include "AddressTable.h"
#include <leo.h>

namespace leo {

/// From the lowest byte to the highest.
Range extentOf(const leo_section &S);

/// Copies to or from a buffer that is there, at once and in no queue.
void transfer(int Device, bool In, const leo_section &To,
              const leo_section &From);

} // namespace leo

#endif
