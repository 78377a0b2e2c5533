// Kernels of a split region can use members, numbers that the device has worked
// out, and different variables under __MIC__.
//
// RUN: leo2omp --offload-arch=sm_90 %s -o %t.cpp 2>%t.err
// RUN: grep -v '^ *//' %t.cpp | FileCheck %s
// RUN: grep -E 'warning:|for a GPU' %t.err | FileCheck %s --check-prefix=SAYS
// RUN: clang++-22 -O1 %{cflags} %t.cpp -o %t %{libs}
// RUN: %t | FileCheck %s --check-prefix=OUT
// RUN: env OMP_NUM_TEAMS=2 %t | FileCheck %s --check-prefix=OUT
// RUN: leo-c++ %s -o %t && %t | FileCheck %s --check-prefix=OUT

#include <cstdio>
#include <utility>

constexpr int N = 16;

struct Solver {
  int steps = 3, size = N;
  double rate = 2, last = 0;

  // CHECK: #pragma omp target device(leo_device(0)) map(alloc: this[0:1])
  // CHECK-NEXT: #pragma omp teams distribute parallel for
  void advance(double *p) {
#pragma offload target(mic) inout(p : length(N))
    for (int t = 0; t < steps; t++) {
#pragma omp parallel for
      for (int i = 0; i < size; i++)
        p[i] = p[i] * rate + i;
    }
  }

  void record(double *p) {
#pragma offload target(mic : 0) inout(p : length(N)) signal(p)
    {
      last = p[1], size = 4;
#pragma omp parallel for
      for (int i = 0; i < size; i++)
        p[i] = last;
    }
#pragma offload_wait target(mic : 0) wait(p)
  }

  void converge(double *p) {
    // SAYS: :[[@LINE+1]]:{{.*}}the device changes members
#pragma offload target(mic) inout(p : length(N))
    while (steps) {
      steps -= p[0] > 0;
#pragma omp parallel for
      for (int i = 0; i < N; i++)
        p[i] += 1;
    }
  }
};

int main() {
  double *a = new double[N]();
  Solver s;
  s.advance(a);
  s.record(a);
  s.converge(a);
  // OUT: members 10 31 7 4
  printf("members %g %g %g %d\n", a[3], a[4], s.last, s.size);

  // CHECK: {{^ *}}double pivot;
  // CHECK-NEXT: #pragma omp target device(leo_device(0)) map(always, tofrom: pivot)
  // CHECK-NEXT: pivot = a[k];
#pragma offload target(mic) inout(a : length(N))
  for (int k = 3; k < 5; k++) {
    a[k] += 10;
    const double pivot = a[k];
#pragma omp parallel for
    for (int i = 0; i < N; i++)
      a[i] -= pivot;
  }
  // OUT: fetched -21 0
  printf("fetched %g %g\n", a[3], a[4]);

  // CHECK: #pragma omp teams{{$}}
  // CHECK: (void)a; (void)card; (void)host; (void)seen;
  // CHECK-NEXT: #pragma omp distribute parallel for
  int host = 1, card = 2, seen = 0;
#pragma offload target(mic) inout(a : length(N))
  {
#pragma omp parallel for
    for (int i = 0; i < N; i++) {
#ifdef __MIC__
      a[i] = card;
      if (i == 9)
        seen = i;
#else
      a[i] = host;
#endif
    }
    a[0] = seen;
  }
  // OUT: sides 9 2 9
  printf("sides %g %g %d\n", a[0], a[1], seen);

  double *b = new double[N]();
#pragma offload target(mic) inout(a, b : length(N))
  for (int t = 0; t < 3; t++) {
#pragma omp parallel for
    for (int i = 0; i < N; i++)
      b[i] = a[i] + 1;
    std::swap(a, b);
  }
  // OUT: swapped 4 5
  printf("swapped %g %g\n", a[1], b[1]);
  // SAYS-NEXT: regions for a GPU: 5 ready, 1 one-team
}
