// RUN: clang-22 %{cflags} %s -o %t %{libs}
// RUN: env OFFLOAD_REPORT=1 %t | FileCheck %s --strict-whitespace \
// RUN:   --implicit-check-not=Data --implicit-check-not=State
// RUN: env OFFLOAD_REPORT=2 %t | FileCheck %s --strict-whitespace \
// RUN:   --check-prefixes=CHECK,DATA --implicit-check-not=State
// RUN: env OFFLOAD_REPORT=3 %t | FileCheck %s --strict-whitespace --check-prefix=STEPS
// RUN: %t 2>&1 | count 0
// RUN: env OFFLOAD_REPORT=0 %t 2>&1 | FileCheck %s --check-prefix=BAD \
// RUN:   --implicit-check-not='[Offload]'
// BAD: offload warning: ignoring invalid value specified for OFFLOAD_REPORT

#include <leo.h>
#include <offload.h>

int main(void) {
  float a[100] = {0};
  int n = 100, sum = 0;
  char tag;
  // CHECK:      [Offload] [MIC 1] [File]                    {{.*}}report-has-leos-layout.c
  // CHECK-NEXT: [Offload] [MIC 1] [Line]                    [[#@LINE+16]]
  // CHECK-NEXT: [Offload] [MIC 1] [Tag]                     Tag 0
  // CHECK-NEXT: [Offload] [HOST]  [Tag 0] [CPU Time]        0.{{[0-9]+}}(seconds)
  // DATA-NEXT:  [Offload] [MIC 1] [Tag 0] [CPU->MIC Data]   404 (bytes)
  // CHECK-NEXT: [Offload] [MIC 1] [Tag 0] [MIC Time]        0.{{[0-9]+}}(seconds)
  // DATA-NEXT:  [Offload] [MIC 1] [Tag 0] [MIC->CPU Data]   4 (bytes)
  // CHECK-EMPTY:
  //
  // STEPS: [Offload] [HOST]  [Tag 0] [State]           Start target
  // STEPS: [Offload] [HOST]  [Tag 0] [Signal]          signal : none
  // STEPS: [Offload] [HOST]  [Tag 0] [State]           Create target buffer: size=400 offset=0
  // STEPS: [Offload] [HOST]  [Tag 0] [State]           Host->target pointer data 400
  // STEPS: [Offload] [MIC 1] [Tag 0] [State]           Start target entry: main
  // STEPS: [Offload] [MIC 1] [Tag 0] [Var]             sum  OUT
  // STEPS: [Offload] [HOST]  [Tag 0] [State]           Target->host pointer data 4
  //
#pragma omp target device(1) map(to : a) map(from : sum)
  sum = a[0] + n;

  // Neither host fallback nor a silenced directive takes a number.
#pragma omp target if (0)
  a[0]++;
  _Offload_report(0);
#pragma omp target enter data map(to : a)
  _Offload_report(1);

  // A buffer that is there already is not counted.
  // CHECK:      [Line]                    [[#@LINE+4]]
  // CHECK-NEXT: Tag 1
  // DATA:       [Tag 1] [CPU->MIC Data]   0 (bytes)
  // STEPS:      [Tag 1] [Signal]          signal : [[TAG:0x[0-9a-f]+]]
#pragma omp target map(a) nowait depend(inout : leo_regions) depend(out : tag)
  a[0]++;

  while (!_Offload_signaled(0, &tag)) {
  }
  // CHECK:      [Line]                    [[#@LINE+4]]
  // CHECK-NEXT: Tag 2
  // DATA:       [Tag 2] [CPU->MIC Data]   0 (bytes)
  // STEPS:      [Tag 2] [Signal]          waits  : [[TAG]]
  leo_wait(0, &tag);

  // CHECK:      [Line]                    [[#@LINE+3]]
  // DATA:       [Tag 3] [MIC->CPU Data]   40 (bytes)
  leo_section every_other = leo_repeat(leo_bytes(a, 4), 10, 8);
  leo_copy_out(0, 0, every_other, every_other);
}
