// What the runtime knows of the device images: their global variables, and the
// statics and functions that translated files register.

#ifndef LEO_RUNTIME_SYMBOLS_H
#define LEO_RUNTIME_SYMBOLS_H

#include "AddressTable.h"
#include <optional>
#include <vector>

namespace leo {

/// Looks up, on Device, each registered symbol that has not been yet.
void locateSymbols(int Device);

/// The marked global that holds Address.
std::optional<Range> globalAt(const void *Address);

/// The host bytes of every marked global.
std::vector<Range> allGlobals();

/// Whether a device image has been registered.
bool anyDeviceCode();

/// Whether the devices are the CPU, whose memory this process can address.
bool deviceCodeIsForCpu();

/// Whether device code has thread-local data, and so can tell threads apart.
bool deviceCodeHasThreadLocals();

} // namespace leo

#endif
