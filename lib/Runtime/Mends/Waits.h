// Makes OpenMP's waits sleep until queued work is done. Upstream they spin, and
// take a core from the region that they wait for.

#ifndef LEO_RUNTIME_MENDS_WAITS_H
#define LEO_RUNTIME_MENDS_WAITS_H

#include "Abi.h"
#include "Queue.h"
#include <span>

namespace leo {

void sleepUntilMet(std::span<const abi::Dependence> Dependences);

/// Has this thread's next taskwait, barrier or end of taskgroup wait for Done.
void awaitAtTaskwait(const Event &Done);

} // namespace leo

#endif
