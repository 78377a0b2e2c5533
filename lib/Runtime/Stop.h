// Ends a program that misused the offload runtime.

#ifndef LEO_RUNTIME_STOP_H
#define LEO_RUNTIME_STOP_H

namespace leo {

/// Prints "offload error: " and the message, flushes all output, and exits with
/// status 1. Safe from any thread.
[[noreturn, gnu::format(printf, 1, 2)]] void stop(const char *Format, ...);

} // namespace leo

#endif
