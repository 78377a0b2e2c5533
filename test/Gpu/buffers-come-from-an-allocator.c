// RUN: leo2omp %s 2>/dev/null | grep -v '^ *//' | FileCheck %s
// RUN: leo-cc %s -o %t && %t | FileCheck %s --check-prefix=OUT

#include <stdio.h>
// CHECK: #include <omp.h>
// CHECK-NOT: #include

#define ALIGN 4096

static void fill(double *p, int n) {
  for (int i = 0; i < n; i++)
    p[i] = i;
}
static void finish(double *p) { _mm_free(p); }

int main(int argc, char **argv) {
  const int n = 100;
  // CHECK: a = omp_aligned_alloc(ALIGN, LEO_PADDED(n * sizeof *a, ALIGN), LEO_ALLOCATOR(ALIGN)),
  double *a = _mm_malloc(n * sizeof *a, ALIGN), *none, *given, *alias;
  // CHECK: none = (double *)omp_aligned_alloc(64,
  none = (double *)_mm_malloc(argc - 1, 64);
  // CHECK: given = _mm_malloc(
  given = _mm_malloc(n * sizeof *a, 64);
  // CHECK: alias = _mm_malloc(
  alias = _mm_malloc(n * sizeof *a, 64);
  double *other = &alias[0];
  fill(a, n);
#pragma offload target(mic) in(a : length(n)) out(given, alias : length(n))    \
    in(none : length(0))
  given[9] = alias[9] = a[9];
  // OUT: 9 9 0 1
  printf("%g %g %d %d\n", given[9], alias[9], (int)((long)a % ALIGN), !!none);
  // CHECK: omp_free(a, LEO_ALLOCATOR(ALIGN));
  _mm_free(a);
  _mm_free(none);
  finish(given);
  _mm_free(other);
}
