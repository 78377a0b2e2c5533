// Intel's loop hints compile wherever icc took them, and keep a loop's meaning.
// RUN: leo2omp %s | grep -v '^ *//' | FileCheck %s --check-prefix=TEXT
// RUN: leo-cc -qopenmp -Rpass=loop-vectorize %s -o %t 2>&1 | FileCheck %s --check-prefix=FAST
// RUN: %t | FileCheck %s

#include <stdio.h>

__attribute__((noinline)) float dot(const float *x, const float *y, int n) {
  float sum = 0;
  // TEXT: {{^}}#pragma omp simd reduction(+: sum){{$}}
  // TEXT-NEXT: for (int i
  // FAST: loop-pragmas.c:[[@LINE+2]]:{{.*}} vectorized loop
#pragma vector aligned
#pragma simd reduction(-:sum) assert
#pragma unroll(4)
  for (int i = 0; i < n; i++)
    sum -= x[i] * y[i];
  return sum;
}

__attribute__((noinline)) float norm(const float *x, int n) {
  // FAST: loop-pragmas.c:{{.*}} vectorized loop
  return __sec_reduce_add(x[0:n] * x[0:n]);
}

int main(void) {
  float a[64] __attribute__((align(256)));
  __declspec(aligned(128)) float b[64];
  int i = -1, none = 0;
  // TEXT: {{^}}#pragma omp parallel for simd{{$}}
#pragma ivdep
#pragma omp parallel for
#pragma vector always
  for (int j = 0; j < 64; j++)
    a[j] = b[j] = 1;
  // icc saw this dependence and kept it.
#pragma ivdep
  for (int j = 2; j < 64; j++)
    a[j] += a[j - 2];
#pragma simd
  for (i = 0; i < none; i++)
    b[i] = 0;
#pragma simd
  for (int j = 1; j < 64 && b[j]; j *= 2)
    b[j] = 2;
#pragma novector
#pragma unroll
  b[0:2] = 3;
  // CHECK: 0 32 -1096 95 0
  printf("%d %g %g %g %d\n", i, a[63], dot(a, b, 64), norm(b, 64),
         (int)((size_t)a % 256 + (size_t)b % 128));
}
