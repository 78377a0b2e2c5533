// RUN: %{everywhere}
#include <expect.h>
#include <omp.h>

static void count(int *members) {
#pragma omp target map(tofrom : members[0 : 1]) nowait
  {
    *members += 100 * omp_get_thread_num();
#pragma omp parallel
#pragma omp atomic
    ++*members;
  }
}

void check(void) {
  int members[40] = {0};
  omp_set_num_threads(1);
  for (int i = 0; i < 38; i++)
    count(&members[i]);
#pragma omp taskwait
#pragma omp parallel num_threads(2)
  count(&members[38 + omp_get_thread_num()]);
  for (int i = 0; i < 40; i++)
    EXPECT(members[i], 2);
#pragma omp target
  omp_set_num_threads(5);
  EXPECT(omp_get_max_threads(), 1);
}
