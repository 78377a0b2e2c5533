// RUN: leo-cc %s -o %t
// RUN: env LEO_CHECK=1 %t 2>&1 | FileCheck %s --implicit-check-not='check:'
// RUN: %t 2>&1 | FileCheck %s --check-prefix=OFF --implicit-check-not='check:'
#include <stdio.h>
#include <stdlib.h>

struct list {
  long length;
  double *values;
};

static void poison(double *p) {
  float single[2];
#pragma offload target(mic) out(p : length(2)) out(single)
  p[0] = single[0] = 1;
  // CHECK: 1 nan 1 nan
  // OFF: {{^}}1 {{.*}} 1
  fprintf(stderr, "%g %g %g %g\n", p[0], p[1], single[0], single[1]);
}

static void host_addresses(double *p) {
  struct list list = {4, p};
  void *raw = p;
  double sum = 0;
  // CHECK: .c:[[@LINE+1]]: offload check: 'list' carries a host address
#pragma offload target(mic) in(list)
  sum += list.values[0];
  // CHECK: .c:[[@LINE+1]]: offload check: 'p{{.*}}' reaches the region as a host address
#pragma offload target(mic) nocopy(p)
  sum += p[0];
  // CHECK: .c:[[@LINE+1]]: offload check: 'raw' reaches the region as a host address
#pragma offload target(mic) in(raw)
  sum += *(double *)raw;
}

static void correct(double *p) {
  struct list list = {4, p}, made = {4, 0};
  double sum = 0;
  char done;
#pragma offload target(mic : 0) in(list.values : length(4)) signal(&done)
  sum += list.values[0];
#pragma offload_wait target(mic : 0) wait(&done)
#pragma offload_transfer target(mic : 1) in(p : length(4) free_if(0)) signal(p)
#pragma offload target(mic : 1) nocopy(p) wait(p)
  sum += p[0];
#pragma offload_transfer target(mic : 1) nocopy(p : free_if(1))
#pragma offload target(mic)
  made.values = malloc(32);
#pragma offload target(mic)
  free(made.values);
}

int main(void) {
  double *p = calloc(4, sizeof *p);
  poison(p);
  host_addresses(p);
  correct(p);
  // CHECK: .c:[[@LINE+2]]: offload check: 'p[0:4]' is never freed: 32 bytes on device 2
  // CHECK: .c:[[@LINE+1]]: offload check: nothing waits for this signal
#pragma offload_transfer target(mic : 2) in(p : length(4) free_if(0)) signal(p)
  return 0;
}
