/* Holds a region until the host lets it go, to prove overlap without timing.
   It relies on the CPU device's reach into host memory. */
#ifndef GATE_H
#define GATE_H

#include <sched.h>

#define GATE(name)                                                             \
  int name##_state = 0;                                                        \
  const size_t name = (size_t)&name##_state
#define OPEN(name) __atomic_store_n((int *)name, 1, __ATOMIC_SEQ_CST)
#define PASS(name)                                                             \
  while (!__atomic_load_n((int *)name, __ATOMIC_SEQ_CST))                      \
  sched_yield()

#endif
