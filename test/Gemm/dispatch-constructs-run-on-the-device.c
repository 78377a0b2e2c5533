// RUN: leo-cc -O0 -qopenmp %s -o %t
// RUN: %t | FileCheck %s
// RUN: not %t unmapped 2>&1 | FileCheck %s --check-prefix=ABSENT
// ABSENT: cblas_dgemm: c is not on the device
//
// RUN: printf 'void f(void) {\n#pragma omp dispatch\n  f();\n}\n' > %t.c
// RUN: not leo2omp %t.c 2>&1 | FileCheck %s --check-prefix=OTHER
// OTHER: :2:1: error: {{.*}} no call of gemm follows it [unsupported-dispatch]

#include <mkl.h>
#include <mkl_omp_offload.h>
#include <stdio.h>

#define ADD_SQUARE(from, to)                                                   \
  cblas_dgemm(CblasColMajor, CblasNoTrans, CblasNoTrans, 1, 1, 1, 1, from, 1,  \
              from, 1, 1, to, 1)

int main(int argc, char **argv) {
  double x = 3, y = 0, other, *a = &x, *c = argc > 1 ? &other : &y;
#pragma omp target enter data map(to : x, y)
  x = 5;
#pragma omp target update to(x) nowait depend(out : x)
#pragma omp dispatch depend(in : x)
  cblas_dgemm(CblasColMajor, CblasNoTrans, CblasNoTrans, 1, 1, 1, 1, a, 1, a, 1,
              0, c, 1);
  x = 1;
#pragma omp target variant dispatch device(0) use_device_ptr(a, c)
  { ADD_SQUARE(a, c); }
#pragma omp dispatch novariants(argc == 1)
  ADD_SQUARE(a, c);
  // CHECK: host 1 on line [[#@LINE+1]]
  printf("host %g on line %d\n", y, __LINE__);
#pragma omp target update from(y)
  // CHECK: device 50
  printf("device %g\n", y);

  // The device's x is 5 and the host's is 1. Only alpha is listed.
  int n = 1;
#pragma omp target variant dispatch use_device_ptr(a, c)
  dgemm("N", "N", &n, &n, &n, a, a, &n, a, &n, &x, c, &n);
#pragma omp target update from(y)
  // CHECK: device's alpha 175
  printf("device's alpha %g\n", y);
}
