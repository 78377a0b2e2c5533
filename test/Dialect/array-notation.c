// Array sections become loops, with each scalar operand computed once.
// RUN: leo2omp %s | grep -v '^ *//' | FileCheck %s --check-prefix=TEXT
// RUN: leo-cc -Wall -Werror %s -o %t && %t | FileCheck %s
// RUN: leo-c++ -qno-offload -x c++ %s -o %t && %t | FileCheck %s

#include <stdio.h>

#define ROW(r, n) flat[(r) * (n) : (n)]
#define SCALE(v, n, by) v[0 : n] *= *(by)
#define TOTAL(v) __sec_reduce_add(v[:])

static void show(const int *v, int n) {
  for (int i = 0; i < n; ++i)
    printf("%d%c", v[i], i + 1 < n ? ' ' : '\n');
}
static int calls;
static int next(void) { return ++calls; }
static int larger(int a, int b) { return a > b ? a : b; }
static void add_to(int *sum, int v) { *sum += v; }
static void fill(int v[4], int with) { v[:] = with; }

int main(void) {
  int a[6], b[6], flat[6], m[2][3], order[3] = {4, 0, 2}, two = 2;
  a[:] = __sec_implicit_index(0) + 2;
  // TEXT:      for (long leo_i = 0; leo_i < 3; ++leo_i)
  // TEXT-NEXT:   b[1 + leo_i * 2] = b[leo_i * 2] = a[5 + leo_i * (-1)];
  b[1:3:2] = b[0:3:2] = a[5:3:-1];
  show(b, 6); // CHECK: 7 7 6 6 5 5

  // TEXT:      __auto_type leo_s0 = a[0];
  // TEXT-NEXT: for (long leo_i = 0; leo_i < 6; ++leo_i)
  // TEXT-NEXT:   a[leo_i] -= leo_s0;
  a[0:6] -= a[0];
  show(a, 6); // CHECK-NEXT: 0 1 2 3 4 5
  b[next():next()] = next() > 0;
  show(b, 6); // CHECK-NEXT: 7 7 1 1 1 5
  b[0:3] = larger(a[order[:]], two ? 1 : 0);
  show(b, 3); // CHECK-NEXT: 4 1 2

  m[:][:] = 10 * __sec_implicit_index(0) + __sec_implicit_index(1);
  for (int r = 0; r < 2; ++r)
    if (r) ROW(r, 3) = m[0][:]; else ROW(r, 3) = m[1][:];
  SCALE(flat, 2, &two);
  show(flat, 6); // CHECK-NEXT: 20 22 12 0 1 2

#pragma offload target(mic) in(a[0:6]) out(b)
  if (a[:] < 2) {
    b[:] = -1;
  } else if (a[:] % 2)
    b[:] = a[:];
  else
    b[:] = 0;
  show(b, 6); // CHECK-NEXT: -1 -1 0 3 0 5
  switch (two) {
  case 2:
    b[0:2]++;
  }
  fill(b + 2, 9);
  show(b, 6); // CHECK-NEXT: 0 0 9 9 9 9

  // CHECK-NEXT: 15 120 12 2 0 3 1 7 1
  printf("%d %d %d %d %d %d %d %d %d\n", TOTAL(a), __sec_reduce_mul(a[1:5]),
         __sec_reduce_max(m[:][:]), __sec_reduce_min(a[2:4]),
         __sec_reduce_and(a[:]), __sec_reduce_add(a[:] > 2),
         __sec_reduce_xor(a[:]), __sec_reduce_or(a[:]),
         (int)__sec_reduce_max_ind(flat[:]));
  // CHECK-NEXT: 1 0 1 1 3 -2147483648 -inf
  const float none[1] = {1};
  printf("%d %d %d %d %d %d %g\n", __sec_reduce_all_zero(b[0:2]),
         __sec_reduce_all_nonzero(b[:]), __sec_reduce_any_zero(b[:]),
         __sec_reduce_any_nonzero(b[:]), (int)__sec_reduce_min_ind(flat[:]),
         __sec_reduce_max(a[0:0]), __sec_reduce_max(none[0:0]));
  int sum = 100;
  __sec_reduce_mutating(sum, a[:], add_to);
  a[:] = a[:] * 3 - __sec_reduce_add(a[:] - __sec_reduce(0, a[:], larger));
  show(a, 6);  // CHECK-NEXT: 15 18 21 24 27 30
  show(&sum, 1); // CHECK-NEXT: 115
}
