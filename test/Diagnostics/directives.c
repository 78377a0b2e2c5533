// RUN: not leo2omp %s 2> %t.log > %t.c
// RUN: FileCheck %s --implicit-check-not=error: --implicit-check-not=warning: < %t.log
// What was refused cannot compile, and a second run adds nothing.
// RUN: FileCheck %s --check-prefix=TEXT < %t.c
// RUN: not leo2omp %t.c 2> /dev/null > %t.again.c && cmp %t.c %t.again.c
// TEXT: {{^}}#error "leo2omp: not translated [malformed-directive]"
// TEXT-NEXT: {{^}}#pragma offload target(mic) in(p : length(n) * 2)

#ifdef __MIC__
typedef long word;
#else
typedef int word;
#endif
__thread int mine;

int faults(int *p, char *text, int n, word w) {
#pragma offload target(mic) in(p : length(n) * 2)
  // CHECK: :[[#@LINE-1]]:46: error: expected a modifier or ')' but found '*' [malformed-directive]
  n++;
#pragma offload target(mic) private(n)
  // CHECK: :[[#@LINE-1]]:29: error: 'private' is not a clause {{.*}} [unknown-clause]
  n++;
#pragma offload target(mic) in(nothing)
  // CHECK: :[[#@LINE-1]]:32: error: cannot tell what 'nothing' is: use of undeclared {{.*}} [unknown-item]
  n++;
#pragma offload target(mic)
  // CHECK: :[[#@LINE-1]]:1: error: 'mine' is thread-local{{.*}} [unsupported-item]
  mine++;
#pragma offload target(mic)
  // CHECK: :[[#@LINE-1]]:1: error: 'w' is not declared alike {{.*}} [layout-differs]
  w++;
  if (n)
#pragma offload_transfer target(mic) in(p)
    // CHECK: :[[#@LINE-1]]:1: error: {{.*}} [ambiguous-body]
    n++;
  while (n)
#pragma offload target(mic)
    if (n--) break;
  // CHECK: :[[#@LINE-1]]:14: error: 'break' crosses {{.*}} [jump-out-of-region]
#pragma offload target(mic)
  // CHECK: :[[#@LINE-1]]:1: error: {{.*}} holds another directive [misplaced-directive]
  {
#pragma offload_wait target(mic) wait(p)
    // CHECK: :[[#@LINE-1]]:1: error: {{.*}} inside another offloaded region [misplaced-directive]
  }
#pragma offload target(mic) in(text) out(n)
  // CHECK: :[[#@LINE-1]]:1: warning: 'p' is a pointer that no clause names{{.*}} [one-element]
  // CHECK: :[[#@LINE-2]]:32: warning: 'text' is a pointer with no length{{.*}} [one-element]
  // CHECK: :[[#@LINE-3]]:42: warning: the region reads 'n'{{.*}} [reads-output]
  *p = text[n];
#ifdef __INTEL_COMPILER
#pragma offload_transfer target(mic)
  // CHECK: :[[#@LINE-1]]:1: warning: only icc defines __INTEL_COMPILER{{.*}} [icc-only-arm]
#endif
#if 0
#pragma offload_transfer target(mic)
  // CHECK: :[[#@LINE-1]]:1: remark: {{.*}} [disabled-directive]
#endif
#if A
#elif A
#pragma offload_transfer target(mic)
  // CHECK: :[[#@LINE-1]]:1: error: {{.*}} [unreached-arm]
#endif
  return n;
}

#pragma offload_transfer target(mic)
// CHECK: :[[#@LINE-1]]:1: error: {{.*}} [unparsed]
