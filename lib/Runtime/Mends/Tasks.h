// Runs `nowait` constructs in libleo's queues, not on libomp's helper threads.
//
// Upstream, a deferred construct is a task for a hidden team. A region there
// gets one thread and may crash while more work is issued, and libomp shuts
// that team down when any thread that used OpenMP exits, after which the next
// `target nowait` crashes. Here the task runs at once, only to hand its
// construct to a queue, and the hidden team is never started.

#ifndef LEO_RUNTIME_MENDS_TASKS_H
#define LEO_RUNTIME_MENDS_TASKS_H

#include "Abi.h"
#include "Queue.h"
#include <span>

namespace leo {

struct TargetTask {
  char *Marker;
  std::span<const abi::Dependence> Dependences;
  /// Written by hand, so OpenMP's rules apply: each depend item orders it, and
  /// a taskwait or barrier waits for it.
  bool IsPlain;

  void issued(int Device, const Event &Done) const;
};

/// The task, if any, whose construct this thread has just reached.
TargetTask *takeTargetTask();

/// Puts this thread's next construct in a queue. Flang has no depend clause on
/// data directives.
void queueNextConstruct(char *Marker);

} // namespace leo

#endif
