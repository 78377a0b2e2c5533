/* An offloaded dgemm on resident matrices, beside cuBLAS called directly. */

#include <cublas_v2.h>
#include <cuda_runtime_api.h>
#include <math.h>
#include <mkl.h>
#include <omp.h>
#include <stdio.h>
#include <stdlib.h>

int main(void) {
  const int n = 4096;
  const double one = 1, zero = 0;
  double *a = malloc(sizeof(double) * n * n), *c = calloc(n * n, sizeof *c);
  for (int i = 0; i < n * n; i++)
    a[i] = 1;
#pragma offload_transfer target(mic) in(a, c : length(n * n) free_if(0))
  double *device_a = omp_get_mapped_ptr(a, 0);
  double *device_c = omp_get_mapped_ptr(c, 0);
  cublasHandle_t handle;
  if (cublasCreate(&handle) != CUBLAS_STATUS_SUCCESS)
    return fputs("cannot start cuBLAS\n", stderr), 1;

  double direct = INFINITY, dispatched = INFINITY;
  for (int round = 0; round < 10; round++) {
    const double start = omp_get_wtime();
    cublasDgemm(handle, CUBLAS_OP_N, CUBLAS_OP_N, n, n, n, &one, device_a, n,
                device_a, n, &zero, device_c, n);
    cudaDeviceSynchronize();
    const double middle = omp_get_wtime();
#pragma offload target(mic) in(a, c : length(0) alloc_if(0) free_if(0))
    cblas_dgemm(CblasColMajor, CblasNoTrans, CblasNoTrans, n, n, n, 2, a, n, a,
                n, 0, c, n);
    dispatched = fmin(dispatched, omp_get_wtime() - middle);
    direct = fmin(direct, middle - start);
  }
#pragma offload_transfer target(mic) out(c : length(n * n) alloc_if(0))
  const int right = c[n * n - 1] == 2 * n, fast = direct / dispatched >= 0.95;
  printf("dgemm %d: %.0f GFLOP/s, %.2fx cuBLAS%s\n", n,
         2e-9 * n * n * n / dispatched, direct / dispatched,
         !right ? "  WRONG" : !fast ? "  BELOW TARGET" : "");
  return !(right && fast);
}
