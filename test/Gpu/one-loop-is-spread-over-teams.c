// A region that is one parallel loop is spread, and gives the same values in
// one team or in several.
//
// RUN: leo2omp %s 2>%t.err | grep -v '^ *//' | FileCheck %s
// RUN: not grep one-team %t.err
// RUN: leo-cc %s -o %t
// RUN: %t | FileCheck %s --check-prefix=OUT
// RUN: env OMP_NUM_TEAMS=2 %t | FileCheck %s --check-prefix=OUT

#include <stdio.h>

enum { N = 1000 };
static int grid[10][N];

int main(int argc, char **argv) {
  int a[N], i, last = -1;
  long sum = 0, kept = 5;

  // CHECK: #pragma omp target teams distribute parallel for device(leo_device(0))
  // CHECK-NOT: num_threads
  // CHECK: for (i = 0
#pragma offload target(mic) out(a)
#pragma omp parallel for num_threads(240)
  for (i = 0; i < N; i++)
    a[i] = i;

  // CHECK: target teams distribute parallel for simd
  // CHECK: reduction(+ : sum)
#pragma offload target(mic) in(a)
#pragma omp parallel for simd reduction(+ : sum)
  for (int j = 0; j < N; j++)
    sum += a[j];
  // OUT: sum 499500
  printf("sum %ld\n", sum);

  // On one directive, the reduction would send `kept` back.
  // CHECK: firstprivate(kept)
  // CHECK-NEXT: #pragma omp teams distribute parallel for reduction(+ : kept)
#pragma offload target(mic) in(kept)
#pragma omp parallel for reduction(+ : kept)
  for (int j = 0; j < N; j++)
    kept += j;
  // OUT: kept 5
  printf("kept %ld\n", kept);

  // CHECK-NOT: omp parallel
  // CHECK: {{^ *}}#pragma omp teams distribute parallel for shared(grid) collapse(2)
  // CHECK-NOT: nowait
  // CHECK: for (int r
#pragma offload target(mic) out(grid)
  {
#pragma omp parallel shared(grid)
    {
#pragma omp for collapse(2) lastprivate(last) nowait
      for (int r = 0; r < 10; r++)
        for (int c = 0; c < N; c++)
          last = grid[r][c] = r + c;
    }
  }
  // OUT: grid 1008 1008
  printf("grid %d %d\n", grid[9][N - 1], last);

  // CHECK: target teams distribute parallel for
  // CHECK: nowait
  // CHECK: depend(
#pragma offload target(mic : 0) inout(a) signal(&i)
#pragma omp parallel for schedule(dynamic, 16)
  for (int j = 0; j < N; j++)
    a[j] *= 2;
#pragma offload_wait target(mic : 0) wait(&i)
  // OUT: doubled 1998
  printf("doubled %d\n", a[N - 1]);

  // Without the directive, the loop is the host's as it was.
  // CHECK: #if defined(OFFLOAD)
  // CHECK-NEXT: #pragma omp teams distribute parallel for
  // CHECK-NEXT: #else
  // CHECK-NEXT: #pragma omp parallel for
#ifdef OFFLOAD
#pragma offload target(mic)
#endif
#pragma omp parallel for
  for (int j = 0; j < N; j++)
    a[j]++;

  // Each of the host's threads runs the whole loop, on the host.
  long totals = 0;
#pragma omp parallel num_threads(2) reduction(+ : totals)
  {
    long own = 0;
#pragma offload target(mic) if (argc > 5)
#pragma omp parallel for reduction(+ : own)
    for (int j = 0; j < N; j++)
      own += j;
    totals += own;
  }
  // OUT: totals 999000
  printf("totals %ld\n", totals);
}
