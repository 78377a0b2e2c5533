/* leo2omp rewrites Cilk's keywords. One that it could not see, because a macro
   pastes it together, keeps its serial meaning. */

#ifndef cilk_for
#define cilk_for for
#define cilk_spawn
#define cilk_sync (void)0
#endif
