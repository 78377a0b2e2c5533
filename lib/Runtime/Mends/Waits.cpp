#include "Mends/Waits.h"
#include "Check/Check.h"
#include "Tags.h"
#include "Trace/Directive.h"
#include <omp.h>

namespace leo {
namespace {

thread_local std::vector<Event> Children;

/// Children are issued outside any team, so no wait inside one covers them.
void sleepUntilChildrenEnd(abi::Location *Where) {
  if (!anyQueueBusy() || omp_get_level() > 0)
    return;
  const trace::Directive Trace({trace::Kind::Incidental, -1, Where});
  for (const Event &E : Children)
    E.wait();
  Children.clear();
}

} // namespace

void sleepUntilMet(std::span<const abi::Dependence> Dependences) {
  std::vector<Event> Events;
  for (const abi::Dependence &D : Dependences) {
    findTagged(D.Address, Events);
    check::noteWait(D.Address);
  }
  for (const Event &E : Events)
    E.wait();
}

void awaitAtTaskwait(const Event &Done) {
  std::erase_if(Children,
                [&](const Event &E) { return E.Owner == Done.Owner; });
  Children.push_back(Done);
}

} // namespace leo

using namespace leo;

extern "C" void __wrap___kmpc_omp_taskwait_deps_51(
    abi::Location *Where, int32_t Thread, int32_t Count, abi::Dependence *List,
    int32_t OtherCount, abi::Dependence *OtherList, int32_t NoWait) {
  const trace::Directive Trace({trace::Kind::Wait,
                                -1,
                                Where,
                                {},
                                false,
                                Count ? List->Address : nullptr});
  sleepUntilMet({List, size_t(Count)});
  abi::__kmpc_omp_taskwait_deps_51(Where, Thread, Count, List, OtherCount,
                                   OtherList, NoWait);
}

extern "C" int32_t __wrap___kmpc_omp_taskwait(abi::Location *Where,
                                              int32_t Thread) {
  sleepUntilChildrenEnd(Where);
  return abi::__kmpc_omp_taskwait(Where, Thread);
}

extern "C" void __wrap___kmpc_end_taskgroup(abi::Location *Where,
                                            int32_t Thread) {
  sleepUntilChildrenEnd(Where);
  abi::__kmpc_end_taskgroup(Where, Thread);
}

extern "C" void __wrap___kmpc_barrier(abi::Location *Where, int32_t Thread) {
  sleepUntilChildrenEnd(Where);
  abi::__kmpc_barrier(Where, Thread);
}
