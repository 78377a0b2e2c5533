// RUN: leo2omp %s > %t.c
// RUN: grep -v '^ *//' %t.c | FileCheck %s
// RUN: clang-22 %{cflags} %t.c -o %t %{libs}
// RUN: %t | FileCheck %s --check-prefix=OUT

// CHECK: #include <leo_gemm.h>
#include <mkl.h>
#include <stdio.h>

#define KEPT length(0) alloc_if(0) free_if(0)

int main(int argc, char **argv) {
  double x = 3, y = 0, *a = &x, *c = &y, alpha = 1, zero = 0;
  int n = 1;
  char done;
#pragma offload_transfer target(mic) in(a, c : length(1) free_if(0))
  x = 2;

  // CHECK:      #pragma omp target data device(leo_device(0))
  // CHECK:      leo_dgemm(leo_device(0), CblasRowMajor,
  // OUT: 9
#pragma offload target(mic) in(a : KEPT) out(c : length(1) alloc_if(0) free_if(0))
  cblas_dgemm(CblasRowMajor, CblasNoTrans, CblasNoTrans, n, n, n, 1, a, n, a, n,
              0, c, n);
  printf("%g\n", y);

  // The task queues behind the slow region, with the arguments of its issue.
  // CHECK:      #pragma omp task default(shared) firstprivate(
  // CHECK:      leo_lifted(leo_device(0), &leo_regions)
  // CHECK:      leo_dgemm_f77(leo_device(0), "N", "N", &n,
  // OUT-NEXT: 16
#pragma offload target(mic) in(a : KEPT) signal(a)
  for (double end = dsecnd() + 0.02; dsecnd() < end || (a[0] = 4) < 0;) {
  }
#pragma offload target(mic) in(a : KEPT) signal(&done) \
    out(c : length(1) alloc_if(0) free_if(0))
  dgemm("N", "N", &n, &n, &n, &alpha, a, &n, a, &n, &zero, c, &n);
  alpha = n = -1;
#pragma offload_wait target(mic) wait(&done)
  printf("%g\n", y);

  // CHECK:      leo_dgemm(leo_on ? leo_device(0) : LEO_HOST,
  // OUT-NEXT: 4
#pragma offload target(mic) if (argc > 5) in(a, c : KEPT)
  cblas_dgemm(CblasRowMajor, CblasNoTrans, CblasNoTrans, 1, 1, 1, 1, a, 1, a, 1,
              0, c, 1);
  printf("%g\n", y);

  // Here alpha is in the device's memory, so the call stays in the region.
  // CHECK:      #pragma omp target device
  // CHECK:      cblas_dgemm(CblasRowMajor, CblasNoTrans, CblasNoTrans, 1, 1, 1, *a,
  // OUT-NEXT: 64
#pragma offload target(mic) in(a : KEPT) out(c : length(1) alloc_if(0) free_if(0))
  cblas_dgemm(CblasRowMajor, CblasNoTrans, CblasNoTrans, 1, 1, 1, *a, a, 1, a, 1,
              0, c, 1);
  printf("%g\n", y);
}
