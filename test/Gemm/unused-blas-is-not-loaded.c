// Small products and service calls start neither the BLAS nor its threads. A
// program's own dgemm stays its own.
//
// RUN: clang-22 %{cflags} %s -o %t %{libs}
// RUN: env LD_DEBUG=files %t 2>&1 | FileCheck %s --implicit-check-not="{{init.*libopenblas}}"
// CHECK: 6 and 42

#include <mkl_cblas.h>
#include <mkl_service.h>
#include <stdio.h>

int dgemm(int x) { return 2 * x; }

int main(void) {
  double a = 2, b = 3, c;
  int own;
  mkl_set_num_threads(2);
#pragma omp target map(from : c, own)
  {
    cblas_dgemm(CblasColMajor, CblasNoTrans, CblasNoTrans, 1, 1, 1, 1, &a, 1, &b,
                1, 0, &c, 1);
    own = dgemm(21);
  }
  printf("%g and %d\n", c, own);
}
