// Each loop of a `parallel` is a kernel, if one thread on the host can do what
// all of them did between the loops.
//
// RUN: leo2omp --offload-arch=sm_90 %s -o %t.c 2>%t.err
// RUN: grep -v '^ *//' %t.c | FileCheck %s
// RUN: grep -E 'warning:|for a GPU' %t.err | FileCheck %s --check-prefix=SAYS
// RUN: clang-22 -O1 %{cflags} %t.c -o %t %{libs}
// RUN: %t | FileCheck %s --check-prefix=OUT
// RUN: env OMP_NUM_TEAMS=2 %t | FileCheck %s --check-prefix=OUT
// RUN: leo-cc %s -o %t && %t | FileCheck %s --check-prefix=OUT

#include <omp.h>
#include <stdio.h>
#include <stdlib.h>

enum { N = 64 };

// CHECK: static void leo_kernels_twice(
// CHECK: #pragma omp teams distribute parallel for{{$}}
// CHECK: #pragma omp teams distribute parallel for{{$}}
__attribute__((target(mic))) static void twice(double *p, int n) {
#pragma omp parallel
  {
#pragma omp for
    for (int i = 0; i < n; i++)
      p[i] += 1;
#pragma omp for
    for (int i = 0; i < n; i++)
      p[i] *= 2;
  }
}

__attribute__((target(mic))) static int threads(void) {
  return omp_get_num_threads();
}

int main(void) {
  double *a = calloc(N, sizeof *a), *b = calloc(N, sizeof *b), sum = 1;
  int i, t = 9, count = 0;

  // CHECK: #pragma omp target data
  // CHECK-NOT: #pragma omp parallel
  // CHECK: teams distribute parallel for reduction(+ : sum) private(x){{$}}
  // CHECK: teams distribute parallel for reduction(+ : sum) private(row)
#pragma offload target(mic) out(a, b : length(N))
#pragma omp parallel num_threads(240) default(none) shared(a, b) reduction(+ : sum)
  {
    double x, row[2];
    const int half = N / 2;
#pragma omp for nowait
    for (int i = 0; i < N; i++) {
      x = i;
      a[i] = x + half;
    }
#pragma omp for schedule(static)
    for (int i = 0; i < N; i++) {
      row[1] = i;
      sum += b[i] = row[1];
    }
  }
  // OUT: 95 63 2017
  printf("%g %g %g\n", a[N - 1], b[N - 1], sum);

  // CHECK: #pragma omp parallel num_threads(1) private(t, i)
  // CHECK: teams distribute parallel for{{$}}
  // CHECK: #pragma omp barrier
  // CHECK-NEXT: #pragma omp single
  // CHECK: #pragma omp target device
  // CHECK: #pragma omp master
#pragma offload target(mic) inout(a, b : length(N))
  {
    double *from = a, *to = b;
#pragma omp parallel private(t, i)
    for (t = 0; t < 3; t++) {
#pragma omp for nowait
      for (i = 0; i < N; i++)
        to[i] = from[(i + 1) % N] + t;
#pragma omp barrier
#pragma omp single
      {
        double *old = from;
        from = to;
        to = old;
        count++;
      }
#pragma omp master
      from[5] = -1;
#pragma omp barrier
    }
  }
  // OUT: 38 -1 count 3 t 9
  printf("%g %g count %d t %d\n", b[0], b[5], count, t);

  i = 7;
#pragma offload target(mic) inout(a : length(N))
#pragma omp parallel private(i)
  for (int round = 0; round < 2; round++) {
#pragma omp for simd
    for (i = 0; i < N; i++)
      a[i] = round;
  }
  // OUT: counter 7 1
  printf("counter %d %g\n", i, a[0]);

#pragma offload target(mic : 0) inout(b : length(N)) signal(b)
  twice(b, N);
#pragma offload_wait target(mic : 0) wait(b)
  // OUT: callee 78
  printf("callee %g\n", b[0]);

  // Each of these would notice that there is one thread.
  count = sum = 0;
  // SAYS: :[[@LINE+1]]:{{.*}}[gpu-one-team]
#pragma offload target(mic)
#pragma omp parallel num_threads(2)
  {
    double own = 0;
#pragma omp for
    for (i = 0; i < N; i++)
      own += i;
#pragma omp atomic
    sum += own + 1;
  }
  // SAYS: :[[@LINE+1]]:{{.*}}calls 'threads'
#pragma offload target(mic) inout(a : length(N))
#pragma omp parallel num_threads(2)
  {
#pragma omp single
    count = threads();
#pragma omp for
    for (i = 0; i < N; i++)
      a[i] = count;
  }
  // SAYS: :[[@LINE+1]]:{{.*}}[gpu-one-team]
#pragma offload target(mic) inout(b : length(N))
#pragma omp parallel num_threads(2) reduction(+ : count)
  {
    count++;
#pragma omp for
    for (i = 0; i < N; i++)
      b[i] = 0;
  }
  // OUT: threads 2018 2 4
  printf("threads %g %g %d\n", sum, a[0], count);
  // SAYS-NEXT: regions for a GPU: 4 ready, 3 one-team
}
