// Heat spreads along a rod. The rod is sent to the card once, stays there
// between steps, and comes back at the end.

#include <stdio.h>
#include <stdlib.h>

__attribute__((target(mic))) void step(float *rod, float *next, int n) {
#pragma omp parallel for
  for (int i = 1; i < n - 1; ++i)
    next[i] = 0.25f * rod[i - 1] + 0.5f * rod[i] + 0.25f * rod[i + 1];
#pragma omp parallel for
  for (int i = 1; i < n - 1; ++i)
    rod[i] = next[i];
}

int main(void) {
  int n = 1000;
  float *rod = calloc(n, sizeof(float));
  float *next = calloc(n, sizeof(float));
  rod[n / 2] = 100;

#pragma offload_transfer target(mic:0) in(rod, next : length(n) alloc_if(1) free_if(0))
  for (int t = 0; t < 200; ++t) {
#pragma offload target(mic:0) in(rod, next : length(0) alloc_if(0) free_if(0))
    step(rod, next, n);
  }
  printf("centre, host's copy:  %6.2f\n", rod[n / 2]);

#pragma offload_transfer target(mic:0) out(rod : length(n) alloc_if(0) free_if(1)) \
    nocopy(next : length(0) alloc_if(0) free_if(1))
  printf("centre, card's copy:  %6.2f\n", rod[n / 2]);

  free(rod);
  free(next);
  return 0;
}
