// The host's copies are zeroed after they are sent, so only the device's give
// these results.
//
// RUN: clang-22 %{cflags} %s -o %t %{libs}
// RUN: %t | FileCheck %s

#include <leo_gemm.h>
#include <magma_v2.h>
#include <mkl.h>
#include <omp.h>
#include <stdio.h>

#pragma omp declare target
double global[2] = {4, 5};
#pragma omp end declare target

static double a[2] = {2, 3}, c[2];

static void show(const char *what) {
#pragma omp target update from(c)
  printf("%s: %g %g\n", what, c[0], c[1]);
}

static void square_each(const void *alpha, const void *from, const void *to) {
  int plain = CblasNoTrans, one = 1, two = 2;
  double zero = 0;
  leo_dgemm_batch(0, CblasColMajor, &plain, &plain, &one, &one, &one, alpha,
                  from, &one, from, &one, &zero, to, &one, 1, &two);
}

int main(void) {
  double alpha = 1;
#pragma omp target enter data map(to : a, c, alpha)
  a[0] = a[1] = global[0] = global[1] = 0;
  double *da = omp_get_mapped_ptr(a, 0), *dc = omp_get_mapped_ptr(c, 0);

#ifdef NO_GLOBAL // The fake CUDA driver knows only allocated memory.
  double copy[] = {4, 5}, *global = copy;
#pragma omp target enter data map(to : copy)
#endif

  // CHECK: mapped host address and device global: 8 10
  leo_dgemm(0, CblasColMajor, CblasNoTrans, CblasNoTrans, 2, 1, 1, 1,
            omp_get_mapped_ptr(global, 0), 2, a, 1, 0, dc, 2);
  show("mapped host address and device global");

  // CHECK: mixed table on the host: 40 90
  double *from[] = {da, a + 1}, *to[] = {c, dc + 1};
  alpha = 10;
  square_each(&alpha, from, to);
  show("mixed table on the host");

  // CHECK: table and alpha on the device: 9 4
  from[0] = da + 1, from[1] = da;
#pragma omp target enter data map(to : from)
  from[0] = from[1] = NULL;
  square_each(omp_get_mapped_ptr(&alpha, 0), from, to);
  show("table and alpha on the device");

  // CHECK: under LEO_DISPATCH: 4 6
  LEO_DISPATCH(0)
  cblas_dgemm(CblasColMajor, CblasNoTrans, CblasNoTrans, 2, 1, 1, 1, a, 2, a, 1,
              0, c, 2);
  show("under LEO_DISPATCH");

  // CHECK: host call: 0 0
  cblas_dgemm(CblasColMajor, CblasNoTrans, CblasNoTrans, 2, 1, 1, 1, a, 2, a, 1,
              0, c, 2);
  printf("host call: %g %g\n", c[0], c[1]);

  // CHECK: MAGMA's own memory: 0+2i -4+0i
  magmaFloatComplex x[] = {{1, 1}, {-1, -1}, {0, 2}}, *dx, *dy, **table;
  magma_queue_t queue;
  magma_init();
  magma_queue_create(1, &queue);
  magma_cmalloc(&dx, 2);
  magma_cmalloc(&dy, 2);
  magma_malloc((void **)&table, 2 * sizeof *table);
  magma_csetvector(2, x, 2, dx, 1, queue);
  magmablas_cgemm_batched_strided(MagmaNoTrans, MagmaNoTrans, 1, 1, 1,
                                  MAGMA_C_ONE, dx, 1, 1, dx, 1, 1, MAGMA_C_ZERO,
                                  dy, 1, 1, 2, queue);
  magma_cgetmatrix(2, 1, dy, 2, x, 2, queue);
  printf("MAGMA's own memory: %g%+gi %g%+gi\n", x[0].x, x[0].y, x[1].x, x[1].y);

  // CHECK: MAGMA's table: 0+4i -8+0i
  magma_cset_pointer(table, dy, 1, 0, 0, 1, 2, queue);
  magma_cgemm_batched(MagmaNoTrans, MagmaNoTrans, 1, 1, 0, MAGMA_C_ONE, NULL, 1,
                      NULL, 1, MAGMA_C_MAKE(2, 0), table, 1, 2, queue);
  magma_cgetvector(2, dy, 1, x, 1, queue);
  printf("MAGMA's table: %g%+gi %g%+gi\n", x[0].x, x[0].y, x[1].x, x[1].y);
  magma_free(dx), magma_free(dy), magma_free(table);
  magma_queue_destroy(queue);
}
