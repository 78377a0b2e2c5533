// Runs a teams construct on the CPU without forming a league.
//
// libomp gives a league one team unless asked for more. That team ignores
// omp_set_num_threads, costs several times an ordinary fork, and cannot be
// formed inside a parallel region, where an offload with a false `if` may be.
// So the encountering thread is the team, and `distribute` gives it all of the
// loop. A num_teams or thread_limit clause, or OMP_NUM_TEAMS, gets libomp's.

#include "Abi.h"
#include <cstdarg>
#include <omp.h>
#include <utility>

namespace leo {

using abi::Location;
using Microtask = void (*)(int32_t *, int32_t *, ...);

extern "C" {
int32_t __kmpc_global_thread_num(Location *);
void __kmpc_serialized_parallel(Location *, int32_t Thread);
void __kmpc_end_serialized_parallel(Location *, int32_t Thread);
void __kmpc_push_num_teams(Location *, int32_t Thread, int32_t, int32_t);
void __kmpc_push_num_teams_51(Location *, int32_t Thread, int32_t, int32_t,
                              int32_t);
int __kmp_invoke_microtask(Microtask, int Thread, int Number, int Count,
                           void **Arguments, void **Frame);
}

namespace {

thread_local constinit bool HasClauses = false, IsTheTeam = false;

/// libomp's number for a `distribute` schedule, as that of the same `for`.
int32_t ordinary(int32_t Schedule) {
  constexpr int32_t Chunked = 91, Unchunked = 92, Distance = 58;
  return (Schedule == Chunked || Schedule == Unchunked) && IsTheTeam
             ? Schedule - Distance
             : Schedule;
}

} // namespace

extern "C" {

[[gnu::visibility("hidden"), gnu::used]] bool leoWantsLeague() {
  return std::exchange(HasClauses, false) ||
         ((omp_get_max_teams() > 1 || omp_get_teams_thread_limit() > 0) &&
          omp_get_level() == 0);
}

[[gnu::visibility("hidden"), gnu::used]] void
leoRunAsTeam(Location *Where, int32_t Count, Microtask Body, ...) {
  auto **Arguments =
      static_cast<void **>(__builtin_alloca((Count + 1) * sizeof(void *)));
  va_list List;
  va_start(List, Body);
  for (int I = 0; I < Count; ++I)
    Arguments[I] = va_arg(List, void *);
  va_end(List);
  const int32_t Thread = __kmpc_global_thread_num(Where);
  // The loop and its reduction must not involve an enclosing team.
  const bool IsNested = omp_get_level() > 0;
  if (IsNested)
    __kmpc_serialized_parallel(Where, Thread);
  const bool Outer = std::exchange(IsTheTeam, true);
  void *Frame = nullptr;
  __kmp_invoke_microtask(Body, Thread, 0, Count, Arguments, &Frame);
  IsTheTeam = Outer;
  if (IsNested)
    __kmpc_end_serialized_parallel(Where, Thread);
}

/// C++ cannot pass on variable arguments, which here are all pointers.
[[gnu::naked]] void __wrap___kmpc_fork_teams() {
  asm(".irp r, rdi, rsi, rdx, rcx, r8, r9, rax\n"
      "push %\\r\n"
      ".cfi_adjust_cfa_offset 8\n"
      ".endr\n"
      "call leoWantsLeague\n"
      "test %al, %al\n"
      ".irp r, rax, r9, r8, rcx, rdx, rsi, rdi\n"
      "pop %\\r\n"
      ".cfi_adjust_cfa_offset -8\n"
      ".endr\n"
      "jz leoRunAsTeam\n"
      "jmp __kmpc_fork_teams@PLT");
}

void __wrap___kmpc_push_num_teams(Location *Where, int32_t Thread,
                                  int32_t Teams, int32_t Threads) {
  HasClauses = true;
  __kmpc_push_num_teams(Where, Thread, Teams, Threads);
}

void __wrap___kmpc_push_num_teams_51(Location *Where, int32_t Thread,
                                     int32_t Least, int32_t Most,
                                     int32_t Threads) {
  HasClauses = true;
  __kmpc_push_num_teams_51(Where, Thread, Least, Most, Threads);
}

// Clang divides a loop among teams and then threads; Flang does both at once.
#define LEO_LOOP_CALLS(Suffix, T)                                              \
  void __kmpc_for_static_init_##Suffix(Location *, int32_t, int32_t,           \
                                       int32_t *, T *, T *, T *, T, T);        \
  void __kmpc_dist_for_static_init_##Suffix(                                   \
      Location *, int32_t, int32_t, int32_t *, T *, T *, T *, T *, T, T);      \
  void __wrap___kmpc_for_static_init_##Suffix(                                 \
      Location *Where, int32_t Thread, int32_t Schedule, int32_t *Last,        \
      T *Lower, T *Upper, T *Stride, T Step, T Chunk) {                        \
    __kmpc_for_static_init_##Suffix(Where, Thread, ordinary(Schedule), Last,   \
                                    Lower, Upper, Stride, Step, Chunk);        \
  }                                                                            \
  void __wrap___kmpc_dist_for_static_init_##Suffix(                            \
      Location *Where, int32_t Thread, int32_t Schedule, int32_t *Last,        \
      T *Lower, T *Upper, T *TeamUpper, T *Stride, T Step, T Chunk) {          \
    if (omp_get_num_teams() > 1)                                               \
      return __kmpc_dist_for_static_init_##Suffix(                             \
          Where, Thread, Schedule, Last, Lower, Upper, TeamUpper, Stride,      \
          Step, Chunk);                                                        \
    *TeamUpper = *Upper;                                                       \
    __kmpc_for_static_init_##Suffix(Where, Thread, Schedule, Last, Lower,      \
                                    Upper, Stride, Step, Chunk);               \
  }
// NOLINTBEGIN(bugprone-macro-parentheses): T is a type.
LEO_LOOP_CALLS(4, int32_t)
LEO_LOOP_CALLS(4u, uint32_t)
LEO_LOOP_CALLS(8, int64_t)
LEO_LOOP_CALLS(8u, uint64_t)
// NOLINTEND(bugprone-macro-parentheses)

} // extern "C"

} // namespace leo
