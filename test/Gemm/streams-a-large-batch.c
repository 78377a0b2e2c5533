// A batch too large for the cache is fetched ahead and shared among threads.
//
// RUN: clang-22 -O1 %{cflags} %s -o %t %{libs}
// RUN: %t | FileCheck %s
// CHECK: 0 wrong

#include <mkl.h>
#include <stdio.h>

enum { M = 13, N = 9, K = 11, COUNT = 7001 };
static double a[COUNT][M][K], b[COUNT][N][K], c[COUNT][N][M];

int main(void) {
  for (int q = 0; q < COUNT; q++)
    for (int p = 0; p < K; p++) {
      for (int i = 0; i < M; i++)
        a[q][i][p] = q + i;
      for (int j = 0; j < N; j++)
        b[q][j][p] = j + p;
    }
  cblas_dgemm_batch_strided(CblasColMajor, CblasTrans, CblasNoTrans, M, N, K, 1,
                            **a, K, M * K, **b, K, N * K, 1, **c, M, M * N,
                            COUNT);
  int wrong = 0;
  for (int q = 0; q < COUNT; q++)
    for (int j = 0; j < N; j++)
      for (int i = 0; i < M; i++)
        wrong += c[q][j][i] != (q + i) * (K * j + K * (K - 1) / 2);
  printf("%d wrong\n", wrong);
}
