// A region that only reads what is only copied out, in LEO and in OpenMP.
// RUN: leo2omp %s --check 2>&1 | FileCheck %s --implicit-check-not=warning:

#pragma omp declare target
int resident;
#pragma omp end declare target

void faults(int n, int *a, int *b, int held, int unused) {
  // CHECK: [[#@LINE+1]]:{{.*}} warning: the region reads 'b', {{.*}} [reads-output]
#pragma offload target(mic) out(a, b : length(n))
  a[0] = b[0];
#pragma offload target(mic) out(a : length(n)) out(b : length(n) alloc_if(0))
  a[0] = b[0];
#pragma offload target(mic) in(n) out(n) out(a : length(1))
  a[0] = n;

  // CHECK: [[#@LINE+2]]:{{.*}} warning: the region reads 'n', {{.*}} [reads-output]
  // CHECK: [[#@LINE+1]]:{{.*}} warning: the region reads 'b', {{.*}} [reads-output]
#pragma omp target teams distribute parallel for map(from : a[:n], n, b[:n], unused)
  for (int i = 0; i < n; i++)
    a[i] = b[i];

#pragma omp target data map(to : held)
#pragma omp target map(from : a[:1], held, resident) map(present, from : n)
  a[0] = held + resident + n;
}
