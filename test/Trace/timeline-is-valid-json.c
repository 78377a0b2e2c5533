// RUN: rm -rf %t && mkdir %t && cd %t
// RUN: clang-22 -w %{cflags} %s -o program %{libs}
// RUN: env LEO_TRACE=trace-%%p.json ./program 2>&1 | count 0
// RUN: python3 %S/Inputs/list-spans.py trace-[0-9]*.json | FileCheck %s
// RUN: not env LEO_TRACE=no/such/folder ./program 2>&1 | FileCheck %s --check-prefix=BAD
// BAD: cannot write the trace no/such/folder

// CHECK:      {{^}}transfer "caf\u00e9" \u00e9;.c:7
// CHECK-NEXT: {{^}}  allocate a
// CHECK-NEXT: {{^}}  send a
// CHECK-NEXT: {{^}}gemm "caf\u00e9" \u00e9;.c:8
// CHECK-NEXT: {{^}}region "caf\u00e9" \u00e9;.c:9
// CHECK-NEXT: {{^}}  receive a

#include <leo_gemm.h>

int main(void) {
  double a[3] = {1, 2};
#line 7 "\"caf\303\251\" \351;.c"
#pragma omp target enter data map(to : a)
  leo_dgemm(0, 102, 111, 111, 1, 1, 1, 1, a, 1, a + 1, 1, 0, a + 2, 1);
#pragma omp target map(always, from : a)
  a[0]++;
}
