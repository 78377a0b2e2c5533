// The entry points of LLVM's GPU runtime, for the CPU device.
//
// Flang 22 compiles device code for that runtime whatever the device is. It
// also leaves out the barrier that ends a worksharing loop, so each loop here
// has one; after a `nowait` loop that costs time and changes no result. Nor
// does it tell the runtime of an ordered loop.

#include "Abi.h"
#include "Stop.h"
#include <algorithm>
#include <atomic>
#include <omp.h>
#include <thread>
#include <utility>
#include <vector>

using leo::abi::Location;

extern "C" {
int32_t __kmpc_global_thread_num(Location *);
void __kmpc_push_num_threads(Location *, int32_t Thread, int32_t Count);
void __kmpc_ordered(Location *, int32_t Thread);
void __kmpc_end_ordered(Location *, int32_t Thread);
void __kmpc_fork_call(Location *, int32_t Count, void *Region, ...);
}

namespace {

using Outlined = void (*)(int32_t *, int32_t *, void *);

/// How many loops each thread of a team has done its share of.
using Progress = std::vector<std::atomic<unsigned>>;
thread_local constinit Progress *Team = nullptr;
/// The nesting level of the loop that this thread is in, or -1.
thread_local constinit int LoopLevel = -1;

/// Flang passes a region at most one argument, which holds all that it shares.
void runOutlined(int32_t *Thread, int32_t *Number, Outlined Region,
                 void *Shared, Progress *Own) {
  Progress *Outer = std::exchange(Team, Own);
  Region(Thread, Number, Shared);
  Team = Outer;
}

template <class Index>
void shareLoop(Location *Where, void (*Body)(Index, void *), void *Shared,
               Index Count) {
  const Index Threads = omp_get_num_threads(), Own = omp_get_thread_num();
  const Index Each = Count / Threads, Extra = Count % Threads;
  const Index First = Own * Each + std::min(Own, Extra);
  const int Outer = std::exchange(LoopLevel, omp_get_level());
  for (Index I = First, End = First + Each + (Own < Extra); I < End; ++I)
    Body(I, Shared);
  LoopLevel = Outer;
  if (Team && Own < Team->size())
    ++(*Team)[Own];
  leo::abi::__kmpc_barrier(Where, __kmpc_global_thread_num(Where));
}

} // namespace

extern "C" {

/// -1 tells the calling thread to run the region's code.
int32_t __kmpc_target_init(void *, void *) { return -1; }
void __kmpc_target_deinit() {}

void __kmpc_parallel_60(Location *Where, int32_t Thread, int32_t If,
                        int32_t Threads, int32_t /*Binding*/, Outlined Region,
                        void * /*Wrapper*/, void **Arguments, int64_t Count,
                        int32_t /*IsStrict*/) {
  if (!If || Threads > 0)
    __kmpc_push_num_threads(Where, Thread, If ? Threads : 1);
  Progress Own(std::max(Threads, omp_get_max_threads()));
  __kmpc_fork_call(Where, 3, reinterpret_cast<void *>(runOutlined), Region,
                   Count ? Arguments[0] : nullptr, &Own);
}

/// Each thread has one block of iterations, which follows those before it.
void __wrap___kmpc_ordered(Location *Where, int32_t Thread) {
  if (LoopLevel != omp_get_level())
    return __kmpc_ordered(Where, Thread);
  const size_t Own = omp_get_thread_num();
  if (Own && (!Team || Own >= Team->size()))
    leo::stop("an ordered Fortran loop needs a parallel region in Fortran");
  for (size_t Earlier = 0; Earlier < Own; ++Earlier)
    while ((*Team)[Earlier] <= (*Team)[Own])
      std::this_thread::yield();
}

void __wrap___kmpc_end_ordered(Location *Where, int32_t Thread) {
  if (LoopLevel != omp_get_level())
    __kmpc_end_ordered(Where, Thread);
}

// Flang starts no teams on this device, so the one team gets every iteration.
#define LEO_LOOPS(Suffix, Index)                                               \
  void __kmpc_for_static_loop_##Suffix(Location *Where,                        \
                                       void (*Body)(Index, void *),            \
                                       void *Shared, Index Count) {            \
    shareLoop(Where, Body, Shared, Count);                                     \
  }                                                                            \
  void __kmpc_distribute_for_static_loop_##Suffix(Location *Where,             \
                                                  void (*Body)(Index, void *), \
                                                  void *Shared, Index Count) { \
    shareLoop(Where, Body, Shared, Count);                                     \
  }                                                                            \
  void __kmpc_distribute_static_loop_##Suffix(                                 \
      Location *, void (*Body)(Index, void *), void *Shared, Index Count) {    \
    for (Index I = 0; I < Count; ++I)                                          \
      Body(I, Shared);                                                         \
  }
LEO_LOOPS(4u, uint32_t)
LEO_LOOPS(8u, uint64_t)
}
