// The kernels of a split region use the device's own copy of a marked variable.
//
// RUN: leo2omp --offload-arch=sm_90 %s -o %t.cpp
// RUN: grep -v '^ *//' %t.cpp | FileCheck %s
// RUN: clang++-22 -O1 %{cflags} %t.cpp -o %t %{libs}
// RUN: env OMP_NUM_TEAMS=2 %t | FileCheck %s --check-prefix=OUT

#include <stdio.h>

#pragma offload_attribute(push, target(mic))
int *cells;
static int table[8], bias;

// CHECK: static void leo_kernels_step(int leo_dev) {
static void step() {
#pragma omp parallel for
  for (int i = 0; i < 8; i++)
    cells[i] += table[i] + bias;
}
#pragma offload_attribute(pop)

int main() {
  cells = new int[8]();
  bias = 1;
  // CHECK: #pragma omp target data
  // CHECK: teams distribute parallel for
  // CHECK: leo_kernels_step(leo_device(0));
#pragma offload target(mic) inout(cells : length(8)) in(bias) nocopy(table)
  {
    table[0] = bias += 9;
#pragma omp parallel for
    for (int i = 0; i < 8; i++)
      table[i] = i;
    for (int t = 0; t < 2; t++)
      step();
  }
  // OUT: 34 1 0
  printf("%d %d %d\n", cells[7], bias, table[7]);
}
