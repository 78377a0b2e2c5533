// RUN: leo2omp %s 2>%t.err | grep -v '^ *//' | FileCheck %s --check-prefix=TEXT
// RUN: grep remark: %t.err | FileCheck %s
// TEXT-NOT: teams

#include <omp.h>

__attribute__((target(mic))) int elsewhere(int);
__attribute__((target(mic))) static int who(void) {
  return omp_get_thread_num();
}
__attribute__((target(mic))) static int indirectly(void) { return who(); }

void kernels(int n, int *limit) {
  int a[100], seed = 0;
  // CHECK: :[[@LINE+1]]:{{.*}}calls 'indirectly' ({{.*}}), which calls 'who' ({{.*}}), which calls 'omp_get_thread_num' ({{.*}}.c:9) [one-team]
#pragma offload target(mic)
#pragma omp parallel for num_threads(4)
  // TEXT: parallel for num_threads(4)
  // TEXT-NOT: teams
  for (int i = 0; i < 100; i++)
    a[i] = indirectly();

  // CHECK: :[[@LINE+1]]:{{.*}}'elsewhere' ({{.*}}), whose body is not in the files given
#pragma offload target(mic)
#pragma omp parallel for
  for (int i = 0; i < 100; i++)
    a[i] = elsewhere(i);

  // CHECK: :[[@LINE+1]]:{{.*}}has '#pragma omp critical'
#pragma offload target(mic)
#pragma omp parallel for
  for (int i = 0; i < 100; i++) {
#pragma omp critical
    seed += i;
  }

  // CHECK: :[[@LINE+1]]:{{.*}}has schedule(runtime)
#pragma offload target(mic)
#pragma omp parallel for schedule(runtime)
  for (int i = 0; i < 100; i++)
    a[i] = i;

  // CHECK: :[[@LINE+1]]:{{.*}}has the clause 'if'
#pragma offload target(mic)
#pragma omp parallel for if (n)
  for (int i = n ? 99 : 1; i < 100; i++)
    a[i] += a[i - 1];

  // CHECK: :[[@LINE+1]]:{{.*}}changes the firstprivate 'seed'
#pragma offload target(mic)
#pragma omp parallel for firstprivate(seed)
  for (int i = 0; i < 100; i++)
    a[i] = seed++;

  // CHECK: :[[@LINE+1]]:{{.*}}takes a bound from 'limit', which the host cannot read
#pragma offload target(mic) nocopy(limit)
#pragma omp parallel for
  for (int i = 0; i < *limit; i++)
    a[i] = i;

  // CHECK: :[[@LINE+1]]:{{.*}}has '#pragma omp barrier'
#pragma offload target(mic)
#pragma omp parallel
  {
#pragma omp barrier
  }

  // The count means nothing here, though the region is not one loop.
  // CHECK: :[[@LINE+1]]:{{.*}}more than one parallel loop
#pragma offload target(mic)
  {
    a[0] = 1;
    // TEXT: #pragma omp parallel for{{$}}
#pragma omp parallel for num_threads(240)
    for (int i = 1; i < 100; i++)
      a[i] = i;
  }
}
