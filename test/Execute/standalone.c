// RUN: leo2omp --standalone %s > %t.c
// RUN: clang-22 -fopenmp -fopenmp-version=52 -fopenmp-targets=x86_64-pc-linux-gnu \
// RUN:   -Wl,-rpath,$(llvm-config --libdir) %t.c -o %t
// RUN: %t
#include <expect.h>

__attribute__((target(mic))) int step = 1;

int main(void) {
  int *p = ramp(4, 0), sum = 0;
  step = 10;
#pragma offload_transfer target(mic:1) in(p : length(4) free_if(0)) in(step)
  p[3] = -1;
#pragma offload target(mic:1) in(p : length(0) alloc_if(0) free_if(0)) signal(p)
  sum = p[3] += step;
#pragma offload target(mic:1) out(p : length(4) alloc_if(0)) wait(p)
  p[0] = sum;
  EXPECT(p[0] + p[3], 26);
  return 0;
}
