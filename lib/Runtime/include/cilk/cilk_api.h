/* Stands in for the Cilk runtime's interface. Workers are OpenMP's threads. */

#ifndef LEO_CILK_API_H
#define LEO_CILK_API_H

#include <leo_intel.h>
#include <omp.h>
#include <stdlib.h>
#include <string.h>

enum {
  __CILKRTS_SET_PARAM_SUCCESS,
  __CILKRTS_SET_PARAM_UNIMP,
  __CILKRTS_SET_PARAM_XRANGE,
  __CILKRTS_SET_PARAM_INVALID,
  __CILKRTS_SET_PARAM_LATE
};

LEO_INTRINSIC void __cilkrts_init(void) {}
LEO_INTRINSIC void __cilkrts_end_cilk(void) {}

/* A loop inside another runs on the outer one's thread. */
LEO_INTRINSIC int __cilkrts_get_worker_number(void) {
  return omp_get_level() ? omp_get_ancestor_thread_num(1) : 0;
}
LEO_INTRINSIC int __cilkrts_get_nworkers(void) {
  return omp_get_level() ? omp_get_team_size(1) : omp_get_max_threads();
}
#define __cilkrts_get_total_workers __cilkrts_get_nworkers

LEO_INTRINSIC int __cilkrts_set_param(const char *__name, const char *__value) {
  if (!__name || !__value)
    return __CILKRTS_SET_PARAM_INVALID;
  if (strcmp(__name, "nworkers") != 0)
    return __CILKRTS_SET_PARAM_UNIMP;
  if (atoi(__value) < 1)
    return __CILKRTS_SET_PARAM_XRANGE;
  omp_set_num_threads(atoi(__value));
  return __CILKRTS_SET_PARAM_SUCCESS;
}

#endif
