#include "Mends/Tasks.h"
#include "Check/Check.h"
#include "Gemm/LiftedTask.h"
#include "Issue.h"
#include "Mends/Waits.h"
#include "Tags.h"
#include <algorithm>
#include <leo.h>

namespace leo {
namespace {

thread_local constinit abi::Task *LastAllocated = nullptr;
thread_local constinit TargetTask *Running = nullptr;

/// Runs Task if it holds a construct for one of libleo's queues.
bool runTargetTask(abi::Location *Where, int32_t Thread, abi::Task *Task,
                   std::span<const abi::Dependence> Dependences) {
  const bool IsTarget = std::exchange(LastAllocated, nullptr) == Task;
  const auto Queue = std::ranges::find_if(Dependences, isQueueMarker,
                                          &abi::Dependence::Address);
  const bool IsPlain = Queue == Dependences.end();
  // In a team, a plain task may depend on host tasks, so libomp orders it.
  if (IsPlain && (!IsTarget || omp_get_level() > 0))
    return false;
  TargetTask T{IsPlain ? &leo_regions : Queue->Address, Dependences, IsPlain};
  // The wait comes first, as a false if clause runs the region here and now.
  if (IsPlain)
    sleepUntilMet(Dependences);
  Running = &T;
  abi::__kmpc_omp_task_begin_if0(Where, Thread, Task);
  Task->Entry(Thread, Task);
  abi::__kmpc_omp_task_complete_if0(Where, Thread, Task);
  Running = nullptr;
  return true;
}

} // namespace

void TargetTask::issued(int Device, const Event &Done) const {
  for (const abi::Dependence &D : Dependences)
    if (IsPlain || D.Address != Marker) {
      raiseTag(Device, D.Address, Done);
      if (!IsPlain)
        check::noteSignal(D.Address);
    }
  if (IsPlain)
    awaitAtTaskwait(Done);
}

void queueNextConstruct(char *Marker) {
  static thread_local constinit TargetTask Next{};
  Next.Marker = Marker;
  Running = &Next;
}

TargetTask *takeTargetTask() { return std::exchange(Running, nullptr); }

} // namespace leo

using namespace leo;

extern "C" abi::Task *__wrap___kmpc_omp_target_task_alloc(
    abi::Location *Where, int32_t Thread, int32_t Flags, size_t Size,
    size_t SharedSize, abi::TaskEntry Entry, int64_t /*Device*/) {
  return LastAllocated = abi::__kmpc_omp_task_alloc(Where, Thread, Flags, Size,
                                                    SharedSize, Entry);
}

extern "C" int32_t __wrap___kmpc_omp_task(abi::Location *Where, int32_t Thread,
                                          abi::Task *Task) {
  return runTargetTask(Where, Thread, Task, {})
             ? 0
             : abi::__kmpc_omp_task(Where, Thread, Task);
}

extern "C" int32_t __wrap___kmpc_omp_task_with_deps(
    abi::Location *Where, int32_t Thread, abi::Task *Task, int32_t Count,
    abi::Dependence *List, int32_t OtherCount, abi::Dependence *OtherList) {
  if (gemm::takeLiftedTask(Where, Thread, Task, {List, size_t(Count)}) ||
      runTargetTask(Where, Thread, Task, {List, size_t(Count)}))
    return 0;
  sleepUntilMet({List, size_t(Count)});
  return abi::__kmpc_omp_task_with_deps(Where, Thread, Task, Count, List,
                                        OtherCount, OtherList);
}
