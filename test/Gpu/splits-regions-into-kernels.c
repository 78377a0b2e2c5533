// For a GPU the host runs a region's control flow, under its maps, and each
// parallel loop is a kernel. The values are those of the whole region.
//
// RUN: leo2omp --offload-arch=sm_90 %s -o %t.c 2>%t.err
// RUN: grep -v '^ *//' %t.c | FileCheck %s
// RUN: grep -E 'warning:|for a GPU' %t.err | FileCheck %s --check-prefix=SAYS
// RUN: clang-22 -O1 %{cflags} %t.c -o %t %{libs}
// RUN: %t | FileCheck %s --check-prefix=OUT
// RUN: env OMP_NUM_TEAMS=2 %t | FileCheck %s --check-prefix=OUT
// RUN: leo-cc %s -o %t && %t | FileCheck %s --check-prefix=OUT

#include <stdio.h>
#include <stdlib.h>

enum { N = 64 };
__attribute__((target(mic))) double factor = 2;
__attribute__((target(mic))) double total(const double *p, int n);

// CHECK: static void scale(
// CHECK: #pragma omp parallel for
// CHECK: static void leo_kernels_scale(int leo_dev, double *p, int n) {
// CHECK-NEXT: #pragma omp target device(leo_dev)
// CHECK-NEXT: #pragma omp teams distribute parallel for
__attribute__((target(mic))) static void scale(double *p, int n) {
#pragma omp parallel for
  for (int i = 0; i < n; i++)
    p[i] *= factor;
}

// CHECK: static double leo_kernels_total(int leo_dev, const double *p, int n);
int main(void) {
  double *a = calloc(N, sizeof *a), *b = calloc(N, sizeof *b), sum = -1;
  int steps = 4;

  // CHECK: #pragma omp target data
  // CHECK: for (int t
  // CHECK: #pragma omp target device
  // CHECK-NEXT: #pragma omp teams distribute parallel for{{$}}
  // CHECK: #pragma omp teams distribute parallel for reduction(+ : sum)
#pragma offload target(mic) in(a : length(N)) out(b : length(N)) in(steps)
  {
    double *from = a, *to = b;
    for (int t = 0; t < steps; t++) {
#pragma omp parallel for num_threads(240)
      for (int i = 0; i < N; i++)
        to[i] = from[(i + 1) % N] + 1;
      double *old = from;
      from = to;
      to = old;
    }
    b[0] = 7;
    steps = sum = 0;
#pragma omp parallel for reduction(+ : sum)
    for (int i = 0; i < N; i++)
      sum += from[i];
  }
  // OUT: steps 4 sum 256 a 0 b 7 3
  printf("steps %d sum %g a %g b %g %g\n", steps, sum, a[1], b[0], b[1]);

  // CHECK: leo_kernels_scale(leo_device(0), b, N);
  // CHECK: sum = leo_kernels_total(leo_device(0), b, N);
#pragma offload target(mic) in(b : length(N))
  {
    scale(b, N);
    sum = total(b, N);
  }
  // OUT: sum 392 b 3
  printf("sum %g b %g\n", sum, b[1]);

#pragma offload target(mic : 0) inout(b : length(N)) signal(&sum)
  for (int t = 0; t < steps; t++)
    scale(b, N);
#pragma offload_wait target(mic : 0) wait(&sum)
  // OUT: signalled 48
  printf("signalled %g\n", b[1]);

  // An address on the device that travels as it is.
  long address;
#pragma offload target(mic) out(address)
  address = (long)calloc(N, sizeof(int));
  void *opaque = (void *)address;
#pragma offload target(mic) in(opaque)
  {
    int *cells = opaque;
    switch (steps) {
    case 4:
#pragma omp parallel for
      for (int i = 0; i < N; i++)
        cells[i] = i;
      break;
    }
    sum = cells[9];
  }
  // OUT: opaque 9
  printf("opaque %g\n", sum);

  // The host could not look this pointer up.
  // SAYS: :[[@LINE+1]]:{{.*}}cannot be split, as 'base' lives on the device
#pragma offload target(mic) inout(a : length(N))
  {
    double *base = a - 1;
#pragma omp parallel for
    for (int i = 1; i <= N; i++)
      base[i] = i;
    base[1] = 0;
  }
  // OUT: shifted 64
  printf("shifted %g\n", a[N - 1]);
  // SAYS-NEXT: regions for a GPU: 5 ready, 1 one-team
}

double total(const double *p, int n) {
  double sum = 0;
#pragma omp parallel for reduction(+ : sum)
  for (int i = 0; i < n; i++)
    sum += p[i];
  return sum;
}
