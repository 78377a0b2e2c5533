// Seeded random calls in every form, type, layout and transposition, on each
// back end that this CPU runs. Elements are small integers, so results are
// exact, and everything outside C's elements must be left as it was.
//
// RUN: clang++-22 -O1 -std=c++17 %{cflags} %s -o %t %{libs}
// RUN: %t | FileCheck %s
// RUN: env LEO_GEMM_KERNELS=portable %t | FileCheck %s
// RUN: env LEO_GEMM_KERNELS=none %t | FileCheck %s
// RUN: if grep -qw avx2 /proc/cpuinfo; then \
// RUN:   env LEO_GEMM_KERNELS=avx2 %t | FileCheck %s; fi
//
// CHECK:      s: 0 wrong
// CHECK-NEXT: d: 0 wrong
// CHECK-NEXT: c: 0 wrong
// CHECK-NEXT: z: 0 wrong

#include "Inputs/random-products.h"

#ifndef ROUNDS
#define ROUNDS 1500
#endif

int main() { checkEveryType(ROUNDS); }
