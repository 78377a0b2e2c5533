// cilk_for runs on OpenMP's threads, and reducers give the serial result.
// RUN: leo2omp %s | grep -v '^ *//' | FileCheck %s --check-prefix=TEXT
// RUN: leo-c++ %s -o %t && %t | FileCheck %s

#include <cilk/cilk.h>
#include <cilk/cilk_api.h>
#include <cilk/reducer_max.h>
#include <cilk/reducer_opadd.h>
#include <cstdio>

static int fibonacci(int n) {
  if (n < 2)
    return n;
  // TEXT: {{^}}  int first = fibonacci(n - 1),
  int first = cilk_spawn fibonacci(n - 1), second = fibonacci(n - 2);
  cilk_sync;
  return first + second;
}

struct Digits {
  long value = 0, scale = 1;
};
struct Concatenate : cilk::monoid_base<Digits> {
  static void reduce(Digits *left, Digits *right) {
    left->value = left->value * right->scale + right->value;
    left->scale *= right->scale;
  }
};

int main() {
  cilk::reducer_opadd<long> sum(5);
  cilk::reducer<cilk::op_max<int>> most;
  cilk::reducer<cilk::op_max<int>> workers;
  int i;
  // TEXT:      #pragma omp parallel for schedule(guided) lastprivate(i)
  // TEXT-NEXT: {{^}}  for (i = 0; i < 1000; i += 3)
  // TEXT-NEXT: {{^}}    for (int j
#pragma cilk grainsize = 8
  cilk_for (i = 0; i < 1000; i += 3)
    cilk_for (int j = 0; j != 100; ++j) {
      sum += j;
      most->calc_max(-i - j - 1);
      workers->calc_max(__cilkrts_get_nworkers() * omp_in_parallel());
    }
  // CHECK: 1002 1653305 -1 2 55
  std::printf("%d %ld %d %d %d\n", i, sum.get_value(), most.get_value(),
              workers.get_value(), fibonacci(10));
  {
    cilk::reducer<Concatenate> digits;
    cilk_for (int d = 1; d <= 9; ++d)
      digits->value = 10 * digits->value + d, digits->scale *= 10;
    // CHECK-NEXT: 123456789
    std::printf("%ld\n", digits.get_value().value);
  }
  // CHECK-NEXT: 2
  std::printf("%d\n", __cilkrts_get_nworkers());
}
