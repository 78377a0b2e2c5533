// Gives a region the thread that it had on the card.
//
// Upstream, a kernel on the CPU device runs on whichever thread launched it. In
// a host team it then gets one thread and the wrong thread numbers, and
// anywhere it shares the host's stack and OpenMP settings.

#ifndef LEO_RUNTIME_MENDS_REGIONTHREAD_H
#define LEO_RUNTIME_MENDS_REGIONTHREAD_H

#include "Environment.h"
#include <functional>

namespace leo {

/// Calls Region on this thread, with the device's stack, number and settings.
void runAsDevice(int Device, Settings &Current,
                 const std::function<void()> &Region);

/// Runs Region after this thread's earlier ones, and waits for it.
void runRegion(int Device, const std::function<void()> &Region);

} // namespace leo

#endif
