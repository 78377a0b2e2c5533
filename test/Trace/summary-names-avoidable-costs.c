// RUN: clang-22 %{cflags} %s -o %t %{libs}
// RUN: env LEO_SUMMARY=1 %t 2>&1 | FileCheck %s --implicit-check-not='[Offload]' \
// RUN:   --implicit-check-not='changing (8.0 kB) was sent'
// RUN: env OFFLOAD_REPORT=1 %t 2>&1 >/dev/null | FileCheck %s
// RUN: env OFFLOAD_REPORT=1 LEO_SUMMARY=0 %t 2>&1 >/dev/null | count 0

#include <unistd.h>

static double constant[2000], changing[1000];

int main(void) {
  // CHECK:      calls allocating copying computing waiting sent received line
  // CHECK-NEXT: 5 {{.*}} 120.0 kB 120.0 kB {{.*}}.c:[[#LOOP:@LINE+2]]
  for (int i = 0; i < 5; i++) {
#pragma omp target map(constant, changing)
    changing[0] += constant[0] + 1;
  }

  // A sleep is at least as long as asked, and counts as computing.
  // CHECK-NEXT: 1 {{[0-9.]+ [0-9.]+ [1-9][0-9]+\.[0-9]+}} 0.000 0 B 0 B {{.*}}.c:[[#@LINE+1]]
#pragma omp target nowait depend(out : constant)
  usleep(10000);
  // CHECK-NEXT: 1 0.000 0.000 0.000 {{[0-9.]+}} 0 B 0 B {{.*}}.c:[[#@LINE+1]]
#pragma omp taskwait depend(in : constant)

  // CHECK:     Avoidable costs
  // CHECK-DAG: .c:[[#LOOP]]: constant (16.0 kB) was sent again unchanged 4 times
  // CHECK-DAG: .c:[[#LOOP]]: constant (16.0 kB) came back unchanged 5 times
  // CHECK-DAG: .c:[[#LOOP]]: changing (8.0 kB) was allocated 5 times
}
