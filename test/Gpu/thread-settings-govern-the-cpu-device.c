// RUN: leo2omp %s 2>/dev/null | grep -v '^ *//' | FileCheck %s --check-prefix=TEXT
// RUN: leo-cc %s -o %t
// RUN: env OMP_NUM_THREADS=3 %t | FileCheck %s -DFIRST=3
// RUN: env OMP_NUM_THREADS=1 %t | FileCheck %s -DFIRST=1
// RUN: env MIC_ENV_PREFIX=MIC MIC_OMP_NUM_THREADS=4 %t | FileCheck %s -DFIRST=4

#include <omp.h>
#include <stdio.h>

// Each thread has a stack of its own.
static int threads(void) {
  long stacks[60];
  int count = 0;
  // TEXT: target teams distribute parallel for
#pragma offload target(mic) out(stacks)
#pragma omp parallel for num_threads(240)
  for (int i = 0; i < 60; i++)
    stacks[i] = (long)__builtin_frame_address(0);
  for (int i = 0; i < 60; i++)
    count += !i || stacks[i] != stacks[i - 1];
  return count;
}

int main(void) {
  // CHECK: first [[FIRST]]
  printf("first %d\n", threads());
#pragma offload target(mic)
  omp_set_num_threads(5);
  // CHECK: then 5
  printf("then %d\n", threads());

  int teams = 0;
#pragma omp target teams num_teams(2) reduction(+ : teams)
  teams += omp_get_num_teams() == 2 || omp_get_num_procs() == 1;
  // CHECK: league 1
  printf("league %d\n", teams > 0);
}
