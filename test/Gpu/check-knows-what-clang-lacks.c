// Clang fails on each of these for sm_90, some with a crash.
//
// RUN: leo2omp --check --offload-arch=sm_90 %s 2>&1 | \
// RUN:   grep -E 'warning:|for a GPU' | FileCheck %s

#include <stdarg.h>

double exp(double), sqrt(double);

static __attribute__((target(mic))) int first(int count, ...) {
  va_list list;
  va_start(list, count);
  return va_arg(list, int);
}

void run(int n, __int128 wide, _Complex double z) {
  double a[8];
  // CHECK: :[[@LINE+1]]:{{.*}}calls 'exp', but not that of <math.h>
#pragma offload target(mic)
  a[0] = exp(n);
  // CHECK: :[[@LINE+1]]:{{.*}}which uses va_arg
#pragma offload target(mic)
  n = first(1, n);
  // CHECK: :[[@LINE+1]]:{{.*}}128-bit integer
#pragma offload target(mic)
  wide /= n;
  // CHECK: :[[@LINE+1]]:{{.*}}atomic operation on more than 8 bytes
#pragma offload target(mic)
#pragma omp atomic
  z += n;
  // CHECK: :[[@LINE+1]]:{{.*}}reduces an array of variable length
#pragma offload target(mic)
#pragma omp parallel reduction(+ : a[:n])
  a[0]++;
  // CHECK: :[[@LINE+1]]:{{.*}}copyprivate
#pragma offload target(mic)
#pragma omp parallel private(n)
#pragma omp single copyprivate(n)
  n = 1;
#pragma offload target(mic)
  a[0] = sqrt(n) + (long)(wide * wide);
  // CHECK: regions for a GPU: 1 ready, 6 cpu-only
}
