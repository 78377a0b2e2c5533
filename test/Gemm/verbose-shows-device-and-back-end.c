// RUN: clang-22 %{cflags} %s -o %t %{libs}
// RUN: env MKL_VERBOSE=1 LEO_GEMM_KERNELS=portable %t | FileCheck %s
// RUN: %t | count 0

#include <mkl.h>

int main(void) {
  static float a[400], b[400], c[400];
  // CHECK:      MKL_VERBOSE leo2omp
  // CHECK-NEXT: MKL_VERBOSE SGEMM(T,N,3,2,4,0x{{[0-9a-f]+}},0x{{[0-9a-f]+}},6,0x{{[0-9a-f]+}},5,0x{{[0-9a-f]+}},0x{{[0-9a-f]+}},7)
  // CHECK-SAME: {{[0-9.]+[num]?s}} CNR:OFF Dyn:1 FastMM:1 TID:0 NThr:1 Device:host Backend:portable
  cblas_sgemm(CblasRowMajor, CblasNoTrans, CblasTrans, 2, 3, 4, 1, a, 5, b, 6, 0,
              c, 7);

  // CHECK-COUNT-2: SGEMM_BATCH_STRIDED(N,N,2,2,2,{{.*}},2,4,9) {{.*}} Device:2 Backend:portable
#pragma omp target parallel num_threads(2) device(2)
  {
    float mine[36];
    cblas_sgemm_batch_strided(CblasColMajor, CblasNoTrans, CblasNoTrans, 2, 2, 2,
                              1, a, 2, 4, b, 2, 4, 0, mine, 2, 4, 9);
  }

  // CHECK-NEXT: SGEMM(N,N,20,20,20,{{.*}} Device:1 Backend:{{OpenBLAS|MKL|BLIS}}
#pragma omp target device(1)
  {
    int n = 20;
    float one = 1;
    SGEMM("n", "n", &n, &n, &n, &one, a, &n, b, &n, &one, c, &n);
  }

  // CHECK-NOT: MKL_VERBOSE
  mkl_verbose(0);
  cblas_sgemm(CblasRowMajor, CblasNoTrans, CblasTrans, 2, 3, 4, 1, a, 5, b, 6, 0,
              c, 7);
}
