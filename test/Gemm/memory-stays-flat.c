// 100,000 calls: from the host with a table to translate, and in queued regions.
//
// RUN: clang-22 -O1 %{cflags} %s -o %t %{libs}
// RUN: %t | FileCheck %s
// CHECK: c 400000, heap grew by 0 blocks

#include <leo_gemm.h>
#include <malloc.h>
#include <mkl.h>
#include <stdio.h>

int main(void) {
  double a[16], c[16] = {0}, one = 1, *as[] = {a}, *cs[] = {c};
  int n = 4, single = 1;
  size_t settled = 0;
  for (int i = 0; i < 16; i++)
    a[i] = 1;
#pragma omp target enter data map(to : a, c)
  for (int round = 0; round < 500; round++) {
    if (round == 50)
      settled = mallinfo2().uordblks;
    for (int i = 0; i < 100; i++)
      leo_dgemm_batch_f77(0, "N", "T", &n, &n, &n, &one, as, &n, as, &n, &one, cs,
                          &n, &single, &single);
    for (int i = 0; i < 100; i++) {
#pragma omp target nowait
      dgemm("T", "N", &n, &n, &n, &one, a, &n, a, &n, &one, c, &n);
    }
#pragma omp taskwait
  }
  // Less than a byte for each call.
  long growth = (long)(mallinfo2().uordblks - settled) / 65536;
#pragma omp target exit data map(from : c)
  printf("c %g, heap grew by %ld blocks\n", c[5], growth < 0 ? 0 : growth);
}
