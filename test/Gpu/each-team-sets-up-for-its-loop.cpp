// Where the host cannot run what precedes a region's one loop, each team does.
//
// RUN: leo2omp --offload-arch=sm_90 %s -o %t.cpp 2>%t.err
// RUN: grep -v '^ *//' %t.cpp | FileCheck %s
// RUN: grep -E 'warning:|for a GPU' %t.err | FileCheck %s --check-prefix=SAYS
// RUN: clang++-22 -O1 %{cflags} %t.cpp -o %t %{libs}
// RUN: %t | FileCheck %s --check-prefix=OUT
// RUN: env OMP_NUM_TEAMS=2 %t | FileCheck %s --check-prefix=OUT

#include <cstdio>

constexpr int N = 64;

struct Grid {
  int width;
  double step;

  // CHECK: #pragma omp teams reduction(+ : sum)
  // CHECK: #pragma omp distribute parallel for reduction(+ : sum)
  double fill(double *cells, const double *start, int row) {
    double sum = 1;
#pragma offload target(mic) inout(cells : length(N)) in(start : length(1))
    {
      const double &first = *start;
      double *line;
      int i;
      line = cells + row * 8 - 1;
#pragma omp parallel for reduction(+ : sum)
      for (i = 1; i <= width; i++)
        sum += line[i] = first + i * step;
    }
    return sum;
  }
};

int main() {
  double *a = new double[N](), start = 10;
  const double sum = Grid{8, 2}.fill(a, &start, 1);
  // OUT: 153 12 26
  printf("%g %g %g\n", sum, a[8], a[15]);

  // The two sides use different variables.
  // CHECK: #pragma omp teams{{$}}
  // CHECK: (void)a; (void)other; (void)start;
  // CHECK: #pragma omp distribute parallel for{{$}}
  double other = 3;
#pragma offload target(mic) inout(a : length(N))
#pragma omp parallel for
  for (int i = 0; i < N; i++) {
#ifdef __MIC__
    a[i] = other + 1;
#else
    a[i] = start;
#endif
  }

  // A late team would read what an early one has written.
  // SAYS: :[[@LINE+1]]:{{.*}}[gpu-one-team]
#pragma offload target(mic) inout(a : length(N))
  {
    const double pivot = a[0], shift = 0;
#pragma omp parallel for
    for (int i = 0; i < N; i++)
      a[i] = a[i] / pivot + shift;
  }
  // Each would count in a variable of its own.
  // SAYS: :[[@LINE+1]]:{{.*}}[gpu-one-team]
#pragma offload target(mic) inout(a : length(N))
  {
    int count = 0;
    int *next = &count;
    double *base = a + 1;
#pragma omp parallel for
    for (int i = 0; i < N - 1; i++) {
      int slot;
#pragma omp atomic capture
      slot = (*next)++;
      base[slot] += 1;
    }
  }
  // OUT: 1 2 2
  printf("%g %g %g\n", a[0], a[1], a[N - 1]);
  // SAYS-NEXT: regions for a GPU: 2 ready, 2 one-team
}
