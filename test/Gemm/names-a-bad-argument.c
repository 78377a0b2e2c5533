// RUN: clang-22 %{cflags} %s -o %t %{libs}
// RUN: for case in 0 1 2 3 4 5 6 7; do not %t $case || exit; done 2>&1 | FileCheck %s
// CHECK: Parameter 9 was incorrect on entry to cblas_dgemm: lda is too small
// CHECK: Parameter 2 was incorrect on entry to DGEMM: transb is not one of
// CHECK: Parameter 17 was incorrect on entry to cblas_dgemm_batch_strided: stridec makes the results overlap
// CHECK: Parameter 15 was incorrect on entry to cblas_dgemm_batch: group_count is negative
// CHECK: Parameter 13 was incorrect on entry to cblas_dgemm: c is not on the device
// CHECK: Parameter 9 was incorrect on entry to magmablas_dgemm_batched: b holds a matrix that is not on the device
// CHECK: gemm was sent to device 70
// CHECK: names-a-bad-argument.c:{{[0-9]+}}: only gemm can be dispatched
//
// A program's own handler is called instead, and the call does nothing.
// RUN: clang-22 %{cflags} -DHANDLER %s -o %t %{libs}
// RUN: %t 0 | FileCheck %s --check-prefix=OWN
// OWN:      cblas_dgemm 9
// OWN-NEXT: c is 7
//
// Other routines report the argument and return, as they did under MKL.
// RUN: %t 8 | FileCheck %s --check-prefix=LAPACK
// LAPACK:      DPOTRF 1
// LAPACK-NEXT: info -1

#include <leo_gemm.h>
#include <magma_v2.h>
#include <mkl.h>
#include <omp.h>
#include <stdio.h>

#ifdef HANDLER
void xerbla(const char *name, const int *position, const int length) {
  printf("%.*s %d\n", length, name, *position);
}
#endif

int main(int argc, char **argv) {
  double a[8] = {1}, b[8] = {1}, c[8] = {7}, one = 1;
  const double *as[] = {a, a}, *bs[] = {b, c};
  double *cs[] = {a, a + 4};
  int two = 2, info;
  magma_queue_t queue;
#pragma omp target enter data map(to : a, b)
  switch (atoi(argv[1])) {
  case 0:
    cblas_dgemm(CblasRowMajor, CblasNoTrans, CblasNoTrans, 1, 1, 2, 1, a, 1, b,
                1, 0, c, 1);
    break;
  case 1:
#pragma omp target
    dgemm("N", "X", &two, &two, &two, &one, a, &two, b, &two, &one, c, &two);
    break;
  case 2:
    cblas_dgemm_batch_strided(CblasColMajor, CblasNoTrans, CblasNoTrans, 2, 2,
                              2, 1, a, 2, 0, b, 2, 0, 0, c, 2, 3, 2);
    break;
  case 3:
    cblas_dgemm_batch(CblasColMajor, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, -1,
                      0);
    break;
  case 4:
    leo_dgemm(0, CblasColMajor, CblasNoTrans, CblasNoTrans, 2, 2, 2, 1, a, 2, b,
              2, 0, c, 2);
    break;
  case 5:
    magma_queue_create(0, &queue);
    magmablas_dgemm_batched(MagmaNoTrans, MagmaNoTrans, 2, 2, 2, 1, as, 2, bs, 2,
                            0, cs, 2, 2, queue);
    break;
  case 6:
    magma_queue_create(70, &queue);
    break;
  case 7:
    LEO_DISPATCH(0) cblas_dscal(8, 2, a, 1);
    break;
  case 8:
    dpotrf("X", &two, a, &two, &info);
    printf("info %d\n", info);
  }
  printf("c is %g\n", c[0]);
}
