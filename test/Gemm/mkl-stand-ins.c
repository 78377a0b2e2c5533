// RUN: clang-22 %{cflags} -std=c89 %s -o %t %{libs}
// RUN: %t | FileCheck %s --check-prefixes=CHECK,LAPACK
// RUN: clang++-22 %{cflags} -DMKL_ILP64 -x c++ %s -o %t %{libs}
// RUN: %t | FileCheck %s
//
// RUN: not clang-22 %{cflags} -DMKL_ILP64 -DWITH_LAPACK -c %s -o %t.o 2>&1 | \
// RUN:   FileCheck %s --check-prefix=WIDE
// WIDE-COUNT-2: error: {{.*}} LAPACK has 32-bit integers

#include <mkl.h>
#include <stdio.h>

int main(void) {
  int I = 0; /* <complex.h> would make this a macro. */
  MKL_INT one = 1, two = 2;
  double x[] = {3, -4}, ten = 10, norm;
#pragma omp target map(from : norm)
  {
    DSCAL(&two, &ten, x, &one);
    norm = dnrm2(&two, x, &one);
  }
  // CHECK: norm 50 at 2 and 1
  printf("norm %g at %d and %d\n", norm, (int)idamax(&two, x, &one),
         (int)cblas_idamax(2, x, 1));

  {
    MKL_Complex16 z[] = {{1, 2}, {3, 4}}, dot, unit = {0, 1};
    // CHECK: dot 11 -2
    zdotc(&dot, &one, z, &one, z + 1, &one);
    printf("dot %g %g\n", dot.real, dot.imag);
    // CHECK: i times the adjoint 2 1 4 3
    mkl_zimatcopy('R', 'C', 1, 2, unit, z, 2, 1);
    printf("i times the adjoint %g %g %g %g\n", z[0].real, z[0].imag, z[1].real,
           z[1].imag);
  }
  {
    float m[] = {1, 2, 3, 4, 5, 6}, t[6];
    // CHECK: transposed 2 8 4 10 6 12
    mkl_somatcopy('r', 't', 2, 3, 2, m, 3, t, 2);
    printf("transposed %g %g %g %g %g %g\n", t[0], t[1], t[2], t[3], t[4], t[5]);
    // CHECK: vector math 2 25
    vsSqrt(4, m, t);
    vmsPowx(1, m + 4, 2, t, VML_EP);
    printf("vector math %g %g\n", t[3], t[0]);
  }
  {
    double values[] = {1, 2, 3}, v[] = {1, 10}, y[2], z[2] = {1, 1};
    MKL_INT rows[] = {0, 2, 3}, columns[] = {0, 1, 1};
    MKL_INT rows1[] = {1, 3, 4}, columns1[] = {1, 2, 2};
    // CHECK: sparse 21 30, transposed 20 330
    mkl_cspblas_dcsrgemv("N", &two, values, rows, columns, v, y);
    mkl_dcsrmv("T", &two, &two, &ten, "GxxF", values, columns1, rows1, rows1 + 1,
               v, &ten, z);
    printf("sparse %g %g, transposed %g %g\n", y[0], y[1], z[0], z[1]);
  }
  {
    const double *as[] = {x, x + 1}, alphas[] = {1, 2}, betas[] = {0, 0};
    double c[2], *cs[2];
    MKL_INT ones[] = {1, 1};
    cs[0] = c, cs[1] = c + 1;
    // CHECK: groups 900 3200
    dgemm_batch("NN", "NT", ones, ones, ones, alphas, as, ones, as, ones, betas,
                cs, ones, &two, ones);
    printf("groups %g %g\n", c[0], c[1]);
  }
  {
    char *block = (char *)mkl_calloc(100, 1, 256);
    double share;
    int blocks, on_device;
    block[99] = 7;
    block = (char *)mkl_realloc(block, 5000);
    mkl_mem_stat(&blocks);
    // CHECK: 1 block, offset 0, holding 0 and 7
    printf("%d block, offset %d, holding %d and %d\n", blocks,
           (int)((size_t)block % 256), block[0], block[99]);
    mkl_free(block);

    // CHECK: threads 1 here, 3 on the device
    mkl_set_num_threads(1);
#pragma omp target map(from : on_device)
    mkl_set_num_threads(3), on_device = mkl_get_max_threads();
    printf("threads %d here, %d on the device\n", mkl_get_max_threads(),
           on_device);

    // CHECK: automatic offload 0, share 0.25, refused -1
    mkl_mic_set_workdivision(MKL_TARGET_MIC, 1, 0.25);
    mkl_mic_get_workdivision(MKL_TARGET_MIC, 1, &share);
    printf("automatic offload %d, share %g, refused %d\n", mkl_mic_enable(), share,
           mkl_mic_set_workdivision(MKL_TARGET_HOST, 0, 2));
  }
#if !defined(MKL_ILP64) || defined(WITH_LAPACK)
  {
    double m[] = {4, 2, 2, 10}, rhs[] = {8, 22};
    MKL_INT info;
    // LAPACK: solved 1 2
    dpotrf("L", &two, m, &two, &info);
    LAPACKE_dpotrs(LAPACK_COL_MAJOR, 'L', 2, 1, m, 2, rhs, 2);
    printf("solved %g %g\n", rhs[0], rhs[1]);
  }
#endif
  return I;
}
